"""Suggestions as a table and as Turtle."""

from collections.abc import Mapping, Sequence

import pandas as pd
from rdflib import Literal

from mentionvec.ontology.axioms import SOME, SUBCLASS, Axiom
from mentionvec.ontology.completion import Suggestion
from mentionvec.ontology.names import local_name

_PREFIXES = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"


def label_of(name: str, labels: Mapping[str, str]) -> str:
    return labels.get(name) or local_name(name)


def spelt(axiom: Axiom, labels: Mapping[str, str]) -> str:
    """An axiom in the manner of Manchester syntax: `Cow SubClassOf eats some Plant`."""
    kind, target, relation = axiom.superclass
    subject, target, relation = (
        f"'{text}'" if " " in (text := label_of(name, labels)) else text for name in (axiom.subject, target, relation)
    )
    return f"{subject} {SUBCLASS} {target if kind == SUBCLASS else f'{relation} {kind} {target}'}"


def evidence_of(suggestion: Suggestion, labels: Mapping[str, str]) -> str:
    alike = ", ".join(label_of(axiom.subject, labels) for axiom in suggestion.evidence)
    return (
        "; ".join(filter(None, [suggestion.clues, alike and f"it is stated of {alike}"]))
        or "its place in the hierarchy"
    )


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
            "checked_by": "reasoner" if suggestion.is_checked else "hierarchy",
            "accept": "",
        }
        for rank, suggestion in enumerate(suggestions, 1)
    ]
    return pd.DataFrame(rows)


def as_turtle(suggestions: Sequence[Suggestion], labels: Mapping[str, str]) -> str:
    """Each axiom, with its score and evidence as an annotation. rdflib's writer would lose their order."""
    blocks = [_PREFIXES]
    for rank, suggestion in enumerate(suggestions, 1):
        subject, (kind, target, relation) = f"<{suggestion.axiom.subject}>", suggestion.axiom.superclass
        superclass, lines = f"<{target}>" if kind == SUBCLASS else f"_:restriction{rank}", []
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
