"""Adding to OWL/XML."""

from xml.sax.saxutils import escape, quoteattr

from rdflib import OWL

from mentionvec.io.ontology.additions import LAST_TAG, Additions, inserted, language_attribute
from mentionvec.io.ontology.axioms import SOME, SUBCLASS, Description
from mentionvec.io.ontology.source import Source


def with_additions(source: Source, text: str, additions: Additions) -> str:
    elements = [("Declaration", _named("Class", term.name)) for term in additions.terms]
    for subject, predicate, value in additions.annotations():
        content = f"<IRI>{escape(subject)}</IRI><Literal{language_attribute(value)}>{escape(value)}</Literal>"
        elements.append(("AnnotationAssertion", _named("AnnotationProperty", predicate) + content))
    for subject, superclass in additions.axioms:
        elements.append(("SubClassOf", _named("Class", subject) + _expression(superclass)))
    lines = [f'<{tag} xmlns="{OWL}">{content}</{tag}>' for tag, content in elements]
    return inserted(source.path, text, LAST_TAG, lines)


def _expression(description: Description) -> str:
    if description.kind == SUBCLASS:
        return _named("Class", description.target)
    relation = _named("ObjectProperty", description.relation)
    if description.kind == SOME:
        return f"<ObjectSomeValuesFrom>{relation}{_named('Class', description.target)}</ObjectSomeValuesFrom>"
    return f"<ObjectHasValue>{relation}{_named('NamedIndividual', description.target)}</ObjectHasValue>"


def _named(kind: str, iri: str) -> str:
    return f"<{kind} IRI={quoteattr(iri)}/>"
