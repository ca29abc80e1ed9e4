"""OWL's functional syntax, which is also what the reasoner reads."""

import re
from collections.abc import Iterable

from mentionvec.io.ontology.additions import Additions, inserted, literal
from mentionvec.io.ontology.axioms import SOME, SUBCLASS, Axiom, Description
from mentionvec.io.ontology.source import Source

_LAST_BRACKET = re.compile(r"\)(?:\s*+#.*+)*+\s*\Z")


def document_of(axioms: Iterable[str]) -> str:
    return "\n".join(["Ontology(", *axioms, ")"])


def subclass_axiom(axiom: Axiom) -> str:
    return f"SubClassOf(<{axiom.subject}> {class_expression(axiom.superclass)})"


def class_expression(description: Description) -> str:
    if description.kind == SUBCLASS:
        return f"<{description.target}>"
    constructor = "ObjectSomeValuesFrom" if description.kind == SOME else "ObjectHasValue"
    return f"{constructor}(<{description.relation}> <{description.target}>)"


def with_additions(source: Source, text: str, additions: Additions) -> str:
    lines = [f"Declaration(Class(<{term.name}>))" for term in additions.terms]
    for subject, predicate, value in additions.annotations():
        lines.append(f"AnnotationAssertion(<{predicate}> <{subject}> {literal(value)})")
    lines += map(subclass_axiom, additions.axioms)
    return inserted(source.path, text, _LAST_BRACKET, lines)
