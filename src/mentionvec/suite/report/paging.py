"""A table cut into parts that each fit a printed page at a readable size. Widths are in average characters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap

from mentionvec.suite.report.document import Cell, Table
from mentionvec.suite.report.latex_text import width_of

LINE = 72  # the text of LaTeX's `article` on A4, in its small size
GAP = 2  # between two columns
_PAGE = 46  # lines
_FEWEST_ROWS = 3
_NARROWEST = 11  # of a column that wraps


@dataclass(frozen=True)
class Column:
    place: int  # in the table
    width: int
    is_text: bool


@dataclass(frozen=True)
class Part:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]


def parts_of(table: Table, first_caption: int) -> Iterator[Part]:
    """Each repeats the columns that name a row. `first_caption` is the length of the first one's caption."""
    room = _PAGE - first_caption // (LINE - 10)
    for columns in _groups_of_columns(table):
        header = _height(table.header, columns)
        rows: list[Sequence[Cell]] = []
        for row in table.rows:
            if len(rows) >= _FEWEST_ROWS and header + sum(_height(other, columns) for other in (*rows, row)) > room:
                yield Part(columns, rows)
                rows = []
                room = _PAGE - 3
            rows.append(row)
        yield Part(columns, rows)
        room = _PAGE - 3


def _height(row: Sequence[Cell], columns: Sequence[Column]) -> int:
    return max(_lines(str(row[column.place]), column.width) for column in columns)


def _lines(text: str, width: int) -> int:
    """Where text wraps, TeX may break a line earlier than we do."""
    if width_of(text) <= width:
        return 1
    return len(wrap(text, max((width - GAP) * len(text) // width_of(text), 1)))


def _groups_of_columns(table: Table) -> Iterator[list[Column]]:
    columns = [_column(table, place) for place in range(len(table.header))]
    naming, others = columns[: table.text_columns], columns[table.text_columns :]
    fitting = _narrowed(columns, LINE)
    if _width(fitting) <= LINE and all(column.width > LINE // 3 for column in set(fitting) - set(columns)):
        yield fitting
        return
    naming = _narrowed(naming, LINE // 2 if others else LINE)
    group: list[Column] = []
    for column in others:
        if group and _width([*naming, *group, column]) > LINE:
            yield _narrowed([*naming, *group], LINE)
            group = []
        group.append(column)
    yield _narrowed([*naming, *group], LINE)


def _column(table: Table, place: int) -> Column:
    """A heading wraps between its words."""
    width = max(map(width_of, [*table.header[place].split(), *(str(row[place]) for row in table.rows)]), default=1)
    return Column(place, max(width, 1), place not in table.columns_of_figures)


def _width(columns: Sequence[Column]) -> int:
    return sum(column.width + GAP for column in columns)


def _narrowed(columns: Sequence[Column], width: int) -> list[Column]:
    """The widest columns of text give way first."""
    for limit in range(LINE, _NARROWEST - 1, -1):
        narrowed = [Column(c.place, min(c.width, limit), is_text=True) if c.is_text else c for c in columns]
        if _width(narrowed) <= width:
            break
    return narrowed
