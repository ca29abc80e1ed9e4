"""Suggestions as a table and as Turtle."""

from collections.abc import Mapping, Sequence

import pandas as pd
from rdflib import Literal

from mentionvec.io.tsv import to_tsv
from mentionvec.ontology.axioms import SOME, SUBCLASS, Axiom
from mentionvec.ontology.completion import Suggestion
from mentionvec.ontology.names import local_name

_PREFIXES = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"


def spelt(axiom: Axiom, labels: Mapping[str, str]) -> str:
    """An axiom in the manner of Manchester syntax: `Cow SubClassOf eats some Plant`."""
    kind, target, relation = axiom.superclass
    subject, target, relation = (
        f"'{text}'" if " " in (text := labels.get(name) or local_name(name)) else text
        for name in (axiom.subject, target, relation)
    )
    return f"{subject} {SUBCLASS} {target if kind == SUBCLASS else f'{relation} {kind} {target}'}"


def as_table(suggestions: Sequence[Suggestion], labels: Mapping[str, str]) -> str:
    rows = [
        {
            "rank": str(rank),
            "score": f"{suggestion.score:.4f}",
            "axiom": spelt(suggestion.axiom, labels),
            "suggested_by": "; ".join(spelt(axiom, labels) for axiom in suggestion.evidence),
            "subject": suggestion.axiom.subject,
            **suggestion.axiom.superclass._asdict(),
        }
        for rank, suggestion in enumerate(suggestions, 1)
    ]
    return to_tsv(pd.DataFrame(rows))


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
