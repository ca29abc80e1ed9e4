"""Results: the rows of `results.tsv`, or of the published values, as tables look them up."""

from collections.abc import Iterable
from dataclasses import dataclass

from mentionvec.suite.config.run import Config

Result = dict[str, str]  # a row, by column
# A table that is derived from another has its id, and one of these endings.
FILTERED = "-filter"
FILLED = "-filled"
CHOSEN = "-chosen"
COST = "-cost"
VERSUS = "-vs-"
METRIC_NAMES = {"spearman": "Spearman", "kendall": "Kendall"}


class Results:
    """One paper's results, in the order of their file."""

    def __init__(self, rows: Iterable[Result]) -> None:
        self.rows = list(rows)
        self._rows: dict[tuple[str, str | None], list[Result]] = {}
        for row in self.rows:
            for dataset in (None, row["dataset"]):
                self._rows.setdefault((row["table"], dataset), []).append(row)

    def of(self, table: str, **cells: str) -> list[Result]:
        """A table's rows that have these cells."""
        return [row for row in self._rows.get((table, cells.get("dataset")), ()) if cells.items() <= row.items()]

    def one(self, table: str, method: str, dataset: str, metric: str) -> Result | None:
        return next(reversed(self.of(table, method=method, dataset=dataset, metric=metric)), None)


@dataclass(frozen=True)
class Run:
    """All that a table of scores is made from."""

    config: Config  # as it was recorded
    ours: Results
    theirs: Results  # as published

    def with_published(self, rows: Iterable[Result], table: str) -> list[tuple[Result, Result]]:
        """Those of our rows that the paper's table has too, each with that row."""
        pairs = ((row, self.theirs.one(table, row["method"], row["dataset"], row["metric"])) for row in rows)
        return [(row, published) for row, published in pairs if published]


def seeds_of(row: Result) -> int:
    """Earlier releases had one, and didn't note it."""
    return int(row["seeds"] or 1)


def stem_among(name: str, stems: Iterable[str]) -> str | None:
    """The longest from which a name is derived by an ending, as `3-chosen` from `3` or Glasgow-VAL from Glasgow."""
    return max((stem for stem in stems if f"{name}-".startswith(f"{stem}-")), key=len, default=None)


def distinct(rows: Iterable[Result], column: str) -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def in_published_order(ours: Iterable[Result], theirs: Iterable[Result], column: str) -> list[str]:
    """The distinct cells of a column of ours: first those that were published, in that order."""
    own = distinct(ours, column)
    return [name for name in dict.fromkeys([*distinct(theirs, column), *own]) if name in own]
