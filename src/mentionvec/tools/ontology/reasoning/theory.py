"""An ontology's logical axioms, in the functional syntax that the reasoner reads."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pyoxigraph
from rdflib import OWL, RDF, RDFS, XSD, Graph, URIRef

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.annotations import iri_of
from mentionvec.io.ontology.axioms import Ontology
from mentionvec.io.ontology.functional import subclass_axiom
from mentionvec.io.ontology.rdf import without_declaration
from mentionvec.io.ontology.source import RDF_FORMATS, TAXONOMY, Source
from mentionvec.tools.ontology.reasoning.dependence import names_in
from mentionvec.tools.ontology.reasoning.ignored_axioms import unparsed

log = logging.getLogger(__name__)
_NOT_LOGIC = ("Annotation", "OntologyAnnotation", "SubAnnotation", "DeclareAnnotation", "Import")
_CONSTRUCTORS = (OWL.intersectionOf, OWL.unionOf, OWL.complementOf, OWL.oneOf)
_FILLERS = (OWL.someValuesFrom, OWL.allValuesFrom, OWL.onClass)


class Theory(NamedTuple):
    lines: list[str]  # an axiom each
    unread: list[str]  # rules, and what the parser skipped


def theory_of(ontology: Ontology, sources: Sequence[Source]) -> Theory:
    """A plain taxonomy has none."""
    if sources[0].syntax == TAXONOMY:
        return Theory([], [])
    parsed = {axiom for source in sources for axiom in _logic(source, sources, ontology)}
    rules = {axiom for axiom in parsed if axiom.startswith("DLSafeRule")}
    lines = sorted(_without_idle({*_stated(ontology), *parsed}) - rules)
    unread = [line for source in sources if source.syntax in RDF_FORMATS for line in unparsed(source.graph, lines)]
    has_individuals = any("Assertion(" in line for line in lines)  # a rule speaks of nothing else
    return Theory(lines, sorted({*unread, *(rules if has_individuals else ())}))


def _without_idle(lines: set[str]) -> set[str]:
    """An assertion says nothing if no other kind of axiom has its property. It is mostly an undeclared annotation."""
    assertions = {line for line in lines if line.startswith(("ObjectPropertyAssertion", "DataPropertyAssertion"))}
    used = {name for line in lines - assertions if not line.startswith("Declaration") for name in names_in(line)}
    return lines - {line for line in assertions if used.isdisjoint(names_in(line)[:1])}


def _stated(ontology: Ontology) -> Iterator[str]:
    """What was read here counts too, since a strict parser drops axioms about undeclared names."""
    yield from map(subclass_axiom, ontology.axioms)
    yield from (f"Declaration(Class(<{name}>))" for name in ontology.classes)
    yield from (f"DisjointClasses(<{first}> <{second}>)" for first, second in ontology.disjoint)
    used = {axiom.superclass.relation for axiom in ontology.axioms}
    yield from (f"ObjectPropertyDomain(<{name}> <{domain}>)" for name, domain in ontology.domains if name in used)


def _logic(source: Source, sources: Sequence[Source], ontology: Ontology) -> list[str]:
    """A file's logical axioms, in functional syntax."""
    if source.syntax not in RDF_FORMATS:
        parsed = source.owl
    else:
        try:
            # The parser skips a node that has a triple twice.
            triples = list(dict.fromkeys([*_in_owl_2(source), *_declarations(sources, ontology)]))
            rdf = pyoxigraph.serialize(triples, format=pyoxigraph.RdfFormat.RDF_XML)
            parsed = source.parsed((rdf or b"").decode(), "rdf")
        except (InputError, ValueError, OSError):
            log.warning("%s: not OWL 2 DL, so the reasoner has only its plainest axioms", source.path)
            return []
    components = (axiom.component for axiom in parsed.get_axioms())
    return [str(component) for component in components if not type(component).__name__.startswith(_NOT_LOGIC)]


def _in_owl_2(source: Source) -> Iterator[Any]:
    """Without the header, which may trip the parser, and with the types and equivalences that OWL 1 leaves out."""
    headers = set(map(str, source.graph.subjects(RDF.type, OWL.Ontology)))
    constructors = set(map(str, _CONSTRUCTORS))
    text = without_declaration(source.text)
    for subject, predicate, value, _ in pyoxigraph.parse(
        text, RDF_FORMATS[source.syntax], base_iri=source.base, lenient=True
    ):
        is_named = isinstance(subject, pyoxigraph.NamedNode)
        if is_named and subject.value in headers:
            continue
        if predicate.value in constructors and is_named:
            unnamed = pyoxigraph.BlankNode()
            yield pyoxigraph.Triple(subject, pyoxigraph.NamedNode(OWL.equivalentClass), unnamed)
            subject = unnamed
            yield _typed(subject, OWL.Class)
        elif predicate.value == str(OWL.onProperty):
            yield _typed(subject, OWL.Restriction)
        yield pyoxigraph.Triple(subject, predicate, value)


def _declarations(sources: Sequence[Source], ontology: Ontology) -> Iterator[Any]:
    """Those of all the files, and those that use implies. The parser reads one file, and needs each name's kind."""
    kinds: set[tuple[str, URIRef]] = {(name, OWL.Class) for name in ontology.classes}
    for graph in (source.graph for source in sources):
        for kind in (OWL.ObjectProperty, OWL.DatatypeProperty):
            kinds |= {(iri_of(name), kind) for name in graph.subjects(RDF.type, kind)}
        kinds |= set(_implied_by_restrictions(graph))
    for name, kind in kinds:
        if name and (kind == OWL.DatatypeProperty or (name, OWL.DatatypeProperty) not in kinds):
            yield _typed(pyoxigraph.NamedNode(name), kind)


def _implied_by_restrictions(graph: Graph) -> Iterator[tuple[str, URIRef]]:
    for restriction, relation in graph.subject_objects(OWL.onProperty):
        for filler in (filler for link in _FILLERS for filler in graph.objects(restriction, link)):
            is_datatype = str(filler).startswith(str(XSD)) or (filler, RDF.type, RDFS.Datatype) in graph
            if iri_of(filler) and not is_datatype:
                yield iri_of(relation), OWL.ObjectProperty
                yield iri_of(filler), OWL.Class


def _typed(subject: Any, kind: URIRef) -> Any:
    return pyoxigraph.Triple(subject, pyoxigraph.NamedNode(RDF.type), pyoxigraph.NamedNode(kind))
