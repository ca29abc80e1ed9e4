"""An ontology's file, in any syntax, and the local files that it imports."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree

import rdflib

from mentionvec.core.errors import InputError
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.ontology.axioms import Ontology
from mentionvec.ontology.owl import ontology_of
from mentionvec.ontology.rdf import check_xml, parse_rdf, read_source, without_declaration
from mentionvec.ontology.taxonomy import read_taxonomy

log = logging.getLogger(__name__)
RDF_XML, TURTLE, OWL_XML, FUNCTIONAL, MANCHESTER, OBO, TAXONOMY = (
    "RDF/XML", "Turtle", "OWL/XML", "functional syntax", "Manchester syntax", "OBO", "a plain taxonomy",
)  # fmt: skip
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
        text = "" if is_spreadsheet(path) else read_source(path)
        found = (syntax for syntax, opening in _OPENINGS.items() if re.match(opening, text))
        return cls(path, TAXONOMY if is_spreadsheet(path) else next(found, TAXONOMY), text)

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


def read_ontology(path: Path, imports: Iterable[Path] = ()) -> tuple[Ontology, list[Source]]:
    """The ontology with its imports, and their files, its own first. An import is an ontology or an XML catalog."""
    main, given = Source.read(path), list(imports)
    if main.syntax == TAXONOMY:
        if given:
            raise InputError(f"{path}: a plain taxonomy has no imports")
        return read_taxonomy(path), [main]
    catalog = dict(entry for file in given for entry in _catalog_entries(file))
    sources = [main, *(Source.read(file) for file in given if not any(_catalog_entries(file)))]
    for source in sources:  # which grow meanwhile
        if source.syntax == TAXONOMY:
            raise InputError(f"{source.path}: neither an ontology nor a catalog")
        files = {catalog[iri] for iri in map(str, source.graph.objects(None, rdflib.OWL.imports)) if iri in catalog}
        sources += map(Source.read, sorted(files - {known.path.resolve() for known in sources}))
    ontology = ontology_of(path, sum((source.graph for source in sources[1:]), main.graph))
    ontology.imported = set(ontology.classes) - set(map(str, main.graph.subjects())) if given else set()
    present = {*catalog, *(str(iri) for s in sources for iri in s.graph.subjects(rdflib.RDF.type, rdflib.OWL.Ontology))}
    if absent := sorted({str(iri) for s in sources for iri in s.graph.objects(None, rdflib.OWL.imports)} - present):
        log.warning("%s: imports are never fetched, so give these with --import: %s", path, ", ".join(absent))
    ontology.unused["import (not fetched)"] = len(absent)
    ontology.unused = +ontology.unused
    return ontology, sources


def _catalog_entries(path: Path) -> Iterator[tuple[str, Path]]:
    """Each IRI that an OASIS catalog, such as Protégé's, maps to a local file."""
    if "xmlns:xml:catalog" not in (text := read_source(path))[:2000]:
        return
    check_xml(path, text := without_declaration(text))
    for entry in ElementTree.fromstring(text).iterfind(".//{*}uri"):
        if (address := urlparse(entry.get("uri", ""))).scheme in ("", "file") and address.path:
            yield entry.get("name", ""), (path.parent / unquote(address.path)).resolve()
