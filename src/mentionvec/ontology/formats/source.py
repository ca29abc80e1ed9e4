"""An ontology's file, in any syntax."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import rdflib

from mentionvec.core.errors import InputError
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.ontology.formats.rdf import check_xml, parse_rdf, read_source, without_declaration

RDF_XML = "RDF/XML"
TURTLE = "Turtle"
OWL_XML = "OWL/XML"
FUNCTIONAL = "functional syntax"
MANCHESTER = "Manchester syntax"
OBO = "OBO"
TAXONOMY = "a plain taxonomy"
# As py-horned-owl knows them.
HORNED_NAMES = {OWL_XML: "owx", FUNCTIONAL: "ofn", MANCHESTER: "omn", OBO: "obo"}
_COMMENTS = r"(?:\s*+[#!].*+)*+\s*+"
_OPENINGS = {
    OWL_XML: r"(?:\s*+<[?!](?s:.*?)>|\s*+\]\s*>)*+\s*<(\w+:)?Ontology\s",
    RDF_XML: r"\s*<(\?xml|!|[\w:.-]+\s)",
    FUNCTIONAL: _COMMENTS + r"(Prefix|Ontology)\s*\(",
    MANCHESTER: _COMMENTS + r"(Prefix|Ontology):\s",
    OBO: _COMMENTS + r"(\[(Term|Typedef)\]|(format-version|data-version|ontology|date|default-namespace):)",
    TURTLE: _COMMENTS + r"(@prefix|@base|(?i:prefix|base)\s+\S*\s*<|<[^\s<>]*>|[\[_]|$)",
}


@dataclass(frozen=True)
class Source:
    path: Path
    syntax: str
    text: str

    @classmethod
    def read(cls, path: Path) -> Self:
        """The syntax is told by the content."""
        if is_spreadsheet(path):
            return cls(path, TAXONOMY, "")
        text = read_source(path)
        syntax = next((syntax for syntax, opening in _OPENINGS.items() if re.match(opening, text)), TAXONOMY)
        return cls(path, syntax, text)

    @cached_property
    def rdf(self) -> str:
        """The text, as RDF/XML unless it is Turtle."""
        if self.syntax in (RDF_XML, TURTLE):
            return without_declaration(self.text)
        if self.syntax == OWL_XML:
            check_xml(self.path, without_declaration(self.text))
        return without_declaration(self.parsed(self.text, HORNED_NAMES[self.syntax]).save_to_string("rdf"))

    def parsed(self, text: str, serialization: Any) -> Any:
        import pyhornedowl

        try:
            return pyhornedowl.open_ontology_from_string(without_declaration(text) + "\n", serialization)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a panic of the parser is no `Exception`
            raise InputError(f"{self.path}: not valid {self.syntax} ({' '.join(str(error).split())[:200]})") from None

    @cached_property
    def graph(self) -> rdflib.Graph:
        return parse_rdf(self.path, self.rdf, is_xml=self.syntax != TURTLE)
