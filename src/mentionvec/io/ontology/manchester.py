"""Adding to Manchester syntax, in which a class may have several frames."""

from mentionvec.io.ontology.additions import Additions, appended, literal
from mentionvec.io.ontology.axioms import SUBCLASS
from mentionvec.io.ontology.source import Source


def with_additions(source: Source, text: str, additions: Additions) -> str:
    frames = []
    for subject, predicate, value in additions.annotations():
        frames.append(f"Class: <{subject}>\n    Annotations: <{predicate}> {literal(value)}")
    for subject, (kind, target, relation) in additions.axioms:
        superclass = f"<{target}>" if kind == SUBCLASS else f"<{relation}> {kind} <{target}>"
        frames.append(f"Class: <{subject}>\n    SubClassOf: {superclass}")
    return appended(text, frames)
