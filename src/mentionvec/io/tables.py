"""Users' tables: spreadsheets, or text with tabs, semicolons or commas, whose columns a header may name."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.io.spreadsheets import is_spreadsheet, read_sheet
from mentionvec.io.text import read_lines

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


def read_rows(path: Path, *, may_be_empty: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of a spreadsheet or a tab-separated file, without blank ones. The text is streamed."""
    rows = read_sheet(path) if is_spreadsheet(path) else _split_at_tabs(path)
    for number, cells in rows:
        if any(cells):
            may_be_empty = True
            yield number, cells
    if not may_be_empty:
        raise InputError(f"{path}: the file is empty")


def _split_at_tabs(path: Path) -> Iterator[tuple[int, list[str]]]:
    return ((n, [*map(_unquote, normalize("NFC", line).split("\t"))]) for n, line in read_lines(path))


def _unquote(cell: str) -> str:
    """Spreadsheets put quotes around a cell that holds commas or quotes, and double those within."""
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    return cell[1:-1].replace('""', '"').strip() if quoted else cell


def read_cells(path: Path) -> list[Row]:
    """A table's rows that are neither blank nor a `# comment`, without empty cells at their ends."""
    sheet = read_sheet(path) if is_spreadsheet(path) else None
    if sheet and len(sheet[0][1]) > 1:
        rows = [Row(path, number, cells) for number, cells in sheet if not cells[0].startswith(NOT_ROWS)]
    else:  # a sheet of one column may hold pasted CSV
        rows = _split(path, read_lines(path) if sheet is None else ((number, cell) for number, (cell,) in sheet))
    for row in rows:
        while row.cells and not row.cells[-1]:
            row.cells.pop()
    if not (rows := [row for row in rows if row.cells]):
        raise InputError(f"{path}: the file is empty")
    return rows


def _split(path: Path, numbered: Iterable[tuple[int, str]]) -> list[Row]:
    lines = {n: normalize("NFC", line) for n, line in numbered if line.strip() and not line.startswith(NOT_ROWS)}
    delimiter = next((mark for mark in "\t;" if 2 * sum(mark in line for line in lines.values()) >= len(lines)), ",")
    rows = []
    for number, line in lines.items():  # line by line, so that a stray quote can't swallow the rows below
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"{path}, line {number}: not a row of a table ({error})") from error
        rows.append(Row(path, number, [cell.strip() for cell in cells]))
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
    """The rows of a table without a header, which must have just these columns, in this order."""
    return [_cut(row, range(len(names)), len(names), names) for row in rows]


def _cut(row: Row, columns: Sequence[int], width: int, names: Sequence[str]) -> Row:
    if not max(columns) < len(row.cells) <= width or not all(row.cells[column] for column in columns):
        row.reject(f"the columns {', '.join(names)}")
    return Row(row.path, row.line, [row.cells[column] for column in columns])
