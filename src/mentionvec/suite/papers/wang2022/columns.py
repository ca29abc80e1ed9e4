"""wang2022's rows of `results.tsv`, looked up by column: a dataset under one protocol."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import FILLED, Result, Results, distinct

_POSTER_ORDER = ("MC", "CSLB", "SS", "BD")


@dataclass(frozen=True)
class Column:
    table: str
    dataset: str
    title: str = ""


class ByColumn:
    """The results' F1 and filled shares. MAP is only in the file."""

    def __init__(self, results: Results) -> None:
        self._results = results

    def columns(self, parts: Sequence[ScoreTable]) -> list[Column]:
        columns = []
        for part in parts:
            scored = distinct(self._results.of(part.id), "dataset")
            in_order = (dataset for dataset in dict.fromkeys([*_POSTER_ORDER, *scored]) if dataset in scored)
            columns += [Column(part.id, dataset, part.column_title.format(dataset)) for dataset in in_order]
        return columns

    def main_columns(self, table: ScoreTable) -> list[Column]:
        """Those of the first part that has any."""
        return next(filter(None, (self.columns([part]) for part in table.scored_parts)))

    def mean(self, columns: Sequence[Column], **wanted: str) -> float | None:
        """None unless every column has such a row."""
        rows = [self.one(column, **wanted) for column in columns]
        return fmean(float(row["value"]) for row in rows if row) if all(rows) else None

    def of(self, column: Column, derived: str = "", **wanted: str) -> list[Result]:
        rows = self._results.of(column.table + derived, dataset=column.dataset, **wanted)
        return [row for row in rows if row["metric"] != "MAP"]

    def one(self, column: Column, derived: str = "", **wanted: str) -> Result | None:
        return next(iter(self.of(column, derived, **wanted)), None)

    def filled(self, column: Column, key: Result) -> str | None:
        """The share of a row's sentences that RAND filled in, as a cell gives it."""
        row = self.one(column, FILLED, strategy=key["strategy"], n_sentences=key["n_sentences"])
        return f"{float(row['value']):.0f}%" if row else None

    def distinct(self, columns: Sequence[Column], *names: str, derived: str = "") -> list[Result]:
        """The combinations of cells that occur, in the order of the file."""
        found = (tuple(row[name] for name in names) for column in columns for row in self.of(column, derived))
        return [dict(zip(names, cells, strict=True)) for cells in dict.fromkeys(found)]


def shown(name: str) -> str:
    """In the report, AVG is li2021's masked average, so the encoding of that name is shown as LAYERS."""
    return "LAYERS" if name == "AVG" else name
