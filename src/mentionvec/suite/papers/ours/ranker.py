"""Table 5-ours: the learnt ranker on the folds of li2021's Table 5."""

from collections.abc import Iterator, Sequence
from typing import Any

from mentionvec.embedding.recipe import BEST
from mentionvec.pipeline.completion.methods import OPEN_MODEL, RANKER, ranker_with
from mentionvec.suite.papers.li2021.completion import OPEN, training_seeds
from mentionvec.suite.papers.ours.layouts import PUBLISHED_BEST, published_best
from mentionvec.suite.report.document import ABSENT, Cell, Document, Table
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.cells import best_marked, difference, figure, scored
from mentionvec.suite.tables.experiment import CONTROLS, Experiment, Maker, Method
from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import VERSUS, Result, Run, distinct, in_published_order
from mentionvec.suite.tables.study import Study
from mentionvec.suite.tables.summaries import Scored

_ROWS = {
    BEST: Method(RANKER, encoding=Maker.ROW_RECIPE + BEST),
    "AVG_filter": Method(ranker_with("AVG_filter"), "RAND", "MASK"),
}


def methods(study: Study, _: ScoreTable) -> list[Method]:
    rows = [_ROWS[name] for name in study.config.ontology.ranker.vectors]
    return [*rows, Method(CONTROLS)] if rows else []


def scoring(study: Study, _: ScoreTable, experiment: Experiment) -> dict[str, Any]:
    """A training set hides as large a share of the rules as a fold does."""
    source = study.source(experiment.dataset)
    is_filtered = experiment.encoding == "MASK"
    return {
        "method": _ROWS["AVG_filter" if is_filtered else BEST].name,
        "variant": f"k={study.filter_grids(experiment.dataset)['ks'][0]}" if is_filtered else "",
        "parts": len(source.files) if source.format == "li2019_rules" else 10,
        "seeds": training_seeds(study, study.config.ontology.ranker.seeds),
    }


def results(table: ScoreTable, found: Sequence[Scored], _: Paper, seed: int) -> Iterator[Result]:
    own = {labels["dataset"]: scores for labels, scores in found if scores.method == RANKER}
    for labels, scores in found:
        for protocol, id in (("restricted", table.id), ("open", table.id + OPEN)):
            named = {"method": scores.method, "table": id}
            yield from (labels | row | named for row in scores.summary(protocol, seed))
            if scores.method != RANKER and labels["dataset"] in own:
                gaps = scores.summary(protocol, seed, own[labels["dataset"]])
                yield from (
                    labels | row | named | {"table": id + VERSUS + RANKER} for row in gaps if row["metric"] == "F1"
                )


def layout(table: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(table.id)
    if not rows:
        return None
    datasets = in_published_order(rows, run.theirs.of(table.published_id), "dataset")
    names = sorted(
        distinct(rows, "method"),
        key=lambda method: (not method.startswith(RANKER), method not in (RANKER, OPEN_MODEL), method != RANKER),
    )

    def body(id: str, metric: str, cell: Any = scored) -> list[list[Cell]]:
        found = {method: [run.ours.one(id, method, dataset, metric) for dataset in datasets] for method in names}
        return [[method, *map(cell, cells)] for method, cells in found.items() if any(cells)]

    published = (
        published_best(run.theirs, table.published_id, {"dataset": dataset, "metric": "F1"}) for dataset in datasets
    )
    best: list[Cell] = [row["value"] if row else ABSENT for row in published]
    header = ["Method", *datasets]
    blocks = [
        Table("Restricted F1, by ontology", header, [*best_marked(body(table.id, "F1")), [PUBLISHED_BEST, *best]]),
        Table(
            f"Restricted F1, less that of {RANKER}, paired by fold",
            header,
            body(table.id + VERSUS + RANKER, "F1", difference),
            secondary=True,
        ),
        Table("Open F1, by ontology", header, best_marked(body(table.id + OPEN, "F1"))),
        Table("Open average precision", header, best_marked(body(table.id + OPEN, "AP")), secondary=True),
    ]
    from_corpus = [row for row in rows if row["encoding"] == "MASK"]
    lines = [f"{ranker_with('AVG_filter')} has the corpus: {captions.corpus(run.config)}."] if from_corpus else []
    lines.append("All concepts take part, and every choice is made on a fold's training rules.")
    lines.append(f"Trainings of each fold: {run.config.ontology.ranker.seeds}, each with a seed of its own.")
    return Document(table.title, lines, blocks)


def finding(table: ScoreTable, run: Run) -> str:
    pairs = []
    for row in run.ours.of(table.id, method=OPEN_MODEL, metric="F1"):
        published = published_best(run.theirs, table.published_id, row)
        beside = f" against {published['value']}" if published else ""
        pairs.append(f"{figure(row)}{beside} on {row['dataset']}")
    return f"Beside the best published F1, {OPEN_MODEL} has {', '.join(pairs)}." if pairs else ""
