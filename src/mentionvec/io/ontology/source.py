"""An ontology's file, in any syntax."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urljoin

import pyoxigraph
import rdflib

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.limits import check_brackets, check_xml
from mentionvec.io.ontology.obo_cleanup import tidied
from mentionvec.io.ontology.rdf import parse_rdf, read_source, without_declaration
from mentionvec.io.ontology.taxonomies.entries import Taxonomy
from mentionvec.io.ontology.taxonomies.reading import read_taxonomy
from mentionvec.io.spreadsheets import is_spreadsheet

RDF_XML = "RDF/XML"
TURTLE = "Turtle"
JSON_LD = "JSON-LD"
OWL_XML = "OWL/XML"
FUNCTIONAL = "functional syntax"
MANCHESTER = "Manchester syntax"
OBO = "OBO"
TAXONOMY = "a plain taxonomy"
# Where a file's relative IRIs start from. Its real folder would show in every table of suggestions.
FOLDER_IRI = "file:///local/folder/"
RDF_FORMATS = {
    RDF_XML: pyoxigraph.RdfFormat.RDF_XML,
    TURTLE: pyoxigraph.RdfFormat.TURTLE,
    JSON_LD: pyoxigraph.RdfFormat.JSON_LD,
}
# As py-horned-owl knows them.
_HORNED_NAMES = {OWL_XML: "owx", FUNCTIONAL: "ofn", MANCHESTER: "omn", OBO: "obo"}
_COMMENTS = r"(?:\s*+[#!].*+)*+\s*+"
_OPENINGS = {
    OWL_XML: r"(?:\s*+<[?!](?s:.*?)>|\s*+\]\s*>)*+\s*<(\w+:)?Ontology\s",
    RDF_XML: r"\s*<(\?xml|!|[\w:.-]+\s)",
    FUNCTIONAL: _COMMENTS + r"(Prefix|Ontology)\s*\(",
    MANCHESTER: _COMMENTS + r"(Prefix|Ontology):\s",
    OBO: r"(?:\s*+(?:[#!]|[\w-]+:).*+)*+\s*+\[(Term|Typedef)\]|\s*format-version:",
    JSON_LD: r'\s*(\[\s*)?\{\s*"',
    TURTLE: _COMMENTS + r"(@prefix|@base|(?i:prefix|base)\s+\S*\s*<|<[^\s<>]*>|\[|_:|$)",
}
_PREFIX = re.compile(
    r"""(?:(?i:prefix)[\s(:]+|xmlns:?|idspace:\s*|")([\w.-]*)"?(?:[\s:=]+)["'<]?((?:\w+://|urn:)[^\s"'<>]*)"""
)
_LINE_IN_ERROR = re.compile(r"line_col: \w+\(\(\s*(\d+)")


@dataclass(frozen=True)
class Source:
    path: Path
    syntax: str
    text: str
    base: str  # of its relative IRIs

    @classmethod
    def read(cls, path: Path, base: str = "") -> Self:
        """The syntax is detected from the content."""
        if is_spreadsheet(path):
            return cls(path, TAXONOMY, "", base)
        text = read_source(path)
        base = base or (path.resolve().as_uri() if "file:" in text else FOLDER_IRI + quote(path.resolve().name))
        syntax = next((syntax for syntax, opening in _OPENINGS.items() if re.match(opening, text)), TAXONOMY)
        return cls(path, syntax, text, base)

    def read_import(self, path: Path) -> Self:
        """With a base that lies to this one's as their files do, so that their relative IRIs agree."""
        relative = Path(os.path.relpath(path.resolve(), self.path.resolve().parent))
        return self.read(path, urljoin(self.base, quote(relative.as_posix())))

    def rebased(self, iri: str) -> str:
        """The name here of an IRI that starts with the file's real folder."""
        return iri.replace(f"{self.path.resolve().parent.as_uri()}/", urljoin(self.base, "."), 1)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return read_taxonomy(self.path, self.text)

    @cached_property
    def prefixes(self) -> dict[str, str]:
        """The namespaces that the file's opening declares."""
        return dict(reversed(_PREFIX.findall(self.text[:100_000])))

    @cached_property
    def owl(self) -> Any:
        """As py-horned-owl reads a syntax that is not RDF."""
        text = without_declaration(self.text)
        if self.syntax == OWL_XML:
            check_xml(self.path, text)
        elif self.syntax != OBO:
            check_brackets(self.path, text, is_manchester=self.syntax == MANCHESTER)
        return self.parsed(tidied(text) if self.syntax == OBO else text, _HORNED_NAMES[self.syntax])

    def parsed(self, text: str, serialization: Any) -> Any:
        import pyhornedowl

        try:
            return pyhornedowl.open_ontology_from_string(without_declaration(text) + "\n", serialization)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a panic of the parser is no `Exception`
            place = _LINE_IN_ERROR.search(str(error))
            if not place:
                cause = " ".join(str(error).split())[:200]
                raise InputError(f"{self.path}: not valid {self.syntax} ({cause})") from None
            line = [*self.text.split("\n"), "", ""][int(place[1]) - 1].strip()
            raise InputError(f"{self.path}, line {place[1]}: not valid {self.syntax}: {line[:100]!r}") from None

    @cached_property
    def graph(self) -> rdflib.Graph:
        if self.syntax in RDF_FORMATS:
            return parse_rdf(self.path, without_declaration(self.text), RDF_FORMATS[self.syntax], self.base)
        text = without_declaration(self.owl.save_to_string("rdf"))
        return parse_rdf(self.path, text, RDF_FORMATS[RDF_XML], self.base)
