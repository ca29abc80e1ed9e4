"""A table's rows as levels of factors: how `results.tsv` names them, how they are shown, and their baselines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mentionvec.pipeline.encoding.settings import OF_ONE_LAYER
from mentionvec.pipeline.filtering.aggregators import MEAN
from mentionvec.pipeline.filtering.filters import UNFILTERED, method_name
from mentionvec.suite.config.tables import FACTORS, Levels, Row, Table, distinct, model_title
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import Result

MAIN_METRICS = {"MAP": "MAP", "spearman": "Spearman"}


class Comparison(NamedTuple):
    name: str  # the baseline's levels
    factors: list[str]  # those that the baseline fixes
    baselines: dict[Row, Row]  # for each row that has one


def as_text(factor: str, level: Any) -> str:
    """As `levels_in` gives it for a row of `results.tsv`."""
    if level is None:
        return {"layer": "", "filter": UNFILTERED, "aggregator": MEAN}.get(factor, "-")
    return model_title(level) if factor == "model" else str(level)


def cells_of(row: Row) -> dict[str, str]:
    """The cells of `results.tsv` that distinguish it from the other rows."""
    cells = {factor: as_text(factor, getattr(row, factor)) for factor in ("model", "strategy", "encoding", "layer")}
    method = row.name or method_name(row.filter, row.aggregator)
    return cells | {"method": method, "n_sentences": as_text("sentences", row.sentences)}


def published_results(table: ScoreTable) -> Iterator[Result]:
    """The values that a table lists itself, as rows of a file of published values."""
    for published in table.published:
        (row,) = table.rows_with(published)
        score = {"dataset": published.dataset, "metric": published.metric, "value": str(published.value)}
        yield {"table": table.published_id, **cells_of(row), **score, "note": ""}


def varied_factors(table: Table) -> list[str]:
    """Those in which the rows differ; for a single row, the model."""
    return [factor for factor, levels in table.levels.items() if len(levels) > 1] or ["model"]


def shown(factor: str, level: object) -> str:
    if factor == "layer" and level is None:
        return "last"
    return model_title(str(level)) if factor == "model" else str(level)


def shown_levels(row: Row, factors: Sequence[str]) -> list[str]:
    def applies(factor: str) -> bool:
        return row.encoding in OF_ONE_LAYER if factor == "layer" else getattr(row, factor) is not None

    if row.name:
        return [row.name, *["–"] * (len(factors) - 1)]
    return [shown(factor, getattr(row, factor)) if applies(factor) else "–" for factor in factors]


def phrase(levels: Mapping[str, object]) -> str:
    """Such as "RAND, layer 3, no filter"."""
    frames = {"layer": "layer {}", "sentences": "n = {}"}
    named = {("filter", UNFILTERED): "no filter", ("layer", None): "the last layer"}
    return ", ".join(
        named.get((factor, level)) or frames.get(factor, "{}").format(shown(factor, level))  # type: ignore[arg-type]
        for factor, level in levels.items()
    )


def phrase_of(row: Row, factors: Iterable[str]) -> str:
    if row.name:
        return row.name
    listed = list(factors)
    applying = (factor for factor, text in zip(listed, shown_levels(row, listed), strict=True) if text != "–")
    return phrase({factor: getattr(row, factor) for factor in applying})


def comparisons(table: Table) -> list[Comparison]:
    """One for each baseline, those of claims too. Without any under `baselines`, the first row is one."""
    first = table.combinations()[0]
    default = Levels.model_construct(**{factor: getattr(first, factor) for factor in varied_factors(table)})
    baselines: list[Levels] = list(table.baselines) or [default]
    baselines += [claim.baseline for claim in table.claims]
    by_name = {made.name: made for made in (comparison(table, baseline) for baseline in baselines)}
    return list(by_name.values())


def comparison(table: Table, given: Levels) -> Comparison:
    rows = table.rows()
    fitting = table.rows_with(given)
    if given.name:
        return Comparison(given.name, list(FACTORS), {row: fitting[0] for row in rows if row not in fitting})
    levels = table.levels_of(given)
    # A file has no levels, so it is compared only with a baseline that is one row.
    baselines = dict.fromkeys(table.file_rows, fitting[0]) if len(fitting) == 1 else {}
    for combination in table.combinations():
        row = distinct(combination)
        baseline = distinct(combination._replace(**levels))
        if baseline != row and baseline in rows:
            baselines.setdefault(row, baseline)
    return Comparison(phrase(levels), list(levels), baselines)
