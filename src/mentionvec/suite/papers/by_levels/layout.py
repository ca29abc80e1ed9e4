"""A user's table: its scores, its paired differences and its line in the overview."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from mentionvec.pipeline.evaluation.classifiers import CLASSIFIERS
from mentionvec.pipeline.filtering.aggregators import MEAN
from mentionvec.suite.config.tables import Row
from mentionvec.suite.report.document import ABSENT, Block, Cell, Document, Picture, Table
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.cells import best_marked, difference, scored, settings_chosen
from mentionvec.suite.tables.levels import (
    MAIN_METRICS,
    Comparison,
    cells_of,
    comparisons,
    phrase,
    phrase_of,
    shown_levels,
    varied_factors,
)
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.prose import leaders, one_or_tie
from mentionvec.suite.tables.results import CHOSEN, FILLED, METRIC_NAMES, VERSUS, Result, Run, distinct
from mentionvec.suite.tables.verdict_rules import DIRECTIONS, evidence


def layout(table: ScoreTable, run: Run) -> Document | None:
    ours = run.ours.of(table.id)
    if not ours:
        return None
    tables = _Tables(table, run)
    blocks: list[Block] = [*map(tables.scores, distinct(ours, "metric"))]
    if table.plot:
        blocks.append(Picture(f"{table.stem}.svg", f"The scores by {table.ordered_factor}"))
    blocks += [tables.differences(comparison) for comparison in comparisons(table)]
    blocks += [tables.filled(), tables.chosen()]
    filled = [block for block in blocks if not isinstance(block, Table) or block.rows]
    return Document(table.title, list(_setup(table, ours, run)), filled)


def finding(table: ScoreTable, run: Run) -> str:
    """The best row, and how the others stand to each baseline."""
    names = {f"“{phrase_of(row, varied_factors(table))}”": row for row in table.rows()}
    means = {name: fmean(float(r["value"]) for r in _main(run, table.id, row)) for name, row in names.items()}
    sentences = [f"The best row is {one_or_tie(leaders(means))}, with {max(means.values()):.1f}."]
    for comparison in comparisons(table):
        gaps = [gap for row in comparison.baselines for gap in _main(run, table.id + VERSUS + comparison.name, row)]
        counts = Counter(evidence([gap], leads=True) for gap in gaps)
        if gaps:
            verb = "is" if counts["for"] == 1 else "are"
            tally = f"{counts['for']} {verb} clearly higher and {counts['against']} clearly lower"
            sentences.append(
                f"Of {len(gaps)} {'cell' if len(gaps) == 1 else 'cells'} beside {comparison.name}, {tally}."
            )
    return " ".join(sentences)


def _main(run: Run, table: str, row: Row) -> list[Result]:
    return [result for result in run.ours.of(table, **cells_of(row)) if result["metric"] in MAIN_METRICS]


def _setup(table: ScoreTable, ours: Sequence[Result], run: Run) -> Iterator[str]:
    config = run.config
    yield f"Corpus: {captions.corpus(config)}. A word needs {table.min_sentences} or more sentences."
    sources = {source for strategy in table.strategies for source in strategy.split("+")}
    if sources & {"DEF", "PROMPT"}:
        yield f"Definitions: {captions.definitions(config)}."
    if "GENERIC" in sources:
        yield f"Generics: {config.generics.caption}."
    fixed = {factor: levels[0] for factor, levels in table.levels.items() if len(levels) == 1 and levels != [MEAN]}
    if fixed:
        yield f"In every row to which it applies: {phrase(fixed)}."
    if table.prefix is not None:
        yield f"The prefix for POOLED: {json.dumps(table.prefix, ensure_ascii=False)}."
    for name, path in table.mentions.items():
        yield f"{name} has the sentences of the file {Path(path).name}."
    for name, path in table.vector_files.items():
        yield f"{name} is the file {Path(path).name}, on the same words. One that it lacks gets its mean vector."
    precisions = {row["model"]: row["precision"] for row in ours if row["precision"]}
    if precisions:
        yield f"Precision: {', '.join(f'{model} in {precision}' for model, precision in precisions.items())}."
    kinds = {config.datasets[name].source.kind for name in table.datasets}
    if "classes" in kinds:
        grid = table.svm_grid("classes")
        tuning = f", with {captions.svm(config, grid)}" if grid else ""
        known = CLASSIFIERS.get(table.classifier)  # a report outlives the plug-ins behind it
        yield f"Classes: {known.description if known else table.classifier}{tuning}."
    if "ratings" in kinds:
        yield f"Ratings: support vector regression, with {captions.svm(config, 'regression')}."
    for dataset, sizes in table.subsamples.items():
        drawn = " and ".join(f"{size} {key}" for key, size in sizes.model_dump().items() if size)
        yield f"{dataset}: a subsample of {drawn}."


def _as_share(results: list[Result]) -> Cell:
    return f"{float(results[0]['value']):.1f}%"


class _Tables:
    """Tables with a column for each varied factor, and then one for each dataset."""

    def __init__(self, table: ScoreTable, run: Run) -> None:
        self._rows = table.rows()
        self._factors = varied_factors(table)
        self._name = table.id
        self._results = run.ours
        self._published = run.theirs
        found = distinct(run.ours.of(table.id), "dataset")
        # A dataset of ratings has a column for each scale.
        in_order = (column for listed in table.datasets for column in found if f"{column}-".startswith(f"{listed}-"))
        self._datasets = list(dict.fromkeys(in_order))

    def scores(self, metric: str) -> Table:
        caption = f"{METRIC_NAMES.get(metric, metric)} of each row, by dataset"
        table = self._table(caption, self._name, self._beside_published, [metric])
        return replace(table, rows=best_marked(table.rows), secondary=metric not in MAIN_METRICS)

    def differences(self, comparison: Comparison) -> Table:
        def cell(results: list[Result]) -> Cell:
            (gap,) = results
            return difference(gap, DIRECTIONS[evidence([gap], leads=True)])

        table = self._name + VERSUS + comparison.name
        metrics = [metric for metric in MAIN_METRICS if self._results.of(table, metric=metric)]
        caption = f"Paired differences in {' or '.join(map(MAIN_METRICS.__getitem__, metrics))} to {comparison.name}"
        if set(self._factors) - set(comparison.factors):
            caption += ", all else being equal"
        return self._table(caption, table, cell, metrics)

    def filled(self) -> Table:
        caption = "Sentences that RAND filled in, where the strategy ran short"
        return self._table(caption, self._name + FILLED, _as_share, ["filled"], secondary=True)

    def chosen(self) -> Table:
        table = self._name + CHOSEN
        metrics = distinct(self._results.of(table), "metric")
        return self._table("Settings, and what the filters dropped", table, settings_chosen, metrics, secondary=True)

    def _beside_published(self, results: list[Result]) -> Cell:
        cells = {column: results[0][column] for column in (*cells_of(self._rows[0]), "dataset", "metric")}
        return scored(results[0], next(iter(self._published.of(self._name, **cells)), None))

    def _table(
        self,
        caption: str,
        table: str,
        cell: Callable[[list[Result]], Cell],
        metrics: Sequence[str],
        *,
        secondary: bool = False,
    ) -> Table:
        """Without the rows and the columns that have no result."""

        def results(row: Row, dataset: str) -> list[Result]:
            return [r for r in self._results.of(table, dataset=dataset, **cells_of(row)) if r["metric"] in metrics]

        found = {(row, dataset): results(row, dataset) for row in self._rows for dataset in self._datasets}
        datasets = [dataset for dataset in self._datasets if any(found[row, dataset] for row in self._rows)]
        body: list[list[Cell]] = []
        for row in self._rows:
            if any(found[row, dataset] for dataset in datasets):
                cells = [cell(found[row, dataset]) if found[row, dataset] else ABSENT for dataset in datasets]
                body.append([*shown_levels(row, self._factors), *cells])
        header = [*map(str.capitalize, self._factors), *datasets]
        return Table(caption, header, body, len(self._factors), secondary)
