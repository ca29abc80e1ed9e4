"""The one reader of users' tables: spreadsheets, DataFrames, or text with tabs, semicolons, commas or bars."""

import csv
import math
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NoReturn
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.io.spreadsheets import cells_of_frame, is_spreadsheet, read_sheet
from mentionvec.io.text import read_lines
from mentionvec.io.tsv import as_typed

NOT_ROWS = ("# ", "sep=", "```")
_SAMPLE_ROWS = 200  # by which a table's layout is told
_MAX_CELL_LINES = 50
_INDEX_HEADER = re.compile(r"|Unnamed: \d+")
_Numbered = Iterable[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: list[str]
    separator: str = ""  # none in a spreadsheet

    def reject(self, expected: str) -> NoReturn:
        raise InputError(
            f"{self.path}, line {self.line}: expected {expected}, but found {', '.join(self.cells)[:60]!r}"
        )

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def parse_number(text: str) -> float | None:
    """With a decimal point or a decimal comma. None for anything but a finite number."""
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in text else None


def read_rows(path: Path, *, may_be_empty: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of a spreadsheet or a tab-separated file, as they stand, without blank ones."""
    rows = read_sheet(path) if is_spreadsheet(path) else ((n, _split_at_tabs(line)) for n, line in read_lines(path))
    for number, cells in rows:
        if any(cells):
            may_be_empty = True
            yield number, cells
    if not may_be_empty:
        raise InputError(f"{path}: the file is empty")


def read_cells(path: Path) -> list[Row]:
    return list(stream_cells(path))


def stream_cells(path: Path) -> Iterator[Row]:
    """A table's rows, without blank ones and comments, and without empty or index columns on the left."""
    sheet = read_sheet(path) if is_spreadsheet(path) else None
    if sheet and len(sheet[0][1]) > 1:
        return _tidied(path, (row for row in sheet if not row[1][0].startswith(NOT_ROWS)), "")
    numbered = read_lines(path) if sheet is None else ((n, cell) for n, (cell,) in sheet)  # perhaps pasted CSV
    lines = ((number, normalize("NFC", line)) for number, line in numbered if not line.startswith(NOT_ROWS))
    sample = list(islice(lines, _SAMPLE_ROWS))
    separator = _separator([line for _, line in sample if line.strip()])
    return _tidied(path, _split(path, chain(sample, lines), separator), separator)


def rows_of_frame(frame: Any) -> list[Row]:
    rows = enumerate(cells_of_frame(frame))
    return [Row(Path("the DataFrame"), number, [str(cell).strip() for cell in cells]) for number, cells in rows]


def _separator(lines: list[str]) -> str:
    """The mark that cuts the most lines into equally many cells. The first line breaks a tie, and then this order."""
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"

    def regularity(mark: str) -> tuple[int, bool]:
        widths = [re.sub(r'"[^"]*"', "", line).count(mark) for line in lines]
        return max(Counter(filter(None, widths)).values(), default=0), widths[0] > 0

    best = max(";,|", key=regularity)
    return best if 2 * sum(best in line for line in lines) >= len(lines) else ","


def _split(path: Path, lines: Iterator[tuple[int, str]], separator: str) -> _Numbered:
    """A quoted cell may run over a few lines. One that never closes is refused, rather than swallow the rows below."""
    opens = re.compile(rf'(?:^|[{separator}]) ?"(?:[^"]|"")*+$')
    for number, line in _with_whole_cells(lines, opens) if separator == "\t" else lines:
        if separator != "\t" and line.count('"') % 2 and opens.search(line):
            for _, more in islice(lines, _MAX_CELL_LINES):
                if not (line := f"{line} {more}").count('"') % 2:
                    break
            else:
                raise InputError(f"{path}, line {number}: a quote is not closed")
        if separator == "\t":
            yield number, _split_at_tabs(line)
        elif separator != "|" or line.strip("|:- "):  # a table in Markdown has a rule under its header
            try:
                yield (
                    number,
                    [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), ())],
                )
            except csv.Error as error:
                raise InputError(f"{path}, line {number}: not a row of a table ({error})") from error


def _with_whole_cells(lines: Iterator[tuple[int, str]], opens: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Between tabs a stray quote is usual, so lines are joined only if they close it and make one row like the last."""
    ahead, tabs = deque[tuple[int, str]](), 0
    while numbered := (ahead.popleft() if ahead else next(lines, None)):
        number, line = numbered
        if line.count('"') % 2 and opens.search(line):
            ahead.extend(islice(lines, _MAX_CELL_LINES - len(ahead)))
            count = next((place for place, (_, more) in enumerate(ahead, 1) if more.count('"') % 2), 0)
            joined = " ".join([line, *(more for _, more in islice(ahead, count))])
            if joined.count("\t") == tabs:
                line, ahead = joined, deque(islice(ahead, count, None))
        tabs = line.count("\t") or tabs
        yield number, line


def _split_at_tabs(line: str) -> list[str]:
    return [_unquote(cell) for cell in normalize("NFC", line).split("\t")]


def _unquote(cell: str) -> str:
    """Spreadsheets put quotes around a cell that holds commas or quotes, and double those within."""
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    return cell[1:-1].replace('""', '"').strip() if quoted else cell


def _tidied(path: Path, numbered: _Numbered, separator: str) -> Iterator[Row]:
    rows = ((number, cells) for number, cells in numbered if any(cells))
    if not (sample := list(islice(rows, _SAMPLE_ROWS))):
        raise InputError(f"{path}: the file is empty")
    margin = _margin([cells for _, cells in sample])
    names = sample[0][1][margin:]
    if names == list(map(str, range(len(names)))) and len(sample) > 1:  # pandas' names for columns that have none
        del sample[0]
    for number, cells in chain(sample, rows):
        cells = [as_typed(cell) for cell in cells[margin:]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(path, number, cells, separator)


def _margin(rows: list[list[str]]) -> int:
    """The columns on the left that are empty, or that hold row numbers under no name."""
    margin = 0
    while True:
        top, *below = (cells[margin] if margin < len(cells) else "" for cells in rows)
        is_index = _INDEX_HEADER.fullmatch(top) and below and all(map(str.isdecimal, below)) and rows[0][margin + 1 :]
        if (top or any(below)) and not is_index:
            return margin
        margin += 1
