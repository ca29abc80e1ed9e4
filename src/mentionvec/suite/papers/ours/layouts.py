"""The recipe's tables. They are ours, and stand apart from the papers'."""

import json
from collections.abc import Callable

from mentionvec.embedding.recipe import BEST
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers import by_method
from mentionvec.suite.papers.ours.results import MEAN
from mentionvec.suite.report.document import ABSENT, Block, Cell, Document, Picture, Score, Table
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.cells import best_marked, difference, doubt, scored
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import (
    COST,
    METRIC_NAMES,
    VERSUS,
    Result,
    Results,
    Run,
    distinct,
    in_published_order,
)

VERSUS_RAND = f"{VERSUS}RAND"
VERSUS_BEST = VERSUS + BEST
PUBLISHED_BEST = "Published best"


def beside_published(table: ScoreTable, run: Run) -> Document | None:
    rows = [row for id in table.ids for row in run.ours.of(id)]
    if not rows:
        return None
    blocks = [block for part in table.parts for block in _by_metric(part, run)]
    return Document(table.title, setup(rows, run.config), [*blocks])


def above_published(table: ScoreTable, run: Run) -> str:
    gains = []
    for row in run.ours.of(table.id, metric="MAP"):
        published = published_best(run.theirs, table.published_id, row)
        if published:
            gains.append(float(row["value"]) - float(published["value"]))
    if not gains:
        return by_method.highest_row(table, run)
    return (
        "Our own vectors, which by default come from dictionaries and need no corpus, are above the best score that Li "
        f"and others published on {sum(gain > 0 for gain in gains)} of {len(gains)} datasets, with differences from "
        f"{min(gains):+z.1f} to {max(gains):+z.1f}."
    )


def ablation(table: ScoreTable, run: Run) -> Document | None:
    config = run.config
    ours = run.ours
    theirs = run.theirs
    rows = ours.of(table.id)
    if not rows:
        return None
    datasets = in_published_order(rows, theirs.of(table.published_id), "dataset")
    methods = distinct(rows, "method")

    def of(id: str, metric: str, caption: str, *, secondary: bool = False) -> Table:
        cell = scored if id == table.id else difference
        body = []
        for method in methods:
            found = [ours.one(id, method, dataset, metric) for dataset in datasets]
            if any(found):
                body.append([method, f"{mean_of(ours, table.id + COST, method, 'tokens'):.0f}", *map(cell, found)])
        marked = best_marked(body) if id == table.id else body
        return Table(caption, ["Vectors", "Tokens a word", *datasets], marked, secondary=secondary)

    notes = dict.fromkeys(f"{row['dataset']}: {row['note']}." for row in rows if row["note"])
    lines = [*setup(rows, config), "All rows are scored on the words of Table 3, which the corpus covers.", *notes]
    blocks: list[Block] = [
        of(table.id, "MAP", "MAP of the recipe, its parts and the papers' plain mean"),
        of(table.id + VERSUS_RAND, "MAP", f"MAP, less that of {methods[-1]}, paired by class", secondary=True),
        of(table.id + VERSUS_BEST, "MAP", f"MAP, less that of {BEST}, paired by class", secondary=True),
        of(table.id, "F1", "F1 of the same", secondary=True),
        Picture(f"{table.stem}.svg", "MAP against the tokens encoded for a word"),
    ]
    return Document(table.title, lines, blocks)


