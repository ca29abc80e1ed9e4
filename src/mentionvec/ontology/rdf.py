"""Parsing RDF/XML and Turtle. Nothing but the file itself is ever opened."""

import io
import logging
import re
from pathlib import Path
from typing import Any
from xml.parsers import expat

import rdflib
from rdflib.parser import create_input_source
from rdflib.plugins.parsers.notation3 import RDFSink, SinkParser
from rdflib.plugins.parsers.rdfxml import RDFXMLHandler, create_parser

from mentionvec.errors import InputError
from mentionvec.files import read_lines

_XML = re.compile(r"\s*<(\?xml|!|[\w:.-]+\s)")
_DECLARATION = re.compile(r"^\s*<\?xml\s[^>]*>")
_MAX_CHARACTERS = 256_000_000
_MAX_EXPANSION = 50  # times the file's size, by entities, prefixes and base addresses
_MAX_DEPTH = 200
# Of all literals, only labels are used. rdflib takes quadratic time over a long text, and expands 1e999999999.
_MAX_TEXT = 2000
_STRING_RESTS = {mark: re.compile(rf"(?:[^{mark}\\\n]++|\\.)*+{mark}") for mark in "\"'"} | {
    3 * mark: re.compile(rf"(?:[^{mark}\\]++|\\.|{mark}(?!{mark}{{2}}))*+{mark}{{3,5}}") for mark in "\"'"
}
_XML_BASE = "http://www.w3.org/XML/1998/namespace base"


class _Room:
    """For the text that a file stands for. Even the smallest has a megabyte."""

    def __init__(self, path: Path, source: str) -> None:
        self._path, self._left = path, max(_MAX_EXPANSION * len(source), 1_000_000)

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise InputError(f"{self._path}: its entities or prefixes expand to over {_MAX_EXPANSION} times its size")


class _TurtleSink(RDFSink):
    def __init__(self, graph: rdflib.Graph, room: _Room) -> None:
        super().__init__(graph)
        self._room = room

    def newSymbol(self, *args: str) -> rdflib.URIRef:
        self._room.spend(len(args[0]))
        return super().newSymbol(*args)

    def newLiteral(self, s: str, dt: rdflib.URIRef | None, lang: str | None) -> rdflib.Literal:
        return rdflib.Literal(s, lang)


class _TurtleParser(SinkParser):
    def strconst(self, argstr: str, i: int, delim: str) -> tuple[int, str]:
        """A text that is too long counts as empty."""
        if not (rest := _STRING_RESTS[delim].match(argstr, i)):
            self.BadSyntax(argstr, i, "unterminated string literal")
        if rest.end() - len(delim) - i <= _MAX_TEXT:
            return super().strconst(argstr, i, delim)
        self.lines += argstr.count("\n", i, rest.end())
        return rest.end(), ""


class _XmlHandler(RDFXMLHandler):
    """Takes each literal as plain text, or as empty if it is too long."""

    def __init__(self, graph: rdflib.Graph) -> None:
        super().__init__(graph)
        self._text = io.StringIO()

    def _ignore(self, *_: Any, **__: Any) -> None:
        """Only markup within literals would need the prefixes, and keeping them takes quadratic time."""

    startPrefixMapping = endPrefixMapping = literal_element_end = _ignore

    def literal_element_start(self, *_: Any) -> None:
        self.next.start, self.next.end = self.literal_element_start, self.literal_element_end

    def characters(self, content: str) -> None:
        self._text.write(content)

    def property_element_start(self, *element: Any) -> None:
        self._text = io.StringIO()
        super().property_element_start(*element)

    def property_element_end(self, *element: Any) -> None:
        current, text = self.current, self._text.getvalue()
        if isinstance(current.object, rdflib.Literal) or (current.object is None and current.data is not None):
            current.object = rdflib.Literal(text if len(text) <= _MAX_TEXT else "", current.language)
        self._text = io.StringIO()
        super().property_element_end(*element)


def parse_rdf(path: Path) -> rdflib.Graph:
    source, graph, base = _read(path), rdflib.Graph(), path.resolve().as_uri()
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # it warns of each literal that it can't convert
    is_xml = _XML.match(source)
    try:
        if is_xml:
            source = _DECLARATION.sub("", source)  # the encoding that it names is no longer the text's
            _check_xml(path, source)
            _parse_xml(source, graph, base)
        else:
            _TurtleParser(_TurtleSink(graph, _Room(path, source)), baseURI=base, turtle=True).loadBuf(source)
    except InputError:
        raise
    except Exception as error:  # rdflib's parsers raise anything from AssertionError to IndexError
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise InputError(f"{path}: not valid {'RDF/XML' if is_xml else 'Turtle'} ({cause})") from error
    return graph


def _read(path: Path) -> str:
    text = io.StringIO()
    for number, line in read_lines(path):
        text.write(line if number == 1 else f"\n{line}")
        if text.tell() > _MAX_CHARACTERS:
            raise InputError(f"{path}: longer than {_MAX_CHARACTERS:,} characters")
    return text.getvalue()


def _parse_xml(text: str, graph: rdflib.Graph, base: str) -> None:
    source, handler = create_input_source(data=text, publicID=base), _XmlHandler(graph)
    parser = create_parser(source, graph)
    handler.setDocumentLocator(source)  # type: ignore[arg-type]
    parser.setContentHandler(handler)  # type: ignore[arg-type]
    parser.parse(source)


def _check_xml(path: Path, data: str) -> None:
    """rdflib would drop an external entity without a word, and expand the others without limit."""
    parser, room = expat.ParserCreate(namespace_separator=" "), _Room(path, data)
    bases = [0]  # how long the base address can be within each open element

    def refuse(cause: str) -> Any:
        raise InputError(f"{path}, line {parser.CurrentLineNumber}: {cause}")

    def descend(name: str, attributes: dict[str, str]) -> None:
        if (len(bases), name) == (1, f"{rdflib.OWL} Ontology"):
            refuse("this is OWL/XML; save the ontology as RDF/XML or Turtle")
        if len(bases) > _MAX_DEPTH:
            refuse(f"elements are nested over {_MAX_DEPTH} deep")
        bases.append(bases[-1] + len(attributes.get(_XML_BASE, "")))
        room.spend(bases[-1] + len(name) + sum(map(len, [*attributes, *attributes.values()])))

    parser.StartElementHandler, parser.EndElementHandler = descend, lambda _: bases.pop()
    parser.CharacterDataHandler = lambda text: room.spend(len(text))
    parser.ExternalEntityRefHandler = lambda *entity: refuse(f"the external entity {entity[2]!r} is never read")
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(f"{path}: not valid XML ({error})") from error
