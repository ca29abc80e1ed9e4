"""Which of a table's columns holds what, by its header or by the user's choice."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from mentionvec.core.errors import InputError, require_choice
from mentionvec.io.headers import Headers, candidates_of, distinct_headers, only, plain_header
from mentionvec.io.tables import Row, parse_number

log = logging.getLogger(__name__)
_HEADER_WITHIN = 10  # rows; those above it are a title
_MISSING = re.compile(r"(?i)#?n/?a|nan|null|[-.?]")
_THOUSANDS = re.compile(r"[-−]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Columns:
    """A table, with the column of each role."""

    header: list[str]
    places: dict[str, int]
    required: Sequence[str]
    body: Iterable[Row]
    skips_gaps: bool = True  # or else a row without a required cell is refused

    def rows(self) -> Iterator[Row]:
        """The rows, cut to the roles' columns. Those that lack a required cell are skipped and counted."""
        for row in self._whole():
            yield Row(row.path, row.line, [row.cell(column) for column in self.places.values()], row.separator)

    def records(self) -> Iterator[tuple[dict[str, str], dict[str, str]]]:
        """Each row's cells by role, and the cells of all its other columns and of the optional roles by header."""
        taken = {self.places[role] for role in self.required}
        rows = list(self._whole())
        names = distinct_headers(self.header)
        filled = {place for place, name in enumerate(self.header) if name or any(row.cell(place) for row in rows)}
        others = {place: names[place] for place in sorted(filled - taken)}
        for row in rows:
            by_role = {role: row.cell(column) for role, column in self.places.items()}
            yield by_role, {header: row.cell(column) for column, header in others.items()}

    def _whole(self) -> Iterator[Row]:
        gaps = 0
        first = None
        count = 0
        for row in self.body:
            needed = [row.cell(self.places[role]) for role in self.required]
            is_whole = all(needed)
            row.refuse_dates(needed)
            if len(row.cells) > len(self.header) or not (is_whole or self.skips_gaps):
                row.reject(f"the columns {', '.join(self.header)}")
            if not is_whole:
                gaps = gaps + 1
                first = first or row
            elif row.cells != self.header:  # joined files repeat it
                count += 1
                yield row
        if first and not count:
            first.reject(f"the columns {', '.join(self.required)}")
        if first:
            lacking = " or ".join(self.required)
            log.warning("%s: skipped %d rows with no %s, from line %d on", first.path, gaps, lacking, first.line)


def find_columns(
    rows: Iterable[Row],
    required: Mapping[str, Headers],
    optional: Mapping[str, Headers] = {},
    chosen: Mapping[str, str] = {},
    *,
    quiet: bool = False,
) -> Columns | None:
    """The table under a header that names the required roles, or None. `chosen` gives roles their headers outright.

    With `quiet`, it is only asked whether there is such a header: nothing is logged, and nothing is ambiguous.
    """
    rest = iter(rows)
    roles = {**required, **optional}
    top = list(islice(rest, _HEADER_WITHIN + 1))
    named = {role: name for role, name in chosen.items() if role in roles}
    for place, header in enumerate(top[:_HEADER_WITHIN]):
        if place and len(required) == 1 and not _is_title(top[place - 1], header):
            continue
        matches = candidates_of(header, roles, named)
        if all(matches[role] for role in (*required, *named)):
            if len(top) == place + 1:
                raise InputError(f"{header.path}: the table has a header, but no rows")
            places = {
                role: found[0] if quiet else only(header, role, found) for role, found in matches.items() if found
            }
            used = ", ".join(f"{role} from {header.cells[at]!r}" for role, at in places.items())
            log.log(logging.DEBUG if quiet else logging.INFO, "%s: %s", header.path, used)
            return Columns(header.cells, places, list(required), chain(top[place + 1 :], rest))
    if named:
        top[0].reject(f"a header with the columns {', '.join(({r: r for r in required} | named).values())}")
    return None


def required_columns(rows: Sequence[Row], *names: str) -> list[Row]:
    """The rows of a publisher's table, cut to the columns with just these headers."""
    table = find_columns(rows, {name: re.escape(plain_header(name)) for name in names})
    return list(table.rows()) if table else rows[0].reject(f"a header with the columns {', '.join(names)}")


def plain_columns(rows: Iterable[Row], *roles: str) -> Columns:
    """A table without a header, which must have just these columns, in this order."""
    return Columns(list(roles), {role: place for place, role in enumerate(roles)}, roles, rows, skips_gaps=False)


def without_missing(rows: Iterable[Row], columns: Sequence[int]) -> Iterator[Row]:
    """With a blank for NA and the like, in these columns of numbers."""
    for row in rows:
        cells = ["" if at in columns and _MISSING.fullmatch(cell) else cell for at, cell in enumerate(row.cells)]
        yield replace(row, cells=cells)


def numbers(rows: Sequence[Row], columns: Sequence[int], decimal: str | None = None) -> list[list[float]]:
    """These columns' values. Whether 4,366 has a decimal comma is settled by `decimal`, or else by the other values."""
    require_choice("decimal mark", decimal or ".", (".", ","))
    cells = [(row, row.cell(column)) for row in rows for column in columns]
    both = next((text for _, text in cells if "," in text and "." in text), "")
    decimal = decimal or (max(".,", key=both.rfind) if both else None)
    doubtful = next((row for row, text in cells if _THOUSANDS.fullmatch(text)), None)
    if doubtful and not decimal and not any("," in text and not _THOUSANDS.fullmatch(text) for _, text in cells):
        doubtful.reject(
            "numbers that can be read in only one way; give --decimal , or --decimal . to say what the comma is"
        )

    def value(row: Row, column: int) -> float:
        text = row.cell(column)
        if decimal and "," in text:
            thousands_mark = "," if decimal == "." else "."
            text = text.replace(thousands_mark, "")
        number = parse_number(text)
        if number is None:
            row.reject(f"a number in column {column + 1}")
        return number

    return [[value(row, column) for column in columns] for row in rows]


def _is_title(row: Row, below: Row) -> bool:
    """Whether a row is a title, and no data: a row of data is as wide as the next."""
    return len(list(filter(None, row.cells))) < max(len(below.cells), 2) or len(row.cells) > len(below.cells)
