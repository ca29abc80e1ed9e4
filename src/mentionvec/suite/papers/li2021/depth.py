"""Table 3-depth: li2021's filter as the number of sentences grows towards the paper's 500."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import Claim
from mentionvec.suite.papers.li2021.words import setup_lines
from mentionvec.suite.report.document import ABSENT, Cell, Document, Table
from mentionvec.suite.tables import captions, claims
from mentionvec.suite.tables.cells import as_published, best_marked, difference, figure, scored
from mentionvec.suite.tables.experiment import Experiment
from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import CHOSEN, VERSUS, Result, Run, distinct
from mentionvec.suite.tables.study import Study
from mentionvec.suite.tables.summaries import Scored, method_name, paired_results

_BY_K = "-validation"  # ends the id of the validation scores for each k
_REACHING = "words with n sentences: "


def datasets(config: Config) -> list[str]:
    return [name for name, sizes in config.li2021.depth.sentences.items() if sizes]


def model(config: Config) -> str:
    return config.li2021.depth.model or config.li2021.model


def revision(config: Config) -> str | None:
    """That of `li2021.model` means nothing for another model."""
    return config.li2021.revision if model(config) == config.li2021.model else None


def overrides(config: Config) -> dict[str, dict[str, Any]]:
    """Whole datasets, with several numbers of sentences. A word needs as many as in Table 3."""
    section = config.li2021
    minimums = {name: changes.min_sentences for name, changes in section.overrides.items()}
    depths = section.depth.sentences.items()
    return {name: {"sentences": sizes, "min_sentences": minimums.get(name)} for name, sizes in depths}


def scoring(study: Study, _: ScoreTable, experiment: Experiment) -> dict[str, Any]:
    return {"count_words_at": study.sentences(experiment.dataset)}


def results(table: ScoreTable, found: Sequence[Scored], _: Paper, seed: int) -> Iterator[Result]:
    pairs = [(claim.method.name, claim.baseline.name) for claim in table.claims]
    for size in sorted({scores.sentences for _, scores in found}):
        same = [
            (labels | {"note": _REACHING + labels[f"words at {size}"]}, s) for labels, s in found if s.sentences == size
        ]
        yield from paired_results(same, table.names, pairs, seed)
        for labels, scores in same:
            if scores.method != "outlier":
                yield from _validation_results(table, labels, scores)


def _validation_results(table: ScoreTable, labels: Result, scores: Any) -> Iterator[Result]:
    """What each k does, which the test scores can't show: only the chosen one is tested."""
    name = method_name(labels, scores, table.names)
    by_setting = scores.validation_map()
    for setting in sorted(by_setting, key=lambda setting: int(setting.removeprefix("k=") or 0)):
        method = f"{name} {setting}".strip()
        value = f"{100 * by_setting[setting]:.2f}"
        yield labels | {"table": table.id + _BY_K, "method": method, "metric": "MAP", "value": value, "note": ""}


def layout(table: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(table.id)
    if not rows:
        return None
    columns = list(dict.fromkeys((row["dataset"], row["n_sentences"]) for row in rows))
    header = ["Method", *(f"{dataset}, n = {size}" for dataset, size in columns)]
    published = [name for name in distinct(rows, "dataset") if run.theirs.of(table.published_id, dataset=name)]
    wide_header = [*header, *(f"{name}, in the paper" for name in published)]

    def across(found: Sequence[Result]) -> list[Result]:
        return [next(row for row in found if (row["dataset"], row["n_sentences"]) == column) for column in columns]

    def of(ending: str, metric: str, cell: Any = scored) -> list[list[Cell]]:
        id = table.id + ending
        methods = distinct(run.ours.of(id, metric=metric), "method")
        return [[method, *map(cell, across(run.ours.of(id, method=method, metric=metric)))] for method in methods]

    def paired(claim: Claim) -> list[Cell]:
        ours = across(_at_every_depth(claim, table, run))
        theirs = (
            claims.published_difference(claim, table, {"dataset": name, "metric": "MAP"}, run) for name in published
        )
        cells = (difference(row, claims.mark_of(row, claim, run)) for row in ours)
        return [claims.pair(claim), *cells, *(str(gap or ABSENT) for gap in theirs)]

    def with_published(row: list[Cell]) -> list[Cell]:
        theirs = (run.theirs.one(table.published_id, str(row[0]), name, "MAP") for name in published)
        return [*row, *map(as_published, theirs)]

    reaching: list[Cell] = [row["note"].removeprefix(_REACHING).partition(";")[0] for row in across(rows)]
    ks, keep = table.filter_grids(run.config)
    value = itemgetter("value")
    lines = [
        *setup_lines(rows, run.config, "up to n sentences a word"),
        f"Chosen on validation data at each n: {captions.svm(run.config, 'linear')}; "
        f"k in {captions.grid(ks)}; outlier shares in {captions.grid(keep)}.",
    ]
    blocks = [
        Table(
            "MAP of each method, by dataset and number of sentences",
            wide_header,
            list(map(with_published, [*best_marked(of("", "MAP")), ["Words that reach n", *reaching]])),
        ),
        Table("Paired differences in MAP between two methods", wide_header, list(map(paired, table.claims))),
        Table("Percentage of mentions dropped", header, of(CHOSEN, "dropped", value), secondary=True),
        Table("The chosen k", header, of(CHOSEN, "k", value), secondary=True),
        Table("MAP on validation data, for each k", header, best_marked(of(_BY_K, "MAP")), secondary=True),
        Table("F1 of each method", header, best_marked(of("", "F1")), secondary=True),
    ]
    return Document(table.title, lines, [*blocks])


def finding(table: ScoreTable, run: Run) -> str:
    """What the filter adds at each dataset's largest n."""
    helping, _beating, harming = (_changes(claim, table, run) for claim in table.claims)
    rows = run.ours.of(table.id)
    most = " or ".join(dict.fromkeys({row["dataset"]: row["n_sentences"] for row in rows}.values()))
    return (
        f"With {rows[0]['model']} and up to {most} sentences a word, the filter changes the score by {helping}. "
        f"If the noun is shown instead of hidden, it changes it by {harming}."
    )


def _at_every_depth(claim: Claim, table: ScoreTable, run: Run) -> list[Result]:
    """The claim itself is judged only where there are many sentences."""
    return run.ours.of(table.id + VERSUS + claims.baseline_name(claim), method=str(claim.method.name), metric="MAP")


def _changes(claim: Claim, table: ScoreTable, run: Run) -> str:
    deepest = {row["dataset"]: row for row in _at_every_depth(claim, table, run)}
    changes = []
    for dataset, row in deepest.items():
        published = claims.published_difference(claim, table, row, run)
        beside = f" (published: {published})" if published else ""
        changes.append(f"{figure(row, '+z.1f')} on {dataset}{beside}")
    return ", and ".join(changes)
