"""One of our methods beside our own run of li2021's method, on the same words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from mentionvec.embedding.recipe import BEST
from mentionvec.pipeline.filtering.aggregators import SOFT
from mentionvec.pipeline.filtering.filters import IDIOSYNCRASY
from mentionvec.suite.papers.li2021.words import METHOD
from mentionvec.suite.papers.ours.layouts import setup
from mentionvec.suite.report.document import Document, Table
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.cells import best_marked, difference, scored
from mentionvec.suite.tables.experiment import Maker
from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import VERSUS, Result, Run, in_published_order
from mentionvec.suite.tables.summaries import Scored, differences, summary
from mentionvec.suite.tables.verdict_rules import evidence


def results(_table: ScoreTable, found: Sequence[Scored], _paper: Paper, seed: int) -> Iterator[Result]:
    baselines = {labels["dataset"]: (labels, scores) for labels, scores in found if scores.method == IDIOSYNCRASY}
    for labels, scores in found:
        if labels["encoding"] == Maker.RECIPE or scores.method.endswith(SOFT):
            baseline_labels, baseline = baselines[labels["dataset"]]
            own = labels | {"method": BEST if labels["encoding"] == Maker.RECIPE else f"AVG_{scores.method}"}
            yield from summary(own, scores, seed)
            yield from summary(baseline_labels | {"method": METHOD}, baseline, seed)
            yield from differences(own, scores, baseline, METHOD, seed)


def layout(table: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(table.id)
    if not rows:
        return None
    own = next(row["method"] for row in rows if row["method"] != METHOD)
    datasets = in_published_order(rows, run.theirs.of(table.published_id), "dataset")

    def of(metric: str) -> Table:
        def across(id: str, method: str) -> list[Result | None]:
            return [run.ours.one(id, method, dataset, metric) for dataset in datasets]

        body = best_marked([[method, *map(scored, across(table.id, method))] for method in (own, METHOD)])
        gaps = across(table.id + VERSUS + METHOD, own)
        over = ", over re-splits" if any(gap and gap["resplits"] for gap in gaps) else ""
        body.append([f"{own} − {METHOD}{over}", *map(difference, gaps)])
        return Table(f"{metric} on the same words", ["Vectors", *datasets], body, secondary=metric != "MAP")

    baselines = run.ours.of(table.id, method=METHOD, metric="MAP")
    sizes = ", ".join(f"{row['n_sentences']} ({row['dataset']})" for row in baselines)
    lines = [
        *(setup(rows, run.config) if own == BEST else [f"Corpus: {captions.corpus(run.config)}."]),
        f"{METHOD} has {baselines[0]['model']} and that corpus. Its most sentences a word: {sizes}.",
        *dict.fromkeys(f"{row['dataset']}: {row['note']}." for row in rows if row["method"] == own and row["note"]),
    ]
    return Document(table.title, lines, [of("MAP"), of("F1")])


def finding(table: ScoreTable, run: Run) -> str:
    gaps = run.ours.of(table.id + VERSUS + METHOD, metric="MAP")
    counts = Counter(evidence([gap], leads=True) for gap in gaps)
    return (
        f"On the same words, our vectors differ from our own run of Li and others' method by "
        f"{fmean(float(gap['value']) for gap in gaps):+z.1f} on average. They are clearly ahead on {counts['for']} of "
        f"{len(gaps)} datasets, and clearly behind on {counts['against']}."
    )
