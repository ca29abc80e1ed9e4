"""What an ontology says of its names in words: labels, synonyms and definitions."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, XSD, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

OBO_IN_OWL = Namespace("http://www.geneontology.org/formats/oboInOwl#")
DEFINITION = URIRef("http://purl.obolibrary.org/obo/IAO_0000115")
_BUILT_IN = tuple(map(str, (OWL, RDF, RDFS, XSD)))
_FORBIDDEN = re.compile(r'[\0- <>"{}|^`\\]')
_CROSS_REFERENCE = re.compile(r" ?[(\[]\w+: ?\d+[)\]]")
_REMARK = re.compile(r" \([^()]*\)$")  # as in "bush (narrow)"


def iri_of(node: Node | None) -> str:
    """A name of the ontology's own, with what Turtle forbids escaped. For any other node, an empty string."""
    if not isinstance(node, URIRef) or str(node).startswith(_BUILT_IN):
        return ""
    return _FORBIDDEN.sub(lambda mark: quote(mark[0]), str(node))


def _texts(graph: Graph, *predicates: URIRef) -> Iterator[tuple[str, str]]:
    """The English or untagged texts of names, by predicate and then by the alphabet."""
    for predicate in predicates:
        for subject, text in sorted(graph.subject_objects(predicate), key=lambda pair: str(pair[1])):
            if isinstance(text, Literal) and (text.language or "en").lower().startswith("en") and text.strip():
                yield iri_of(subject), " ".join(text.split())


def _first(graph: Graph, *predicates: URIRef) -> dict[str, str]:
    return {name: text for name, text in reversed(list(_texts(graph, *predicates))) if name}


def labels(graph: Graph) -> dict[str, str]:
    return _first(graph, SKOS.prefLabel, RDFS.label)


def definitions(graph: Graph) -> dict[str, str]:
    found = _first(graph, DEFINITION, SKOS.definition, DCTERMS.description, DC.description, RDFS.comment)
    return {name: _CROSS_REFERENCE.sub("", text) for name, text in found.items()}


def synonyms(graph: Graph) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, text in _texts(graph, SKOS.altLabel, OBO_IN_OWL.hasExactSynonym):
        found.setdefault(name, []).append(_REMARK.sub("", text))
    return found


def deprecated(graph: Graph) -> set[str]:
    marked = [name for name, value in graph.subject_objects(OWL.deprecated) if str(value).lower() in ("true", "1")]
    marked += [
        *graph.subjects(RDF.type, OWL.DeprecatedClass),
        *graph.subjects(RDFS.subClassOf, OBO_IN_OWL.ObsoleteClass),
    ]
    return set(map(iri_of, marked)) - {""}
