"""New classes and axioms, and the ways of putting lines into an ontology's text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef

from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.ontology.axioms import SOME, SUBCLASS, Axiom
from mentionvec.ontology.formats.annotations import DEFINITION

LAST_TAG = re.compile(r"</[\w:.-]+\s*>(?:\s*+<!--(?s:.*?)-->)*+\s*\Z")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")
_TAIL = 100_000  # characters in which the ontology's end is sought


class Text(str):
    """A literal, where a plain string is an IRI."""


Restriction = tuple[tuple[URIRef, str], ...]  # the predicates and objects of a blank node
Triple = tuple[str, URIRef, str | Restriction]


@dataclass(frozen=True)
class Additions:
    terms: Sequence[Term]  # new classes, named by their IRIs
    axioms: Sequence[Axiom]
    labels: Mapping[str, str]

    def annotations(self, *, is_skos: bool = False) -> Iterator[tuple[str, URIRef, Text]]:
        """The new classes' labels and definitions."""
        for term in self.terms:
            yield term.name, SKOS.prefLabel if is_skos else RDFS.label, Text(_NOT_XML.sub(" ", term.word))
            if term.definition:
                yield term.name, SKOS.definition if is_skos else DEFINITION, Text(_NOT_XML.sub(" ", term.definition))

    def triples(self, graph: Graph) -> Iterator[Triple]:
        """All of them in OWL, or in SKOS if that is what the ontology's `graph` uses."""
        has_narrower = (None, SKOS.narrower, None) in graph
        has_broader = (None, SKOS.broader, None) in graph
        is_skos = (has_narrower or has_broader) and (None, RDFS.subClassOf, None) not in graph
        for term in self.terms:
            yield term.name, RDF.type, str(SKOS.Concept if is_skos else OWL.Class)
        if not is_skos and any(term.definition for term in self.terms):
            yield str(DEFINITION), RDF.type, str(OWL.AnnotationProperty)
        yield from self.annotations(is_skos=is_skos)
        new = {term.name for term in self.terms}
        for subject, (kind, target, relation) in self.axioms:
            if kind != SUBCLASS:
                filler = OWL.someValuesFrom if kind == SOME else OWL.hasValue
                restriction = ((RDF.type, str(OWL.Restriction)), (OWL.onProperty, relation), (filler, target))
                yield subject, RDFS.subClassOf, restriction
            elif not is_skos:
                yield subject, RDFS.subClassOf, target
            else:
                yield subject, SKOS.broader, target
                if has_narrower:
                    yield target, SKOS.narrower, subject
                if subject in new:
                    for scheme in graph.objects(URIRef(target), SKOS.inScheme):
                        yield subject, SKOS.inScheme, str(scheme)


def quoted(text: str) -> str:
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", text) + '"'


def appended(text: str, lines: Sequence[str] = ()) -> str:
    """The text and then the lines, ending in a line feed."""
    return "\n".join([text.removesuffix("\n"), *lines, ""])


def inserted(path: Path, text: str, end: re.Pattern[str], lines: Sequence[str]) -> str:
    """The text, with the lines before its closing tag or bracket."""
    closing = end.search(text, max(len(text) - _TAIL, 0))
    if not closing:
        raise InputError(f"{path}: the end of the ontology can't be found")
    indented = "".join(f"    {line}\n" for line in lines)
    return text[: closing.start()] + indented + text[closing.start() :]
