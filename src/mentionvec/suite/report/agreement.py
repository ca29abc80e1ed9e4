"""A panel of the page's plot: one table's figures against their published values."""

import math
from statistics import fmean
from typing import NamedTuple

from mentionvec.suite.report.document import ABSENT, DOUBTFUL, PUBLISHED, Score, Table

_TICK = 10


class Point(NamedTuple):
    row: str
    column: str
    published: float
    ours: float
    is_doubtful: bool


class Panel(NamedTuple):
    points: list[Point]
    ticks: list[int]  # of both axes, from end to end
    furthest: str  # the row with the largest mean gap
    gap: float


def points_of(table: Table) -> list[Point]:
    return [
        _point(", ".join(map(str, row[: table.text_columns])), title, cell)
        for row in table.rows
        for title, cell in zip(table.header, row, strict=True)
        if isinstance(cell, Score) and PUBLISHED in cell.details and cell.text != ABSENT
    ]


def panel_of(table: Table) -> Panel:
    points = points_of(table)
    values = [value for point in points for value in (point.published, point.ours)]
    low = math.floor(min(values) / _TICK)
    high = math.floor(max(values) / _TICK) + 1
    gaps = {point.row: fmean(p.ours - p.published for p in points if p.row == point.row) for point in points}
    furthest = max(gaps, key=lambda row: abs(gaps[row]))
    return Panel(points, [tick * _TICK for tick in range(low, high + 1)], furthest, gaps[furthest])


def _point(row: str, column: str, cell: Score) -> Point:
    published = cell.details[PUBLISHED]
    return Point(row, column, float(published.rstrip(DOUBTFUL)), float(cell.text), published.endswith(DOUBTFUL))
