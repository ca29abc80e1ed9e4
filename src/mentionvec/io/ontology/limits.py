"""Refusing a file that would crash a parser, or stand for far more than its size."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any
from xml.parsers import expat

from rdflib import RDF, BNode, Graph

from mentionvec.core.errors import InputError

_MAX_EXPANSION = 50  # times the file's size, by entities, prefixes and base addresses
_MAX_DEPTH = 200
_XML_BASE = "http://www.w3.org/XML/1998/namespace base"
_NOT_CODE = r'"(?:[^"\\]|\\.)*+"|<[^<>\s]*+>|#.*'  # strings, IRIs and comments
_TURTLE_STRING = r"""\"\"\"(?:[^"\\]|\\.|"(?!""))*+\"\"\"|'''(?:[^'\\]|\\.|'(?!''))*+'''|'(?:[^'\\\n]|\\.)*+'|\\."""
_BRACKETS = re.compile(rf"(?P<open><<|[(\[{{])|(?P<close>>>|[)\]}}])|{_TURTLE_STRING}|{_NOT_CODE}")
# In Manchester syntax these words nest what follows, up to the next operand or section.
_MANCHESTER = re.compile(
    r"(?P<open>[(\[{]|\bAnnotations:(?=\s*+Annotations:))|(?P<close>[)\]}])|(?P<prefix>\b(?:not|some|only|min|max|exactly)\b)"
    rf"|(?P<end>\b(?:and|or)\b|,|\w:\s)|{_NOT_CODE}"
)


class ExpansionBudget:
    """Counts down the characters that a file may stand for. Even the smallest file has a megabyte."""

    def __init__(self, path: Path, source: str) -> None:
        self._path = path
        self._left = max(_MAX_EXPANSION * len(source), 1_000_000)

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise InputError(f"{self._path}: its entities or prefixes expand to over {_MAX_EXPANSION} times its size")


def check_brackets(path: Path, text: str, *, is_manchester: bool = False) -> None:
    starts = [0]  # the depth just inside each open bracket
    depth = 0
    for token in (_MANCHESTER if is_manchester else _BRACKETS).finditer(text):
        if token.lastgroup in ("open", "prefix"):
            depth += 1
        if token.lastgroup == "open":
            starts.append(depth)
        elif token.lastgroup == "close" and len(starts) > 1:
            depth = starts.pop() - 1
        elif token.lastgroup == "end":
            depth = starts[-1]
        if depth > _MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(f"{path}, line {line}: expressions are nested over {_MAX_DEPTH} deep")


def check_blank_nodes(path: Path, graph: Graph) -> None:
    """Labelled blank nodes nest without any bracket. The further items of a list are no deeper than its first."""
    parts: dict[Any, dict[Any, bool]] = {}
    for subject, predicate, value in graph:
        if isinstance(subject, BNode) and isinstance(value, BNode):
            parts.setdefault(subject, {})[value] = predicate != RDF.rest
    depths: dict[Any, int] = {}
    try:
        for node in TopologicalSorter(parts).static_order():
            depths[node] = max((depths[part] + step for part, step in parts.get(node, {}).items()), default=0)
    except CycleError:
        return  # as among unnamed individuals. OWL's parser leaves out an expression that contains itself
    if max(depths.values(), default=0) > 2 * _MAX_DEPTH:  # a list adds a node to each level
        raise InputError(f"{path}: expressions are nested over {_MAX_DEPTH} deep")


def check_xml(path: Path, data: str) -> None:
    """Refuse external entities, and bound what the others expand to, before the RDF parser sees them."""
    parser = expat.ParserCreate(namespace_separator=" ")
    budget = ExpansionBudget(path, data)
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
