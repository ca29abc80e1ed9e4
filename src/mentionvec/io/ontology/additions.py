"""New classes and axioms, and the ways of putting lines into an ontology's text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rdflib import RDFS, URIRef

from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.io.ontology.annotations import DEFINITION, EXACT_SYNONYM
from mentionvec.io.ontology.axioms import Axiom

LAST_TAG = re.compile(r"</[\w:.-]+\s*>(?:\s*+<!--(?s:.*?)-->)*+\s*\Z")
_TAIL = 100_000  # characters in which the ontology's end is sought


class Text(str):
    """A literal, where a plain string is an IRI."""

    language = ""


BlankNode = tuple[tuple[URIRef, str], ...]  # its predicates and objects


@dataclass(frozen=True)
class Additions:
    terms: Sequence[Term]  # new classes, named by their IRIs
    axioms: Sequence[Axiom]
    labels: Mapping[str, str]
    synonyms: Sequence[tuple[str, str]] = ()  # each after the name of its class
    language: str = ""  # the tag of their texts

    def text(self, words: str) -> Text:
        text = Text(words)
        text.language = self.language
        return text

    def annotations(self) -> Iterator[tuple[str, URIRef, Text]]:
        """The new labels, definitions and synonyms, as OWL has them."""
        for term in self.terms:
            yield term.name, RDFS.label, self.text(term.word)
            if term.definition:
                yield term.name, DEFINITION, self.text(term.definition)
        yield from ((name, EXACT_SYNONYM, self.text(synonym)) for name, synonym in self.synonyms)


def quoted(text: str) -> str:
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", text) + '"'


def literal(text: Text) -> str:
    """As Turtle, functional and Manchester syntax write it."""
    return quoted(text) + (f"@{text.language}" if text.language else "")


def language_attribute(text: Text) -> str:
    return f' xml:lang="{text.language}"' if text.language else ""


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
