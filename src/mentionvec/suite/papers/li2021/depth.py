"""Table 3-depth: li2021's filter as the number of sentences grows towards the paper's 500."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.li2021.documents import setup_lines
from mentionvec.suite.papers.li2021.studies import METHOD_NAMES, Li2021
from mentionvec.suite.report.document import ABSENT, Cell, Document, Table
from mentionvec.suite.tables import captions, claims
from mentionvec.suite.tables.cells import best_marked, difference, figure, scored
from mentionvec.suite.tables.claims import Claim, FilterClaim
from mentionvec.suite.tables.experiment import Experiment, Method
from mentionvec.suite.tables.results import CHOSEN, VERSUS, Result, Results, Run, distinct
from mentionvec.suite.tables.study import Study
from mentionvec.suite.tables.summaries import Scored, method_name, paired_results
from mentionvec.suite.tables.tables import Grid, ScoreTable, svm

ID = "3-depth"
_BY_K = f"{ID}-validation"
_REACHING = "words with n sentences: "
_MANY = 100  # sentences


class _DeepClaim(FilterClaim):
    """It is judged only where there are many sentences, beside the paper's Table 3."""

    def concerns(self, difference: Result) -> bool:
        return super().concerns(difference) and int(difference["n_sentences"]) >= _MANY

    def published_difference(self, theirs: Results, difference: Result) -> float | None:
        return super().published_difference(theirs, difference | {"table": "3"})

    def at_every_depth(self, run: Run) -> list[Result]:
        return run.ours.of(ID + VERSUS + self.other, method=self.method, metric="MAP")


_CLAIMS = (
    _DeepClaim(f"From {_MANY} sentences, the filter improves masked vectors", "AVG_filter", "AVG_all"),
    _DeepClaim(f"From {_MANY} sentences, the filter beats removing outliers", "AVG_filter", "AVG_outlier"),
    _DeepClaim(f"From {_MANY} sentences, the filter harms unmasked vectors", "NM_filter", "NM_all", leads=False),
)


def _grids(config: Config) -> dict[str, list[Any]]:
    """By default Table 3's, so that a column with its n has its values."""
    own = config.li2021.depth
    return {"ks": sorted(own.k or config.filter.k), "keep": sorted(own.keep or config.filter.outlier.keep)}


class Depth(Li2021):
    """Whole datasets, with several numbers of sentences."""

    folder = "li2021-depth"
    seeds = Study.seeds

    def check(self) -> None:
        wrong = [name for name in self.deepened() if self.source(name).kind != "classes"]
        if wrong:
            raise InputError(f"li2021.depth names the dataset {wrong[0]}, which has no classes")

    def deepened(self) -> list[str]:
        return [name for name, sizes in self.section.depth.sentences.items() if sizes]

    def subsample(self, dataset: str) -> dict[str, Any]:
        return {}

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        return sorted(self.section.depth.sentences[dataset] or ())

    def filters(self, dataset: str) -> dict[str, Any]:
        return super().filters(dataset) | _grids(self.config)

    def protocol(self, experiment: Experiment) -> dict[str, Any]:
        return svm("linear")(self, experiment) | {"count_words_at": self.sentences(experiment.dataset)}


def _results(found: Sequence[Scored], _: Sequence[Claim], seed: int) -> Iterator[Result]:
    for size in sorted({scores.sentences for _, scores in found}):
        same = [
            (labels | {"note": _REACHING + labels[f"words at {size}"]}, s) for labels, s in found if s.sentences == size
        ]
        yield from paired_results(same, _CLAIMS, seed, METHOD_NAMES)
        for labels, scores in same:
            if scores.method != "outlier":
                yield from _validation_results(labels, scores)


def _validation_results(labels: Result, scores: Any) -> Iterator[Result]:
    """What each k does, which the test scores can't show: only the chosen one is tested."""
    name = method_name(labels, scores, METHOD_NAMES)
    by_setting = scores.validation_map()
    for setting in sorted(by_setting, key=lambda setting: int(setting.removeprefix("k=") or 0)):
        method = f"{name} {setting}".strip()
        value = f"{100 * by_setting[setting]:.2f}"
        yield labels | {"table": _BY_K, "method": method, "metric": "MAP", "value": value, "note": ""}


