"""The recipe beside our own run of li2021's method, on the same words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from mentionvec.embedding.recipe import BEST
from mentionvec.pipeline.filtering.names import IDIOSYNCRASY
from mentionvec.suite.papers.li2021.studies import METHOD_NAMES, Li2021
from mentionvec.suite.papers.ours.documents import setup
from mentionvec.suite.papers.ours.studies import PAIRED, Paired
from mentionvec.suite.report.document import Document, Table
from mentionvec.suite.tables.cells import best_marked, difference, scored
from mentionvec.suite.tables.claims import Claim, evidence
from mentionvec.suite.tables.experiment import Maker, Method
from mentionvec.suite.tables.results import VERSUS, Result, Run, in_published_order
from mentionvec.suite.tables.summaries import Scored, differences, summary
from mentionvec.suite.tables.tables import Grid, ScoreTable, svm

_RIVAL = METHOD_NAMES["MASK"].format(IDIOSYNCRASY)


def _grid(study: type[Li2021], row: Method) -> Grid:
    return Grid(PAIRED, study, lambda _: [row], lambda study: study.config.best.paired_datasets, svm("linear"))


def _results(found: Sequence[Scored], _: Sequence[Claim], seed: int) -> Iterator[Result]:
    rivals = {labels["dataset"]: (labels, scores) for labels, scores in found if scores.method == IDIOSYNCRASY}
    for labels, scores in found:
        if labels["encoding"] == Maker.RECIPE:
            rivals_labels, rival = rivals[labels["dataset"]]
            own = labels | {"method": BEST}
            yield from summary(own, scores, seed)
            yield from summary(rivals_labels | {"method": _RIVAL}, rival, seed)
            yield from differences(own, scores, rival, _RIVAL, seed)


def _document(declared: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(PAIRED)
    if not rows:
        return None
    datasets = in_published_order(rows, run.theirs.of("3"), "dataset")

    def of(metric: str) -> Table:
        def across(table: str, method: str) -> list[Result | None]:
            return [run.ours.one(table, method, dataset, metric) for dataset in datasets]

        body = best_marked([[method, *map(scored, across(PAIRED, method))] for method in (BEST, _RIVAL)])
        gaps = across(PAIRED + VERSUS + _RIVAL, BEST)
        body.append([f"{BEST} − {_RIVAL}", *map(difference, gaps)])
        return Table(f"{metric} on the same words", ["Vectors", *datasets], body, secondary=metric != "MAP")

    rivals = run.ours.of(PAIRED, method=_RIVAL, metric="MAP")
    sizes = ", ".join(f"{row['n_sentences']} ({row['dataset']})" for row in rivals)
    lines = [
        *setup(rows, run.config),
        f"{_RIVAL} has {rivals[0]['model']} and that corpus. Its most sentences a word: {sizes}.",
        *dict.fromkeys(f"{row['dataset']}: {row['note']}." for row in rows if row["method"] == BEST and row["note"]),
    ]
    return Document(declared.title, lines, [of("MAP"), of("F1")])


def _finding(_: ScoreTable, run: Run) -> str:
    gaps = run.ours.of(PAIRED + VERSUS + _RIVAL, metric="MAP")
    counts = Counter(evidence([gap], leads=True) for gap in gaps)
    return (
        f"On the same words, our vectors differ from our own run of Li and others' method by "
        f"{fmean(float(gap['value']) for gap in gaps):+z.1f} on average. They are clearly ahead on {counts['for']} of "
        f"{len(gaps)} datasets, and clearly behind on {counts['against']}."
    )


TABLE = ScoreTable(
    "best_paired",
    "Ours: the recipe beside li2021's method, on the same words",
    (_grid(Paired, Method(encoding=Maker.RECIPE.value)), _grid(Li2021, Method("", "RAND", "MASK"))),
    results=_results,
    document=_document,
    finding=_finding,
    about="Published scores come from other words and another corpus. Here both methods face the words of Table 3.",
    is_headline=True,
    section="Beyond the papers",
)
