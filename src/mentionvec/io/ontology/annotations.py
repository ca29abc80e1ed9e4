"""What an ontology says of its names in words: labels, synonyms and definitions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, XSD, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from mentionvec.core.languages import ENGLISH
from mentionvec.io.ontology.axioms import Ontology
from mentionvec.io.ontology.names import is_opaque, phrase_of

OBO_IN_OWL = Namespace("http://www.geneontology.org/formats/oboInOwl#")
SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_ISO = Namespace("http://purl.org/iso25964/skos-thes#")
DEFINITION = URIRef("http://purl.obolibrary.org/obo/IAO_0000115")
EXACT_SYNONYM = OBO_IN_OWL.hasExactSynonym
BROADER = (SKOS.broader, _ISO.broaderGeneric, _ISO.broaderInstantial, _ISO.broaderPartitive)
NARROWER = (SKOS.narrower, _ISO.narrowerGeneric, _ISO.narrowerInstantial, _ISO.narrowerPartitive)
_LABELS = (SKOS.prefLabel, SKOS_XL.prefLabel, RDFS.label)
_SYNONYMS = (SKOS.altLabel, SKOS_XL.altLabel, EXACT_SYNONYM)
_DEFINITIONS = (
    DEFINITION,
    SKOS.definition,
    OBO_IN_OWL.hasDefinition,
    DCTERMS.description,
    DC.description,
    RDFS.comment,
)
_TEXT_OF_NODE = (SKOS_XL.literalForm, RDF.value, RDFS.label)
_BUILT_IN = tuple(map(str, (OWL, RDF, RDFS, XSD, SKOS)))
_FORBIDDEN = re.compile(r'[\0- <>"{}|^`\\]')
_CROSS_REFERENCE = re.compile(r" ?[(\[]\w+: ?\d+[)\]]")
_REMARK = re.compile(r" \([^()]*\)$")  # as in "bush (narrow)"


def iri_of(node: Node | None) -> str:
    """A name of the ontology's own, with what Turtle forbids escaped. For any other node, an empty string."""
    if not isinstance(node, URIRef) or str(node).startswith(_BUILT_IN):
        return ""
    return _FORBIDDEN.sub(lambda mark: quote(mark[0]), str(node))


def is_concept(graph: Graph, node: Node) -> bool:
    """Whether it belongs to a thesaurus, and is no class of OWL."""
    if (node, RDFS.subClassOf, None) in graph or (None, RDFS.subClassOf, node) in graph:
        return False
    links = (*BROADER, *NARROWER)
    is_linked = any((node, link, None) in graph or (None, link, node) in graph for link in links)
    return is_linked or (node, RDF.type, SKOS.Concept) in graph


def annotate(ontology: Ontology, graph: Graph) -> None:
    """In English, unless most classes are named only in another language."""
    language = _language(graph, ontology.classes)
    labels = _first(graph, _LABELS, language)
    foreign = {name: text for name, text in _first(graph, _LABELS, None).items() if is_opaque(name)}
    ontology.language = language
    ontology.labels = {name: " ".join(text.split()) for name, text in (foreign | labels).items()}
    tags = Counter(labels[name].language or "" for name in ontology.classes if name in labels)
    ontology.tag = max(tags, key=tags.__getitem__, default="")
    for name, text in _first(graph, _DEFINITIONS, language).items():
        ontology.definitions[name] = _CROSS_REFERENCE.sub("", " ".join(text.split()))
    synonyms = list(_texts(graph, _SYNONYMS, language))
    related = list(_texts(graph, [OBO_IN_OWL.hasRelatedSynonym], language))
    if len(related) > 10 * len(synonyms):  # the default scope, in an ontology that doesn't tell scopes apart
        synonyms += related
    for name, text in synonyms:
        ontology.synonyms.setdefault(name, []).append(_REMARK.sub("", " ".join(text.split())))


def deprecated(graph: Graph) -> set[str]:
    marked = [name for name, value in graph.subject_objects(OWL.deprecated) if str(value).lower() in ("true", "1")]
    marked += [
        *graph.subjects(RDF.type, OWL.DeprecatedClass),
        *graph.subjects(RDFS.subClassOf, OBO_IN_OWL.ObsoleteClass),
    ]
    return set(map(iri_of, marked)) - {""}


def _language(graph: Graph, classes: Sequence[str]) -> str:
    """A class whose IRI has other words than its foreign label is taken to be named in English."""
    named_only = set(classes) - _first(graph, _LABELS, ENGLISH).keys()
    foreign = {
        (name, _language_of(text))
        for name, text in _texts(graph, _LABELS, None)
        if name in named_only and (is_opaque(name) or phrase_of(name) == phrase_of(text))
    }
    if 2 * len(dict(foreign)) <= len(classes):
        return ENGLISH
    counts = Counter(sorted(language for _, language in foreign))
    return counts.most_common(1)[0][0]


def _language_of(text: Literal) -> str:
    return (text.language or "").lower().partition("-")[0]


def _texts(graph: Graph, predicates: Sequence[URIRef], language: str | None) -> Iterator[tuple[str, Literal]]:
    """Those in this language or untagged, by predicate and then by the alphabet. A node may stand for its text."""
    for predicate in predicates:
        found = [
            (iri_of(subject), text)
            for subject, value in graph.subject_objects(predicate)
            for text in _literals(graph, value)
            if text.strip() and (language is None or _language_of(text) in ("", language))
        ]
        yield from sorted((pair for pair in found if pair[0]), key=lambda pair: (str(pair[1]), _language_of(pair[1])))


def _literals(graph: Graph, value: Node) -> list[Literal]:
    if isinstance(value, Literal):
        return [value]
    return [text for link in _TEXT_OF_NODE for text in graph.objects(value, link) if isinstance(text, Literal)]


def _first(graph: Graph, predicates: Sequence[URIRef], language: str | None) -> dict[str, Literal]:
    return dict(reversed(list(_texts(graph, predicates, language))))