def _document(declared: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(ID)
    if not rows:
        return None
    columns = list(dict.fromkeys((row["dataset"], row["n_sentences"]) for row in rows))
    header = ["Method", *(f"{dataset}, n = {size}" for dataset, size in columns)]
    published = [name for name in distinct(rows, "dataset") if run.theirs.of("3", dataset=name)]
    wide_header = [*header, *(f"{name}, in the paper" for name in published)]

    def across(found: Sequence[Result]) -> list[Result]:
        return [next(row for row in found if (row["dataset"], row["n_sentences"]) == column) for column in columns]

    def of(table: str, metric: str, cell: Any = scored) -> list[list[Cell]]:
        methods = distinct(run.ours.of(table, metric=metric), "method")
        return [[method, *map(cell, across(run.ours.of(table, method=method, metric=metric)))] for method in methods]

    def paired(claim: _DeepClaim) -> list[Cell]:
        ours = across(claim.at_every_depth(run))
        theirs = (claim.published_difference(run.theirs, {"dataset": name, "metric": "MAP"}) for name in published)
        cells = (difference(row, claims.mark_of(row, claim, run)) for row in ours)
        return [f"{claim.method} − {claim.other}", *cells, *(ABSENT if g is None else f"{g:+z.1f}" for g in theirs)]

    def with_published(row: list[Cell]) -> list[Cell]:
        theirs = (run.theirs.one("3", str(row[0]), name, "MAP") for name in published)
        return [*row, *(found["value"] if found else ABSENT for found in theirs)]

    reaching: list[Cell] = [row["note"].removeprefix(_REACHING).partition(";")[0] for row in across(rows)]
    grids = _grids(run.config)
    value = itemgetter("value")
    lines = [
        *setup_lines(rows, run.config, "up to n sentences a word"),
        f"Chosen on validation data at each n: {captions.svm(run.config, 'linear')}; "
        f"k in {captions.grid(grids['ks'])}; outlier shares in {captions.grid(grids['keep'])}.",
    ]
    blocks = [
        Table(
            "MAP of each method, by dataset and number of sentences",
            wide_header,
            list(map(with_published, [*best_marked(of(ID, "MAP")), ["Words that reach n", *reaching]])),
        ),
        Table("Paired differences in MAP between two methods", wide_header, list(map(paired, _CLAIMS))),
        Table("Percentage of mentions dropped", header, of(ID + CHOSEN, "dropped", value), secondary=True),
        Table("The chosen k", header, of(ID + CHOSEN, "k", value), secondary=True),
        Table("MAP on validation data, for each k", header, best_marked(of(_BY_K, "MAP")), secondary=True),
        Table("F1 of each method", header, best_marked(of(ID, "F1")), secondary=True),
    ]
    return Document(declared.title, lines, [*blocks])


def _finding(_: ScoreTable, run: Run) -> str:
    """What the filter adds at each dataset's largest n."""
    helping, _beating, harming = (
        ", and ".join(_change(row, claim, run) for row in {r["dataset"]: r for r in claim.at_every_depth(run)}.values())
        for claim in _CLAIMS
    )
    most = {row["dataset"]: row["n_sentences"] for row in run.ours.of(ID)}
    return (
        f"With up to {' or '.join(dict.fromkeys(most.values()))} sentences a word, the filter changes the score by "
        f"{helping}. If the noun is shown instead of hidden, it changes it by {harming}."
    )


def _change(row: Result, claim: _DeepClaim, run: Run) -> str:
    published = claim.published_difference(run.theirs, row)
    beside = "" if published is None else f" (published: {published:+z.1f})"
    return f"{figure(row, '+z.1f')} on {row['dataset']}{beside}"


_ROWS = (Method("", "RAND", "LAST"), Method("", "RAND", "MASK"))
TABLE = ScoreTable(
    "li2021_depth",
    "li2021, Table 3 by depth: the filter as sentences are added",
    (Grid(ID, Depth, lambda _: _ROWS, Depth.deepened, Depth.protocol),),
    _CLAIMS,
    _results,
    _document,
    finding=_finding,
    about="The filter can act only on a word with many sentences. Does it help more as sentences are added?",
    is_headline=True,
)
