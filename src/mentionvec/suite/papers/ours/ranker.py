"""Table 5-ours: the learnt ranker on the folds of li2021's Table 5."""

from collections.abc import Iterator, Sequence
from typing import Any

from mentionvec.embedding.recipe import BEST
from mentionvec.pipeline.completion.methods import OPEN_MODEL, RANKER, SHARED_WORD, ranker_with
from mentionvec.suite.papers.li2021.completion import OPEN, Completion
from mentionvec.suite.papers.ours.documents import PUBLISHED_BEST, published_best
from mentionvec.suite.report.document import ABSENT, Cell, Document, Table
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.cells import best_marked, difference, figure, scored
from mentionvec.suite.tables.claims import Claim
from mentionvec.suite.tables.experiment import CONTROLS, Experiment, Maker, Method
from mentionvec.suite.tables.results import VERSUS, Result, Run, distinct, in_published_order
from mentionvec.suite.tables.summaries import Scored
from mentionvec.suite.tables.tables import Grid, ScoreTable

ID = "5-ours"
_ROWS = {
    BEST: Method(RANKER, encoding=Maker.ROW_RECIPE + BEST),
    "AVG_filter": Method(ranker_with("AVG_filter"), "RAND", "MASK"),
}

TERMS = {
    RANKER: "mentionvec's learnt ranker of missing rules, which sees the known rules, the names' spelling, and the "
    "recipe's vectors or those in brackets. For the restricted score it has a model and a threshold of its own",
    OPEN_MODEL: "the ranker with one model for both scores, as the published ones have. Compare this row with them",
    SHARED_WORD: "predicts the rules whose names have a word in common",
}


def _rows(study: Completion) -> list[Method]:
    rows = [_ROWS[name] for name in study.config.ontology.ranker.vectors]
    return [*rows, Method(CONTROLS)] if rows else []


def _protocol(study: Completion, experiment: Experiment) -> dict[str, Any]:
    """A training set hides as large a share of the rules as a fold does."""
    source = study.source(experiment.dataset)
    is_filtered = experiment.encoding == "MASK"
    return {
        "method": _ROWS["AVG_filter" if is_filtered else BEST].name,
        "variant": f"k={study.filters(experiment.dataset)['ks'][0]}" if is_filtered else "",
        "parts": len(source.files) if source.format == "li2019_rules" else 10,
        "seeds": study.training_seeds(study.config.ontology.ranker.seeds),
    }


def _results(found: Sequence[Scored], _: Sequence[Claim], seed: int) -> Iterator[Result]:
    own = {labels["dataset"]: scores for labels, scores in found if scores.method == RANKER}
    for labels, scores in found:
        for protocol, table in (("restricted", ID), ("open", ID + OPEN)):
            named = {"method": scores.method, "table": table}
            yield from (labels | row | named for row in scores.summary(protocol, seed))
            if scores.method != RANKER and labels["dataset"] in own:
                gaps = scores.summary(protocol, seed, own[labels["dataset"]])
                yield from (
                    labels | row | named | {"table": table + VERSUS + RANKER} for row in gaps if row["metric"] == "F1"
                )


def _document(declared: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(ID)
    if not rows:
        return None
    datasets = in_published_order(rows, run.theirs.of("5"), "dataset")
    methods = sorted(
        distinct(rows, "method"),
        key=lambda method: (not method.startswith(RANKER), method not in (RANKER, OPEN_MODEL), method != RANKER),
    )

    def body(table: str, metric: str, cell: Any = scored) -> list[list[Cell]]:
        found = {method: [run.ours.one(table, method, dataset, metric) for dataset in datasets] for method in methods}
        return [[method, *map(cell, cells)] for method, cells in found.items() if any(cells)]

    published = (published_best(run.theirs, "5", {"dataset": dataset, "metric": "F1"}) for dataset in datasets)
    best: list[Cell] = [row["value"] if row else ABSENT for row in published]
    header = ["Method", *datasets]
    blocks = [
        Table("Restricted F1, by ontology", header, [*best_marked(body(ID, "F1")), [PUBLISHED_BEST, *best]]),
        Table(
            f"Restricted F1, less that of {RANKER}, paired by fold",
            header,
            body(ID + VERSUS + RANKER, "F1", difference),
            secondary=True,
        ),
        Table("Open F1, by ontology", header, best_marked(body(ID + OPEN, "F1"))),
        Table("Open average precision", header, best_marked(body(ID + OPEN, "AP")), secondary=True),
    ]
    from_corpus = [row for row in rows if row["encoding"] == "MASK"]
    lines = [f"{ranker_with('AVG_filter')} has the corpus: {captions.corpus(run.config)}."] if from_corpus else []
    lines.append("All concepts take part, and every choice is made on a fold's training rules.")
    lines.append(f"Trainings of each fold: {run.config.ontology.ranker.seeds}, each with a seed of its own.")
    return Document(declared.title, lines, blocks)


def _finding(_: ScoreTable, run: Run) -> str:
    pairs = []
    for row in run.ours.of(ID, method=OPEN_MODEL, metric="F1"):
        published = published_best(run.theirs, "5", row)
        beside = f" against {published['value']}" if published else ""
        pairs.append(f"{figure(row)}{beside} on {row['dataset']}")
    return f"Beside the best published F1, {OPEN_MODEL} has {', '.join(pairs)}." if pairs else ""


TABLE = ScoreTable(
    "ontology_ranker",
    "Ours: ontology completion with a learnt ranker",
    (Grid(ID, Completion, _rows, lambda study: study.columns("5"), _protocol),),
    results=_results,
    document=_document,
    finding=_finding,
    about="The task of li2021's Table 5, on its folds: hidden rules of an ontology must be found again.",
    section="Beyond the papers",
    unscored=Document("Ours: ontology completion with a learnt ranker", ["No ontology has enough rules to be scored."]),
)
