"""A table as TSV, in which a spreadsheet takes every figure for a number."""

import re

from mentionvec.io.tsv import tsv_line
from mentionvec.suite.report.document import ABSENT, DOUBTFUL, Score, Table

_SIGNED = re.compile(r"\+[\d.]+")
_DOUBTED = re.compile(rf"[+-]?[\d.]+{re.escape(DOUBTFUL)}")
_RANGE = re.compile(r"(-?[\d.]+) to (-?[\d.]+)")


def table_to_tsv(table: Table) -> str:
    """Its own columns come first, and then those of its marks and details."""
    columns = list(zip(table.header, zip(*table.rows, strict=True), strict=False))
    plain = [(title, [getattr(cell, "text", str(cell)) for cell in cells]) for title, cells in columns]
    for kind in ("mark", *table.kinds_of_detail):
        for title, cells in columns:
            details = [{"mark": c.mark, **c.details}.get(kind, "") if isinstance(c, Score) else "" for c in cells]
            plain += _detail_columns(f"{title}, {kind}", details)
    plain = [column for title, cells in plain for column in _with_doubts_apart(title, cells)]
    return "".join(map(tsv_line, zip(*([title, *map(_as_number, cells)] for title, cells in plain), strict=True)))


def _detail_columns(title: str, details: list[str]) -> list[tuple[str, list[str]]]:
    ranges = list(map(_RANGE.fullmatch, details))
    if any(ranges):
        return [(f"{title}, {end}", [r[at] if r else "" for r in ranges]) for at, end in ((1, "low"), (2, "high"))]
    return [(title, details)] if any(details) else []


def _with_doubts_apart(title: str, cells: list[str]) -> list[tuple[str, list[str]]]:
    marks = [DOUBTFUL if _DOUBTED.fullmatch(cell) else "" for cell in cells]
    figures = [cell.removesuffix(mark) for cell, mark in zip(cells, marks, strict=True)]
    return [(title, figures), *_detail_columns(f"{title}, doubtful", marks)]


def _as_number(text: str) -> str:
    if text == ABSENT:
        return ""
    return text[1:] if _SIGNED.fullmatch(text) else text
