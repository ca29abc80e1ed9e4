"""Suggestions as a table and as Turtle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
from rdflib import Literal

from mentionvec.io.ontology.axioms import SOME, SUBCLASS, Axiom, Description
from mentionvec.io.ontology.names import local_name

# How a suggestion is known to be harmless.
DECIDED = "reasoner"
UNDECIDED = "undecided"  # the reasoner found no clash, and could not rule one out
BY_HIERARCHY = "hierarchy"
_COLUMNS = [
    "rank",
    "score",
    "axiom",
    "suggested_by",
    "subject",
    *Description._fields,
    "evidence",
    "checked_by",
    "accept",
]
_PREFIXES = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"


@dataclass(frozen=True)
class Suggestion:
    axiom: Axiom
    score: float  # from 0 to 1; only the ranker's is a probability
    evidence: Sequence[Axiom] = ()  # the same is stated of these classes, which are the most similar such ones
    clues: str = ""  # what else speaks for it, in words
    checked_by: str = DECIDED


def label_of(name: str, labels: Mapping[str, str]) -> str:
    return labels.get(name) or local_name(name)


def spelt(axiom: Axiom, labels: Mapping[str, str]) -> str:
    """An axiom in the manner of Manchester syntax: `Cow SubClassOf eats some Plant`."""

    def shown(name: str) -> str:
        label = label_of(name, labels)
        return f"'{label}'" if " " in label else label

    kind, target, relation = axiom.superclass
    superclass = shown(target) if kind == SUBCLASS else f"{shown(relation)} {kind} {shown(target)}"
    return f"{shown(axiom.subject)} {SUBCLASS} {superclass}"


def evidence_of(suggestion: Suggestion, labels: Mapping[str, str], lead_in: str = "it is stated of") -> str:
    """What speaks for a suggestion, in words. `lead_in` introduces the similar classes."""
    reasons = [suggestion.clues] if suggestion.clues else []
    if suggestion.evidence:
        similar = ", ".join(label_of(axiom.subject, labels) for axiom in suggestion.evidence)
        reasons.append(f"{lead_in} {similar}")
    return "; ".join(reasons) or "its place in the hierarchy"


def as_table(suggestions: Sequence[Suggestion], labels: Mapping[str, str]) -> pd.DataFrame:
    rows = [
        {
            "rank": rank,
            "score": suggestion.score,
            "axiom": spelt(suggestion.axiom, labels),
            "suggested_by": "; ".join(spelt(axiom, labels) for axiom in suggestion.evidence),
            "subject": suggestion.axiom.subject,
            **suggestion.axiom.superclass._asdict(),
            "evidence": evidence_of(suggestion, labels),
            "checked_by": suggestion.checked_by,
            "accept": "",
        }
        for rank, suggestion in enumerate(suggestions, 1)
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)


def as_turtle(suggestions: Sequence[Suggestion], labels: Mapping[str, str]) -> str:
    """Each axiom, with its score and evidence as an annotation. rdflib's writer would lose their order."""
    blocks = [_PREFIXES]
    for rank, suggestion in enumerate(suggestions, 1):
        subject = f"<{suggestion.axiom.subject}>"
        kind, target, relation = suggestion.axiom.superclass
        superclass = f"<{target}>" if kind == SUBCLASS else f"_:restriction{rank}"
        lines = []
        if kind != SUBCLASS:
            predicate = "owl:someValuesFrom" if kind == SOME else "owl:hasValue"
            lines.append(f"{superclass} a owl:Restriction ; owl:onProperty <{relation}> ; {predicate} <{target}> .")
        evidence = "; ".join(spelt(axiom, labels) for axiom in suggestion.evidence)
        comment = Literal(f"Suggestion {rank}, with the score {suggestion.score:.4f}. Suggested by: {evidence}").n3()
        lines += [
            f"{subject} rdfs:subClassOf {superclass} .",
            f"[] a owl:Axiom ; owl:annotatedSource {subject} ; owl:annotatedProperty rdfs:subClassOf ;",
            f"    owl:annotatedTarget {superclass} ;",
            f"    rdfs:comment {comment} .\n",
        ]
        blocks.append("\n".join(lines))
    return "\n".join(blocks)
