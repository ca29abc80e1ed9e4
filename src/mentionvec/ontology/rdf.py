"""Parsing RDF/XML and Turtle. Nothing but the file itself is ever opened."""

import logging
import re
from pathlib import Path
from typing import Any
from xml.parsers import expat

import rdflib

from mentionvec.errors import InputError
from mentionvec.files import read_lines

_XML = re.compile(r"\s*<(\?xml|!|[\w:.-]+\s)")
_DECLARATION = re.compile(r"^\s*<\?xml\s[^>]*>")
_MAX_EXPANSION = 20  # times the file's size, by entities
_MAX_DEPTH = 200


def parse_rdf(path: Path) -> rdflib.Graph:
    source = "\n".join(line for _, line in read_lines(path))
    if is_xml := _XML.match(source):
        source = _DECLARATION.sub("", source)  # the encoding that it names is no longer the text's
        _check_xml(path, source)
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # it warns of each literal that it can't convert
    try:
        return rdflib.Graph().parse(data=source, format="xml" if is_xml else "turtle", publicID=path.resolve().as_uri())
    except Exception as error:  # rdflib's parsers raise anything from AssertionError to IndexError
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise InputError(f"{path}: not valid {'RDF/XML' if is_xml else 'Turtle'} ({cause})") from error


def _check_xml(path: Path, data: str) -> None:
    """rdflib would drop an external entity without a word, and expand the others without limit."""
    parser = expat.ParserCreate(namespace_separator=" ")
    room, depth = _MAX_EXPANSION * len(data), 0

    def refuse(cause: str) -> Any:
        raise InputError(f"{path}, line {parser.CurrentLineNumber}: {cause}")

    def spend(*texts: str) -> None:
        nonlocal room
        if (room := room - sum(map(len, texts))) < 0:
            refuse(f"its entities expand to over {_MAX_EXPANSION} times the file's size")

    def descend(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth, name) == (0, f"{rdflib.OWL} Ontology"):
            refuse("this is OWL/XML; save the ontology as RDF/XML or Turtle")
        if (depth := depth + 1) > _MAX_DEPTH:
            refuse(f"elements are nested over {_MAX_DEPTH} deep")
        spend(" ", *attributes.values())

    def ascend(_: str) -> None:
        nonlocal depth
        depth -= 1

    parser.CharacterDataHandler, parser.StartElementHandler, parser.EndElementHandler = spend, descend, ascend
    parser.ExternalEntityRefHandler = lambda *entity: refuse(f"the external entity {entity[2]!r} is never read")
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(f"{path}: not valid XML ({error})") from error
