"""Parsing RDF/XML and Turtle. Nothing but the file itself is ever opened."""

import html
import io
import logging
import re
from pathlib import Path
from typing import Any
from xml.parsers import expat

import pyoxigraph
import rdflib

from mentionvec.core.errors import InputError
from mentionvec.io.text import read_lines

_DECLARATION = re.compile(r"^\s*<\?xml\s[^>]*>")
_MAX_CHARACTERS = 256_000_000
_MAX_EXPANSION = 50  # times the file's size, by entities, prefixes and base addresses
_MAX_DEPTH = 200
_MAX_LITERAL = 2000  # characters; a longer one counts as empty
_XML_BASE = "http://www.w3.org/XML/1998/namespace base"


class _ExpansionBudget:
    """Counts down the characters that a file may stand for. Even the smallest file has a megabyte."""

    def __init__(self, path: Path, source: str) -> None:
        self._path = path
        self._left = max(_MAX_EXPANSION * len(source), 1_000_000)

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise InputError(f"{self._path}: its entities or prefixes expand to over {_MAX_EXPANSION} times its size")


def without_declaration(text: str) -> str:
    """The encoding that an XML declaration names is no longer the text's."""
    return _DECLARATION.sub("", text)


def parse_rdf(path: Path, source: str, *, is_xml: bool) -> rdflib.Graph:
    """The triples of a file's text, with every literal as plain text."""
    graph = rdflib.Graph()
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # it warns of each IRI that it finds odd
    if is_xml:
        check_xml(path, source)
    form = pyoxigraph.RdfFormat.RDF_XML if is_xml else pyoxigraph.RdfFormat.TURTLE
    budget = _ExpansionBudget(path, source)
    terms: dict[Any, rdflib.term.Node] = {}
    try:
        for quad in pyoxigraph.parse(source, form, base_iri=path.resolve().as_uri(), lenient=True):
            triple = subject, predicate, value = quad.subject, quad.predicate, quad.object
            budget.spend(sum(len(str(term)) for term in triple))
            terms |= {term: _term(term) for term in triple if term not in terms}
            graph.add((terms[subject], terms[predicate], terms[value]))
    except SyntaxError as error:
        raise InputError(f"{path}: not valid {form.name} ({' '.join(error.msg.split())[:200]})") from error
    return graph


def _term(term: Any) -> rdflib.term.Node:
    if isinstance(term, pyoxigraph.Literal):
        language = re.sub("[^a-z].*", "", term.language or "")
        is_markup = term.datatype.value == str(rdflib.RDF.XMLLiteral)
        text = html.unescape(re.sub("<[^<>]*>", "", term.value)) if is_markup else term.value
        return rdflib.Literal(text if len(text) <= _MAX_LITERAL else "", language or None)
    return rdflib.URIRef(term.value) if isinstance(term, pyoxigraph.NamedNode) else rdflib.BNode(str(term))


def read_source(path: Path) -> str:
    text = io.StringIO()
    for number, line in read_lines(path):
        text.write(line if number == 1 else f"\n{line}")
        if text.tell() > _MAX_CHARACTERS:
            raise InputError(f"{path}: longer than {_MAX_CHARACTERS:,} characters")
    return text.getvalue()


def check_xml(path: Path, data: str) -> None:
    """Refuse external entities, and bound what the others expand to, before the RDF parser sees them."""
    parser = expat.ParserCreate(namespace_separator=" ")
    budget = _ExpansionBudget(path, data)
    bases = [0]  # how long the base address can be within each open element

    def refuse(cause: str) -> Any:
        raise InputError(f"{path}, line {parser.CurrentLineNumber}: {cause}")

    def descend(name: str, attributes: dict[str, str]) -> None:
        if len(bases) > _MAX_DEPTH:
            refuse(f"elements are nested over {_MAX_DEPTH} deep")
        bases.append(bases[-1] + len(attributes.get(_XML_BASE, "")))
        budget.spend(bases[-1] + len(name) + sum(map(len, [*attributes, *attributes.values()])))

    parser.StartElementHandler = descend
    parser.EndElementHandler = lambda _: bases.pop()
    parser.CharacterDataHandler = lambda text: budget.spend(len(text))
    parser.ExternalEntityRefHandler = lambda *entity: refuse(f"the external entity {entity[2]!r} is never read")
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(f"{path}: not valid XML ({error})") from error
