"""The one reader of users' tables: spreadsheets, DataFrames, or text with tabs, semicolons, commas or bars."""

import csv
import math
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import Any, NoReturn
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.io.spreadsheets import cells_of_frame, is_spreadsheet, read_sheet
from mentionvec.io.text import MAX_LINE, read_lines
from mentionvec.io.totals import MOST_SUMMARY_ROWS, is_summary_label, log_row, summarises
from mentionvec.io.tsv import as_typed

COMMENT = re.compile(r"# (?!of )|sep=|```")  # "# of" is short for "number of"
_SAMPLE_ROWS = 200  # by which a table's layout is detected
_MAX_LINES = {False: 50, True: 20_000}  # of a cell, by whether it may be long
_QUOTED_CELL = re.compile(r'(?<![^\n\t;,|])"(?:[^"]|"")*+(?:"|\Z)')
_INDEX_HEADER = re.compile(r"|Unnamed: \d+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d( [\d:.]+)?|\d\d:\d\d:\d\d")
_GROUPED = re.compile(r"[-−+]?\d{1,3}([,.])\d{3}(\1\d{3})*(?!\1)[,.]\d+")
_AROUND_AMOUNT = re.compile(r"[\s$€£¥%]|,(?=\d{3}(,\d{3})*$)")
_Numbered = Iterable[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: list[str]
    separator: str = ""  # none in a spreadsheet
    margin: Sequence[str] = ()  # the empty or index cells on its left

    def reject(self, expected: str) -> NoReturn:
        raise InputError(
            f"{self.path}, line {self.line}: expected {expected}, but found {', '.join(self.cells)[:60]!r}"
        )

    def refuse_dates(self, cells: Iterable[str]) -> None:
        """A spreadsheet makes a date of a word such as MARCH1, and the word is then lost."""
        for cell in cells if not self.separator else ():
            if _DATE.fullmatch(cell):
                raise InputError(
                    f"{self.path}, row {self.line}: the spreadsheet has made the date or time {cell} of a cell; "
                    "format it as text"
                )

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def parse_number(text: str) -> float | None:
    """With a decimal point or a decimal comma. None for anything but a finite number."""
    grouped = _GROUPED.fullmatch(text)  # such as 1,200.5
    if grouped:
        text = text.replace(grouped[1], "")
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in text else None


def read_rows(path: Path, *, may_be_empty: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of a spreadsheet or a tab-separated file, as they stand, without blank ones."""
    rows = read_sheet(path) if is_spreadsheet(path) else ((n, _split_at_tabs(line)) for n, line in read_lines(path))
    is_empty = True
    for number, cells in rows:
        if any(cells):
            is_empty = False
            yield number, cells
    if is_empty and not may_be_empty:
        raise InputError(f"{path}: the file is empty")


def read_cells(path: Path) -> list[Row]:
    return _without_totals(list(stream_cells(path)))


def stream_cells(path: Path, *, long_cells: bool = False) -> Iterator[Row]:
    """A table's rows, without blank ones and comments, and without empty or index columns on the left.

    Below the first row, a line that starts like a comment is a row too, unless it lacks the others' separator.
    With `long_cells`, a quoted cell may be a whole document.
    """
    sheet = read_sheet(path) if is_spreadsheet(path) else None
    if sheet and len(sheet[0][1]) > 1:
        body = dropwhile(lambda row: COMMENT.match(row[1][0]), sheet)
        return _tidied(path, (row for row in body if any(row[1][1:]) or not COMMENT.match(row[1][0])), "")
    numbered = read_lines(path) if sheet is None else ((n, cell) for n, (cell,) in sheet)  # perhaps pasted CSV
    normalised = ((number, normalize("NFC", line)) for number, line in numbered)
    lines = dropwhile(lambda line: COMMENT.match(line[1]) or not line[1].strip(), normalised)
    sample = list(islice(lines, _SAMPLE_ROWS))
    opening = "\n".join(line for _, line in sample if line.strip() and not COMMENT.match(line))
    if long_cells:
        csv.field_size_limit(MAX_LINE)
        opening = _QUOTED_CELL.sub("", opening)
    separator = _separator(opening.split("\n"))
    rows = ((number, line) for number, line in chain(sample, lines) if separator in line or not COMMENT.match(line))
    return _tidied(path, _split(path, rows, separator, _MAX_LINES[long_cells]), separator)


def rows_of_frame(frame: Any) -> list[Row]:
    rows = enumerate(cells_of_frame(frame))
    path = Path("the DataFrame")
    return _without_totals([Row(path, number, [str(cell).strip() for cell in cells]) for number, cells in rows])


def _without_totals(rows: list[Row]) -> list[Row]:
    """A last row of sums or means is no data."""
    body = list(rows)
    labelled: list[Row] = []
    while body and len(labelled) < MOST_SUMMARY_ROWS and is_summary_label(_label_of(body[-1])):
        labelled.insert(0, body.pop())
    for row in labelled:
        is_total = _is_total(row, body)
        if any(map(_amount, row.cells)):
            log_row(f"{row.path}, line {row.line}", _label_of(row), is_skipped=is_total)
        if not is_total:
            body.append(row)
    return body


def _label_of(row: Row) -> str:
    return next(filter(None, row.cells), "")


def _is_total(row: Row, above: Sequence[Row]) -> bool:
    """Most of its numbers must fit, since a column of shares or prices may have no sum."""
    fits = []
    for column, value in enumerate(map(_amount, row.cells)):
        if value:
            values = [amount for other in above if (amount := _amount(other.cell(column))) is not None]
            fits.append(summarises(_label_of(row), value, values))
    return any(fits) and 2 * sum(fits) >= len(fits)


def _amount(cell: str) -> float | None:
    """Such as "$1,200" or "12 %"."""
    return parse_number(_AROUND_AMOUNT.sub("", cell))


def _separator(lines: list[str]) -> str:
    """The mark that cuts the most lines into equally many cells. The first line breaks a tie, and then this order."""
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"

    def regularity(mark: str) -> tuple[int, bool]:
        widths = [re.sub(r'"[^"]*"', "", line).count(mark) for line in lines]
        return max(Counter(filter(None, widths)).values(), default=0), widths[0] > 0

    best = max(";,|", key=regularity)
    return best if 2 * sum(best in line for line in lines) >= len(lines) else ","


def _split(path: Path, lines: Iterator[tuple[int, str]], separator: str, most_lines: int) -> _Numbered:
    """A quoted cell may run over a few lines. One that never closes is refused, rather than swallow the rows below."""
    ahead = deque(islice(lines, most_lines + 1))
    width = 0
    while ahead:
        number, line = ahead[0]
        if separator == "\t":
            cells, used = _next_tabbed_row(path, ahead, width)
        else:
            cells, used = _next_row(path, ahead, separator)
        if used > len(ahead):
            raise InputError(f"{path}, line {number}: a quote is not closed")
        if len(cells) > 1:
            width = len(cells)
        if separator != "|" or line.strip("|:- "):  # a table in Markdown has a rule under its header
            yield number, cells
        for _ in range(used):
            ahead.popleft()
        ahead.extend(islice(lines, used))


def _next_row(path: Path, lines: Sequence[tuple[int, str]], separator: str) -> tuple[list[str], int]:
    """The first row's cells, and how many lines it takes. That is one more than there are if a quote stays open."""
    spaced = (f"{line} " for _, line in lines)
    reader = csv.reader(chain(spaced, [""]), delimiter=separator, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], reader.line_num
    except csv.Error as error:
        raise InputError(f"{path}, line {lines[0][0]}: not a row of a table ({error})") from error


def _next_tabbed_row(path: Path, lines: Sequence[tuple[int, str]], width: int) -> tuple[list[str], int]:
    """Between tabs a stray quote is usual, so lines are joined only if they close it and make a row of this width."""
    _, line = lines[0]
    if line.count('"') % 2:
        with suppress(InputError):
            cells, used = _next_row(path, lines, "\t")
            swallows_cells = any("\t" in cell for cell in cells)
            if 1 < used <= len(lines) and len(cells) == width and not swallows_cells:
                return cells, used
    return _split_at_tabs(line), 1


def _split_at_tabs(line: str) -> list[str]:
    return [_unquote(cell) for cell in normalize("NFC", line).split("\t")]


def _unquote(cell: str) -> str:
    """Spreadsheets put quotes around a cell that holds commas or quotes, and double those within."""
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    return cell[1:-1].replace('""', '"').strip() if quoted else cell


def _tidied(path: Path, numbered: _Numbered, separator: str) -> Iterator[Row]:
    rows = ((number, cells) for number, cells in numbered if any(cells))
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        raise InputError(f"{path}: the file is empty")
    margin = _margin([cells for _, cells in sample])
    names = sample[0][1][margin:]
    if names == list(map(str, range(len(names)))) and len(sample) > 1:  # pandas' names for columns that have none
        del sample[0]
    for number, whole in chain(sample, rows):
        cells = [as_typed(cell) for cell in whole[margin:]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(path, number, cells, separator, tuple(whole[:margin]))


def _margin(rows: list[list[str]]) -> int:
    """The columns on the left that are empty, or that hold row numbers under no name."""
    margin = 0
    while True:
        top, *below = (cells[margin] if margin < len(cells) else "" for cells in rows)
        is_empty = not (top or any(below))
        is_numbered = bool(below) and all(map(str.isdecimal, below))
        is_index = is_numbered and _INDEX_HEADER.fullmatch(top) and len(rows[0]) > margin + 1
        if not (is_empty or is_index):
            return margin
        margin += 1
