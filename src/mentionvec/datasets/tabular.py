"""Small tables with tabs, semicolons or commas between their cells, whose columns a header may name."""

import csv
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from mentionvec.errors import InputError
from mentionvec.files import read_lines

WORD_COLUMN = "words?|terms?|nouns?|concepts?"
NOT_ROWS = ("# ", "sep=", "```")
_HEADER_WITHIN = 10  # rows; those above it are a title
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: list[str]

    def reject(self, expected: str) -> NoReturn:
        raise InputError(
            f"{self.path}, line {self.line}: expected {expected}, but found {', '.join(self.cells)[:60]!r}"
        )

    def number(self, column: int) -> float:
        text = self.cells[column] if column < len(self.cells) else ""
        if _THOUSANDS.fullmatch(text):
            self.reject(f"a decimal point, since {text} can be read in two ways")
        if (value := parse_number(text)) is None:
            self.reject(f"a number in column {column + 1}")
        return value


def parse_number(text: str) -> float | None:
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def read_cells(path: Path) -> list[Row]:
    """The rows that are neither blank nor a `# comment`, without empty cells at their ends."""
    lines = ["" if line.startswith(NOT_ROWS) else unicodedata.normalize("NFC", line) for _, line in read_lines(path)]
    filled = sum(map(bool, map(str.strip, lines)))
    delimiter = next((mark for mark in "\t;" if 2 * sum(mark in line for line in lines) >= filled), ",")
    rows = []
    for number, line in enumerate(lines, 1):  # line by line, so that a stray quote can't swallow the rows below
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
        except csv.Error as error:
            raise InputError(f"{path}, line {number}: not a row of a table ({error})") from error
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(path, number, cells))
    if not rows:
        raise InputError(f"{path}: the file is empty")
    return rows


def named_columns(rows: Sequence[Row], names: Mapping[str, str]) -> list[Row] | None:
    """The rows below a header, cut to the columns that match the patterns in `names`; None without such a header."""
    for place, header in enumerate(rows[:_HEADER_WITHIN]):
        matches = [
            [column for column, cell in enumerate(header.cells) if re.fullmatch(pattern, cell, re.IGNORECASE)]
            for pattern in names.values()
        ]
        if all(matches):
            body = [row for row in rows[place + 1 :] if row.cells != header.cells]
            if not body:
                raise InputError(f"{header.path}: the table has a header, but no rows")
            return [_cut(row, [columns[0] for columns in matches], len(header.cells), list(names)) for row in body]
    return None


def required_columns(rows: Sequence[Row], *names: str) -> list[Row]:
    return named_columns(rows, {name: re.escape(name) for name in names}) or rows[0].reject(
        f"a header with the columns {', '.join(names)}"
    )


def plain_columns(rows: Sequence[Row], *names: str) -> list[Row]:
    """Without a header, a table has just these columns, in this order."""
    return [_cut(row, range(len(names)), len(names), names) for row in rows]


def _cut(row: Row, columns: Sequence[int], width: int, names: Sequence[str]) -> Row:
    if not max(columns) < len(row.cells) <= width or not all(row.cells[column] for column in columns):
        row.reject(f"the columns {', '.join(names)}")
    return Row(row.path, row.line, [row.cells[column] for column in columns])
