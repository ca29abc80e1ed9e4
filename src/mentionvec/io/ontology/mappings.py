"""The pairs of a mapping: a table, SSSOM, or an alignment in the OAEI's format."""

from itertools import takewhile
from pathlib import Path
from xml.etree import ElementTree

import yaml

from mentionvec.core.errors import InputError
from mentionvec.io.files import open_binary, read_head
from mentionvec.io.headers import plain_header
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.tables import read_cells, read_rows
from mentionvec.io.text import read_lines
from mentionvec.io.tsv import as_typed

Entry = tuple[tuple[str, ...], tuple[str, ...]]  # what each of two terms is called, any id first
_RESOURCE = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}resource"
_HEADERS = (("left", "right"), ("subject", "object"), ("source", "target"))
_SAME = ("exactMatch", "closeMatch", "equivalentClass", "equivalentProperty", "sameAs")


def read_mapping(path: Path) -> list[Entry]:
    """Only those that say that two terms mean the same. A term that has no match is paired with empty names."""
    return _alignment(path) if read_head(path).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") else _table(path)


def _alignment(path: Path) -> list[Entry]:
    try:
        with open_binary(path) as file:
            cells = ElementTree.parse(file).findall(".//{*}Cell")
    except ElementTree.ParseError as error:
        raise InputError(f"{path}: not valid XML ({error})") from error

    def names(cell: ElementTree.Element, tag: str) -> tuple[str, ...]:
        return tuple(entity.get(_RESOURCE, "") for entity in cell.iterfind(f"{{*}}{tag}"))

    equal = (cell for cell in cells if cell.findtext("{*}relation", "=").strip() == "=")
    return [(names(cell, "entity1"), names(cell, "entity2")) for cell in equal]


def _table(path: Path) -> list[Entry]:
    prefixes = _prefixes(path)
    written = (cells for _, cells in read_rows(path)) if prefixes else (row.cells for row in read_cells(path))
    rows = [list(map(as_typed, cells)) for cells in written]
    for place, cells in enumerate(rows):  # a title or SSSOM's metadata may stand above the header
        header = list(map(plain_header, cells))
        for roles in _HEADERS:
            if all({role, f"{role} id", f"{role} label"}.intersection(header) for role in roles):
                records = [dict(zip(header, cells, strict=False)) for cells in rows[place + 1 :]]
                return [
                    (_names(own, roles[0], prefixes), _names(own, roles[1], prefixes))
                    for own in records
                    if _is_same(own)
                ]
    if max(map(len, rows), default=0) != 2:
        raise InputError(f"{path}: expected two columns of terms or ids, or the columns `left` and `right`")
    return [(tuple(cells[:1]), tuple(cells[1:])) for cells in rows]


def _is_same(record: dict[str, str]) -> bool:
    return record.get("predicate id", _SAME[0]).endswith(_SAME) and not record.get("predicate modifier")


def _names(record: dict[str, str], role: str, prefixes: dict[str, str]) -> tuple[str, ...]:
    name = record.get(f"{role} id", "")
    prefix, _, local = name.partition(":")
    iri = prefixes[prefix] + local if prefix in prefixes else ""
    return iri, name, record.get(role, ""), record.get(f"{role} label", "")


def _prefixes(path: Path) -> dict[str, str]:
    """SSSOM's, which it declares in comments."""
    lines = () if is_spreadsheet(path) else (line for _, line in read_lines(path))
    comments = "\n".join(line[1:] for line in takewhile(lambda line: line.startswith("#"), lines))
    try:
        return dict(yaml.safe_load(comments)["curie_map"]) if "curie_map" in comments else {}
    except (yaml.YAMLError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: the `curie_map` in its comments can't be read ({error})") from error
