"""A declared table's rows: how `results.tsv` names them, how they are shown, and what each is set against."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mentionvec.pipeline.encoding.settings import OF_ONE_LAYER
from mentionvec.pipeline.filtering.names import UNFILTERED
from mentionvec.suite.config.tables import Row, Table, distinct, model_title

MAIN_METRICS = {"MAP": "MAP", "spearman": "Spearman"}


class Comparison(NamedTuple):
    name: str  # the baseline's levels
    factors: list[str]  # those that the baseline fixes
    rivals: dict[Row, Row]  # for each row that has one


def cells_of(row: Row) -> dict[str, str]:
    """Those of `results.tsv` that tell it from the other rows."""
    return {
        "model": model_title(row.model),
        "strategy": row.strategy or "-",
        "encoding": row.encoding,
        "layer": "" if row.layer is None else str(row.layer),
        "method": "all" if row.filter in (None, UNFILTERED) else str(row.filter),
        "n_sentences": str(row.sentences or "-"),
    }


def varied_factors(table: Table) -> list[str]:
    """Those in which the rows differ; for a single row, the model."""
    return [factor for factor, levels in table.levels.items() if len(levels) > 1] or ["model"]


def shown(factor: str, level: object) -> str:
    if factor == "layer" and level is None:
        return "last"
    return model_title(str(level)) if factor == "model" else str(level)


def shown_levels(row: Row, factors: Iterable[str]) -> list[str]:
    def applies(factor: str) -> bool:
        return row.encoding in OF_ONE_LAYER if factor == "layer" else getattr(row, factor) is not None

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
    listed = list(factors)
    applying = (factor for factor, text in zip(listed, shown_levels(row, listed), strict=True) if text != "–")
    return phrase({factor: getattr(row, factor) for factor in applying})


def comparisons(table: Table) -> list[Comparison]:
    """One for each baseline. Without any, all rows are set against the first."""
    combinations = table.combinations()
    first = {factor: getattr(combinations[0], factor) for factor in varied_factors(table)}
    rows = set(table.rows())
    made = []
    for levels in [table.levels_of(baseline) for baseline in table.baselines] or [first]:
        rivals: dict[Row, Row] = {}
        for combination in combinations:
            row = distinct(combination)
            rival = distinct(combination._replace(**levels))
            if rival != row and rival in rows:
                rivals.setdefault(row, rival)
        made.append(Comparison(phrase(levels), list(levels), rivals))
    return made
