"""From the scores of the recipe's tables to their rows of `results.tsv`."""

from collections.abc import Iterator, Sequence

from mentionvec.embedding.recipe import BEST
from mentionvec.suite.tables.experiment import Maker
from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import COST, VERSUS, Result
from mentionvec.suite.tables.summaries import Scored, differences, summary

MEAN = "mean"  # in the place of a dataset


def results(_table: ScoreTable, scored: Sequence[Scored], _paper: Paper, seed: int) -> Iterator[Result]:
    for column in _columns(scored):
        yield from _of_column(column, {BEST: column[0]}, seed)


def ablation_results(_table: ScoreTable, scored: Sequence[Scored], _paper: Paper, seed: int) -> Iterator[Result]:
    """A column's last row is masked RAND at the largest n."""
    for column in _columns(scored):
        yield from _of_column(column, {BEST: column[0], "RAND": column[-1]}, seed)


def peer_results(table: ScoreTable, scored: Sequence[Scored], paper: Paper, seed: int) -> Iterator[Result]:
    yield from _means_over_datasets(table, _columns(scored), seed)
    yield from results(table, scored, paper, seed)


def _columns(scored: Sequence[Scored]) -> list[list[Scored]]:
    """A column's first row is the recipe with the main model."""
    columns: dict[tuple[str, str], list[Scored]] = {}
    for labels, scores in scored:
        named = labels | {"method": labels.get("method") or scores.method}
        columns.setdefault((labels["table"], labels["dataset"]), []).append((named, scores))
    return list(columns.values())


def _of_column(column: Sequence[Scored], baselines: dict[str, Scored], seed: int) -> Iterator[Result]:
    for labels, scores in column:
        yield from summary(labels, scores, seed)
        if labels["encoding"] != Maker.DISTILLED:
            tokens = f"{scores.mean('tokens'):.1f}"
            yield labels | {"table": labels["table"] + COST, "metric": "tokens", "value": tokens, "note": ""}
        for name, (_, baseline) in baselines.items():
            if baseline is not scores:
                yield from differences(labels, scores, baseline, name, seed)


def _means_over_datasets(table: ScoreTable, columns: Sequence[Sequence[Scored]], seed: int) -> Iterator[Result]:
    """Each row's mean MAP, and its paired difference to the first row's. Classes are resampled within their dataset."""
    from mentionvec.pipeline.evaluation.repeats import mean_map

    rows = list(zip(*columns, strict=True)) if len(columns) > 1 else []
    for row in rows:
        sources = " ".join(labels["source"] for labels, _ in row)
        labels = row[0][0] | {"dataset": MEAN, "note": "", "seeds": "", "source": sources}
        scores = [scores for _, scores in row]
        yield labels | mean_map(scores, seed)
        if row is not rows[0]:
            yield labels | mean_map(scores, seed, [first for _, first in rows[0]]) | {"table": table.id + VERSUS + BEST}