def peers(table: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(table.id)
    if not rows:
        return None
    datasets = sorted(
        in_published_order(rows, run.theirs.of(table.published_id), "dataset"), key=lambda dataset: dataset == MEAN
    )

    def of(id: str, caption: str, cell: Callable[[Result | None], Cell]) -> Table:
        body = []
        for method in distinct(rows, "method"):
            found = [run.ours.one(id, method, dataset, "MAP") for dataset in datasets]
            if any(found):
                body.append([method, cost(method), *map(cell, found)])
        marked = best_marked(body) if id == table.id else body
        return Table(caption, ["Vectors", "Cost", *datasets], marked, secondary=id != table.id)

    def cost(method: str) -> str:
        if not run.ours.of(table.id + COST, method=method):
            return ABSENT
        return f"{mean_of(run.ours, table.id + COST, method, 'tokens'):.1f}"

    settings = {name: row.model_dump() for name, row in run.config.best.peers.rows.items() if row}
    lines = [
        f"{name} has " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in row.items()) + "."
        for name, row in settings.items()
    ]
    notes = dict.fromkeys(f"{row['dataset']}: {row['note']}." for row in rows if row["note"])
    blocks = [
        of(table.id, "MAP of each way to embed the words, by dataset", scored),
        of(table.id + VERSUS_BEST, f"MAP, less that of {BEST}, paired by class", difference),
    ]
    return Document(table.title, [*setup(rows, run.config), *lines, *notes], blocks)


def nearest_peer(table: ScoreTable, run: Run) -> str:
    gaps = run.ours.of(table.id + VERSUS_BEST, dataset=MEAN, metric="MAP")
    ranked = sorted(gaps, key=lambda row: -float(row["value"]))
    listed = ", ".join(f"{row['method']} ({float(row['value']):+z.1f})" for row in ranked[:3])
    return (
        f"By their mean MAP less that of {BEST}, the best other rows are {listed}."
        if gaps
        else by_method.highest_row(table, run)
    )


def mean_of(rows: Results, table: str, method: str, metric: str) -> float:
    """A method's mean value over a table's datasets."""
    values = [float(row["value"]) for row in rows.of(table) if (row["method"], row["metric"]) == (method, metric)]
    return sum(values) / len(values)


def published_best(theirs: Results, table: str, row: Result) -> Result | None:
    column = (r for r in theirs.of(table) if (r["dataset"], r["metric"]) == (row["dataset"], row["metric"]))
    return max(column, key=lambda published: float(published["value"]), default=None)


def _by_metric(part: ScoreTable, run: Run) -> list[Table]:
    ours = run.ours
    datasets = in_published_order(ours.of(part.id), run.theirs.of(part.published_id), "dataset")
    tables: list[Table] = []
    for metric in distinct(ours.of(part.id), "metric"):
        own: list[Cell] = [BEST]
        published: list[Cell] = [PUBLISHED_BEST]
        gaps: list[Cell] = ["Difference"]
        for row in (ours.of(part.id, dataset=dataset, metric=metric)[0] for dataset in datasets):
            best = published_best(run.theirs, part.published_id, row)
            cost = ours.one(part.id + COST, BEST, row["dataset"], "tokens")
            own.append(scored(row, best, **{"tokens a word": cost["value"]} if cost else {}))
            mark = doubt([best] if best else [])
            published.append(Score(best["value"], {"its method": best["method"]}, mark=mark) if best else ABSENT)
            gaps.append(f"{float(row['value']) - float(best['value']):+z.1f}{mark}" if best else ABSENT)
        rows = best_marked([own, published, gaps] if set(gaps[1:]) != {ABSENT} else [own])
        caption = f"{part.title}: {METRIC_NAMES.get(metric, metric)}"
        tables.append(Table(caption, ["Vectors", *datasets], rows, secondary=bool(tables)))
    return tables


def setup(rows: list[Result], config: Config) -> list[str]:
    own = [row for row in rows if row["method"] == BEST]
    names = config.best.dictionaries
    dictionaries = captions.definitions(config) if names is None else ", ".join(names) or "none"
    if names and any("wordnet" in name.lower() for name in names):
        dictionaries += ". WordNet supplies glosses, and is also the source of the WordNet dataset's labels"
    return [
        f"This method is in neither paper. {BEST} is {config.best.recipe} with {own[0]['model']} "
        f"in {captions.precision(own, config)}, at up to {own[0]['n_sentences']} forward passes a word.",
        f"Dictionaries: {dictionaries}. Only a row that says so, or another recipe, reads {captions.corpus(config)}.",
        f"Chosen on validation data: {captions.svm(config, 'linear')}.",
    ]
