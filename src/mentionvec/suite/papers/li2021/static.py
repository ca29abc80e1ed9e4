"""The rows of li2021's tables that need no corpus, on the whole datasets."""

from itertools import product

from mentionvec.suite.papers import by_method
from mentionvec.suite.papers.li2021 import baselines
from mentionvec.suite.papers.li2021.words import completed_classes, svm_caption
from mentionvec.suite.report.document import Block, Cell, Document, Table
from mentionvec.suite.tables.cells import best_marked, scored
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import METRIC_NAMES, Run, distinct, in_published_order

_CLOSE = 3  # points


def layout(table: ScoreTable, run: Run) -> Document | None:
    rows = [row for id in table.ids for row in run.ours.of(id)]
    if not rows:
        return None
    parts = [part for part in table.parts if part.published_as and run.ours.of(part.id)]
    blocks: list[Block] = []
    for part in parts:
        blocks.append(_scores(part, run, secondary=part.id != table.id))
        blocks += baselines.far_from_published(part, run)
    models = "; ".join(dict.fromkeys(f"{row['method']} is {row['model']}" for row in rows))
    lines = [f"This run: {models}. The paper: bert-large-uncased, and GloVe trained on Wikipedia in 300 dimensions."]
    for part in parts:
        if part.only["kind"] != "pairs":
            lines.append(f"Table {part.published_id}: {svm_caption(part, run.config)}.")
    lines += [line for part in parts for line in completed_classes(part, run)]
    return Document(table.title, lines, blocks)


def finding(table: ScoreTable, run: Run) -> str:
    pairs = run.with_published(run.ours.of(table.id), table.parts[0].published_id)
    gaps = [abs(float(a["value"]) - float(b["value"])) for a, b in pairs if a["model"] == b["model"]]
    if not gaps:
        return by_method.highest_row(table, run)
    return (
        f"With the paper's model and the full datasets, the linear BERT_static row is within {_CLOSE} points of the "
        f"published one in {sum(gap <= _CLOSE for gap in gaps)} of {len(gaps)} cells. "
        f"The largest gap is {max(gaps):.1f}."
    )


def _scores(part: ScoreTable, run: Run, *, secondary: bool) -> Table:
    rows = run.ours.of(part.id)
    datasets = in_published_order(rows, run.theirs.of(part.published_id), "dataset")
    body: list[list[Cell]] = []
    for metric, method in product(distinct(rows, "metric"), distinct(rows, "method")):
        ours = (run.ours.one(part.id, method, dataset, metric) for dataset in datasets)
        theirs = (run.theirs.one(part.published_id, method, dataset, metric) for dataset in datasets)
        body.append([method, METRIC_NAMES.get(metric, metric), *map(scored, ours, theirs)])
    return Table(part.title, ["Method", "Metric", *datasets], best_marked(body, lambda row: row[1]), 2, secondary)
