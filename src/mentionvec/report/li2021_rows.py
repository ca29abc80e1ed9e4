"""li2021's rows of `results.tsv` or of the published values, looked up by table."""

from collections.abc import Iterable

import pandas as pd

from mentionvec.report.results import Row, rows_of

METRIC_NAMES = {"spearman": "Spearman", "kendall": "Kendall"}


class Rows:
    def __init__(self, table: pd.DataFrame) -> None:
        self._tables: dict[str, dict[tuple[str, str, str], Row]] = {}
        for row in rows_of(table, "li2021"):
            self._tables.setdefault(row["table"], {})[row["method"], row["dataset"], row["metric"]] = row

    def of(self, table: str) -> list[Row]:
        return list(self._tables.get(table, {}).values())

    def one(self, table: str, method: str, dataset: str, metric: str) -> Row | None:
        return self._tables.get(table, {}).get((method, dataset, metric))


def distinct(rows: Iterable[Row], column: str) -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def in_published_order(ours: Iterable[Row], theirs: Iterable[Row], column: str) -> list[str]:
    own = distinct(ours, column)
    return [name for name in dict.fromkeys([*distinct(theirs, column), *own]) if name in own]
