"""Additions as triples, in the vocabulary and language that their neighbours have."""

import posixpath
from collections.abc import Iterator
from functools import cache

from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef

from mentionvec.core.records import Term
from mentionvec.io.ontology.additions import Additions, BlankNode, Text
from mentionvec.io.ontology.annotations import BROADER, DEFINITION, EXACT_SYNONYM, NARROWER, SKOS_XL, is_concept
from mentionvec.io.ontology.axioms import SOME, SUBCLASS, Axiom
from mentionvec.io.ontology.source import Source

Triple = tuple[str, URIRef, str | BlankNode]


def triples_of(additions: Additions, source: Source) -> Iterator[Triple]:
    """An IRI that comes from the file's own location is relative to it again."""
    folder = source.base.rpartition("/")[0]
    is_located = "file:" not in source.text

    def written(value: str | BlankNode) -> str | BlankNode:
        if isinstance(value, tuple):
            return tuple((key, str(written(part)) if not isinstance(part, Text) else part) for key, part in value)
        if isinstance(value, Text) or not (is_located and value.startswith("file:")):
            return value
        if value.partition("#")[0] == source.base:
            return value.removeprefix(source.base)
        return posixpath.relpath(value.removeprefix("file://"), folder.removeprefix("file://"))

    for subject, predicate, value in dict.fromkeys(_Writer(source.graph, additions).triples()):
        yield str(written(subject)), predicate, written(value)


class _Writer:
    def __init__(self, graph: Graph, additions: Additions) -> None:
        self._graph = graph
        self._additions = additions
        self._is_used = cache(lambda predicate: (None, predicate, None) in graph)

    def triples(self) -> Iterator[Triple]:
        parents = {axiom.subject: URIRef(axiom.superclass.target) for axiom in self._additions.axioms}
        for term in self._additions.terms:
            parent = parents[term.name]
            yield from self._concept(term, parent) if is_concept(self._graph, parent) else self._class(term)
        for name, synonym in self._additions.synonyms:
            if is_concept(self._graph, URIRef(name)):
                yield self._label(name, "altLabel", synonym)
            else:
                yield from self._annotation(name, EXACT_SYNONYM, synonym)
        for axiom in self._additions.axioms:
            yield from self._axiom(axiom)

    def _class(self, term: Term) -> Iterator[Triple]:
        is_rdfs = (None, RDF.type, RDFS.Class) in self._graph and (None, RDF.type, OWL.Class) not in self._graph
        yield term.name, RDF.type, str(RDFS.Class if is_rdfs else OWL.Class)
        yield term.name, RDFS.label, self._additions.text(term.word)
        if term.definition:
            yield from self._annotation(term.name, DEFINITION, term.definition)

    def _annotation(self, name: str, predicate: URIRef, text: str) -> Iterator[Triple]:
        if (predicate, RDF.type, OWL.AnnotationProperty) not in self._graph:
            yield str(predicate), RDF.type, str(OWL.AnnotationProperty)
        yield name, predicate, self._additions.text(text)

    def _concept(self, term: Term, parent: URIRef) -> Iterator[Triple]:
        yield term.name, RDF.type, str(SKOS.Concept)
        yield self._label(term.name, "prefLabel", term.word)
        if term.definition:
            yield term.name, SKOS.definition, self._additions.text(term.definition)
        schemes = {*self._graph.objects(parent, SKOS.inScheme), *self._graph.objects(parent, SKOS.topConceptOf)}
        yield from ((term.name, SKOS.inScheme, str(scheme)) for scheme in sorted(map(str, schemes)))

    def _label(self, name: str, kind: str, label: str) -> Triple:
        text = self._additions.text(label)
        if self._is_used(SKOS_XL.prefLabel) and not self._is_used(SKOS.prefLabel):
            return name, SKOS_XL[kind], ((RDF.type, str(SKOS_XL.Label)), (SKOS_XL.literalForm, text))
        return name, SKOS[kind], text

    def _axiom(self, axiom: Axiom) -> Iterator[Triple]:
        subject, (kind, target, relation) = axiom
        if kind != SUBCLASS:
            filler = OWL.someValuesFrom if kind == SOME else OWL.hasValue
            restriction = ((RDF.type, str(OWL.Restriction)), (OWL.onProperty, relation), (filler, target))
            yield subject, RDFS.subClassOf, restriction
        elif not is_concept(self._graph, URIRef(target)):
            yield subject, RDFS.subClassOf, target
        else:
            yield subject, next(filter(self._is_used, BROADER[:2]), SKOS.broader), target
            yield from ((target, narrower, subject) for narrower in NARROWER[:2] if self._is_used(narrower))
