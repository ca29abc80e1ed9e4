"""How a row of `results.tsv` is written in a table."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from mentionvec.suite.report.document import ABSENT, DOUBTFUL, PUBLISHED, Cell, Score
from mentionvec.suite.tables.results import Result

# The kinds of detail.
INTERVAL = "95% interval"
SPREAD = "SD over seeds"
COVERAGE = "coverage"
FILLED_SHARE = "filled"
RESPLIT = "mean of re-splits"
_DOUBTS = ("OCR-DOUBT", "ODD", "TYPO: kept")


def figure(row: Result, style: str = "z.1f") -> str:
    return format(float(row["value"]), style)


def coverage(row: Result) -> str:
    return f"{float(row['coverage']):.1%}"


def doubt(published: Iterable[Result]) -> str:
    """The mark of any figure that rests on these published values."""
    return DOUBTFUL if any(row["note"].startswith(_DOUBTS) for row in published) else ""


def as_published(row: Result | None) -> str:
    return row["value"] + doubt([row]) if row else ABSENT


def scored(row: Result | None, published: Result | None = None, **more: str) -> Cell:
    details = {PUBLISHED: as_published(published)} if published else {}
    if not row:
        return Score(ABSENT, details) if details else ABSENT
    details |= _uncertainty(row)
    if row["resplit_value"]:
        details[RESPLIT] = f"{float(row['resplit_value']):z.1f}"
    if row["coverage"]:
        details[COVERAGE] = coverage(row)
    return Score(figure(row), details | more)


def difference(row: Result | None, mark: str = "", **more: str) -> Cell:
    return Score(figure(row, "+z.1f"), _uncertainty(row) | more, mark=mark) if row else ABSENT


def settings_chosen(rows: Sequence[Result]) -> Cell:
    values = {row["metric"]: row["value"] for row in rows}
    dropped = values.pop("dropped", None)
    settings = ", ".join(f"{name}={value}" for name, value in values.items()) or ABSENT
    return Score(settings, {"dropped": f"{dropped}%"}) if dropped else settings


def best_marked(
    rows: Sequence[Sequence[Cell]], group: Callable[[Sequence[Cell]], Hashable] = lambda _: None
) -> list[list[Cell]]:
    """With each column's highest score marked, within each group of rows."""
    competing: dict[tuple[Hashable, int], dict[int, Score]] = defaultdict(dict)  # by group and column, and then by row
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if isinstance(cell, Score) and cell.text != ABSENT:
                competing[group(row), column][number] = cell
    marked = [list(row) for row in rows]
    for (_, column), scores in competing.items():
        highest = max(float(score.text) for score in scores.values())
        for number, score in scores.items():
            marked[number][column] = replace(score, best=float(score.text) == highest)
    return marked


def _uncertainty(row: Result) -> dict[str, str]:
    """A single training has no interval, and a single seed no spread."""
    details = {}
    if row["ci_low"]:
        details[INTERVAL] = f"{float(row['ci_low']):z.1f} to {float(row['ci_high']):z.1f}"
    if row["sd"]:
        details[SPREAD] = f"{float(row['sd']):.1f}"
    return details
