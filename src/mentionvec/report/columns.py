"""wang2022's rows of `results.tsv`, looked up by column: a dataset under one protocol."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from mentionvec.report.results import FILLED, Row, rows_of

POSTER1 = {"poster1": "{}", "poster1-dedup": "{} without leak", "poster1-svm": "{}, SVM"}
_POSTER_ORDER = ("MC", "CSLB", "SS", "BD")


@dataclass(frozen=True)
class Column:
    table: str
    dataset: str

    @property
    def title(self) -> str:
        return POSTER1.get(self.table, "{}").format(self.dataset)


class Rows:
    """F1 and filled shares. MAP is only in the file."""

    def __init__(self, table: pd.DataFrame) -> None:
        self._rows: dict[tuple[str, str], list[Row]] = {}
        for row in rows_of(table[table["metric"] != "MAP"], "wang2022"):
            self._rows.setdefault((row["table"], row["dataset"]), []).append(row)

    def columns(self, tables: Sequence[str]) -> list[Column]:
        def place(column: Column) -> tuple[int, int]:
            return tables.index(column.table), (*_POSTER_ORDER, column.dataset).index(column.dataset)

        return sorted((Column(*key) for key in self._rows if key[0] in tables), key=place)

    def of(self, column: Column, derived: str = "", **wanted: str) -> list[Row]:
        rows = self._rows.get((column.table + derived, column.dataset), [])
        return [row for row in rows if all(row[name] == cell for name, cell in wanted.items())]

    def one(self, column: Column, derived: str = "", **wanted: str) -> Row | None:
        return next(iter(self.of(column, derived, **wanted)), None)

    def filled(self, column: Column, key: Row) -> str | None:
        """The share of a row's sentences that RAND filled in, as a cell gives it."""
        row = self.one(column, FILLED, strategy=key["strategy"], n_sentences=key["n_sentences"])
        return f"{float(row['value']):.0f}% filled" if row else None

    def distinct(self, columns: Sequence[Column], *names: str, derived: str = "") -> list[Row]:
        """The combinations of cells that occur, in the order of the file."""
        found = (tuple(row[name] for name in names) for column in columns for row in self.of(column, derived))
        return [dict(zip(names, cells, strict=True)) for cells in dict.fromkeys(found)]
