"""An ontology's logical axioms, in the functional syntax that the reasoner reads."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyoxigraph
from rdflib import OWL, RDF

from mentionvec.core.errors import InputError
from mentionvec.ontology.axioms import Ontology
from mentionvec.ontology.formats.functional import subclass_axiom
from mentionvec.ontology.formats.source import HORNED_NAMES, TAXONOMY, TURTLE, Source

log = logging.getLogger(__name__)
_NOT_LOGIC = ("Annotation", "OntologyAnnotation", "SubAnnotation", "DeclareAnnotation", "Import", "Rule")
_CONSTRUCTORS = {str(name) for name in (OWL.intersectionOf, OWL.unionOf, OWL.complementOf, OWL.oneOf)}


def theory_of(ontology: Ontology, sources: Sequence[Source]) -> list[str]:
    """An axiom a line. A plain taxonomy has none."""
    if sources[0].syntax == TAXONOMY:
        return []
    parsed = (axiom for source in sources for axiom in _logic(source))
    return sorted({*_stated(ontology), *parsed})


def _stated(ontology: Ontology) -> Iterator[str]:
    """What was read here counts too, since a strict parser drops axioms about undeclared names."""
    yield from map(subclass_axiom, ontology.axioms)
    yield from (f"Declaration(Class(<{name}>))" for name in ontology.classes)
    yield from (f"DisjointClasses(<{first}> <{second}>)" for first, second in ontology.disjoint)
    used = {axiom.superclass.relation for axiom in ontology.axioms}
    yield from (f"ObjectPropertyDomain(<{name}> <{domain}>)" for name, domain in ontology.domains if name in used)


def _in_owl_2(triples: Iterable[Any]) -> Iterator[Any]:
    """OWL 1 may state a named class's intersection or the like of the class itself, which the parser would drop."""
    for subject, predicate, value, _ in triples:
        if isinstance(subject, pyoxigraph.NamedNode) and predicate.value in _CONSTRUCTORS:
            unnamed = pyoxigraph.BlankNode()
            yield pyoxigraph.Triple(subject, pyoxigraph.NamedNode(OWL.equivalentClass), unnamed)
            yield pyoxigraph.Triple(unnamed, pyoxigraph.NamedNode(RDF.type), pyoxigraph.NamedNode(OWL.Class))
            subject = unnamed
        yield pyoxigraph.Triple(subject, predicate, value)


def _logic(source: Source) -> list[str]:
    """A file's logical axioms, in functional syntax."""
    if source.syntax in HORNED_NAMES:
        parsed = source.parsed(source.text, HORNED_NAMES[source.syntax])
    else:
        form = pyoxigraph.RdfFormat.TURTLE if source.syntax == TURTLE else pyoxigraph.RdfFormat.RDF_XML
        triples = pyoxigraph.parse(source.rdf, form, base_iri=source.path.resolve().as_uri(), lenient=True)
        try:
            rdf = pyoxigraph.serialize(_in_owl_2(triples), format=pyoxigraph.RdfFormat.RDF_XML)
            parsed = source.parsed((rdf or b"").decode(), "rdf")
        except InputError as error:
            log.warning("%s; so the reasoner has only its subclass axioms, domains and disjoint classes", error)
            return []
    components = [(type(axiom.component).__name__, axiom.component) for axiom in parsed.get_axioms()]
    rules = sum(kind == "Rule" for kind, _ in components)
    if rules:
        log.warning("%s: the reasoner can't check its %d SWRL rules", source.path, rules)
    return [str(component) for kind, component in components if not kind.startswith(_NOT_LOGIC)]
