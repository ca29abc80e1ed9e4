"""wang2022's two poster tables, beside the published values."""

from collections.abc import Sequence
from statistics import fmean

from mentionvec.config.run import Config
from mentionvec.experiments import captions
from mentionvec.experiments.cells import beside_published, coverage, interval
from mentionvec.experiments.claims import METHOD
from mentionvec.experiments.results import FILTERED, Result, Run, distinct
from mentionvec.experiments.tables import ScoreTable
from mentionvec.papers.wang2022 import claims
from mentionvec.papers.wang2022.columns import ByColumn, Column, shown
from mentionvec.report.document import Block, Cell, Document, Picture, Score, Table

_CELLS = (
    "A cell has F1, as the mean over classes times 100, and the published value in brackets; then a 95% interval from "
    "resampling the classes; then the share of sentences that were filled in from RAND. A strategy that is mostly "
    "filled must look like RAND. The poster was read by OCR, and ? marks a doubtful value."
)
_CAUTIONS = {
    "MC": "MC counts X-McRae's undecided cells as positives. It is here to be compared with the poster.",
    "SS": "SS tests some words on which their class was trained. Without the leak, a word is in one part only.",
}


def poster1(declared: ScoreTable, run: Run) -> Document | None:
    ours = ByColumn(run.ours)
    theirs = ByColumn(run.theirs)
    columns = ours.columns(declared.ids)
    if not columns:
        return None
    titles = [column.title for column in columns]
    keys = ours.distinct(columns, "strategy", "n_sentences")

    def by_encoding(encoding: str) -> Table:
        def cell(column: Column, key: Result) -> Cell:
            # The poster doesn't say which unmasked encoding it shows.
            known = theirs.one(column, encoding=encoding if encoding == "MASK" else "UNMASKED", **key)
            return _cell(ours, column, key | {"encoding": encoding}, known)

        rows = [[*key.values(), *(cell(column, key) for column in columns)] for key in keys]
        return Table(f"F1 with {shown(encoding)}", ["Strategy", "n", *titles], rows, secondary=True)

    filtered = [
        [*map(shown, key.values()), *(_cell(ours, column, key, None, FILTERED) for column in columns)]
        for key in ours.distinct(columns, "strategy", "encoding", "method", "n_sentences", derived=FILTERED)
    ]
    header = ["Strategy", "Encoding", "Filter", "n", *titles]
    findings = claims.findings(declared, run)
    blocks: list[Block] = [
        _datasets(ours, columns),
        *_cautions(ours, columns),
        *([*findings, METHOD] if findings else []),
        Picture("wang2022-poster1.svg", "F1 against the number of sentences, for each strategy"),
        _CELLS + " Its one unmasked table stands beside both LAYERS and LAST.",
        *(by_encoding(row["encoding"]) for row in ours.distinct(columns, "encoding")),
        *([Table("F1, filtered", header, filtered, text_columns=3, secondary=True)] if filtered else []),
        *claims.differences(declared, run),
    ]
    return Document(declared.title, _setup(ours, columns, run.config, "BERT-base"), blocks)


def poster2(declared: ScoreTable, run: Run) -> Document | None:
    ours = ByColumn(run.ours)
    theirs = ByColumn(run.theirs)
    columns = ours.columns(declared.ids)
    if not columns:
        return None

    def cell(column: Column, key: Result) -> Cell:
        wanted = key | {"model": key["model"].removesuffix("-uncased"), "encoding": "MASK"}
        # The poster has BERT-base only in its first table.
        known = theirs.one(column, **wanted) or theirs.one(Column("poster1", column.dataset), **wanted)
        return _cell(ours, column, key, known)

    keys = ours.distinct(columns, "model", "strategy", "n_sentences")
    keys.sort(key=lambda key: key["model"])
    rows = [[*key.values(), *(cell(column, key) for column in columns)] for key in keys]
    blocks: list[Block] = [
        _datasets(ours, columns),
        *_cautions(ours, columns),
        _CELLS + " It doesn't label this table's encoding and n, which seem to be MASK and 20.",
        Table("F1", ["Model", "Strategy", "n", *(column.title for column in columns)], rows, text_columns=2),
    ]
    lines = _setup(ours, columns, run.config, "BERT and RoBERTa, base and large")
    return Document(declared.title, lines, blocks)


def highest_strategy(declared: ScoreTable, run: Run) -> str:
    """By the mean over all columns, encodings, models and n."""
    rows = [row for table in declared.ids for row in run.ours.of(table, metric="F1")]
    means = {s: fmean(float(r["value"]) for r in rows if r["strategy"] == s) for s in distinct(rows, "strategy")}
    named = dict.fromkeys([max(means, key=means.__getitem__), *({"RAND"} & means.keys())])
    return f"Highest mean F1 over all cells: {', against '.join(f'{name} {means[name]:.1f}' for name in named)}."


def _cell(ours: ByColumn, column: Column, key: Result, published: Result | None, derived: str = "") -> Cell:
    row = ours.one(column, derived, **key)
    filled = ours.filled(column, key)
    if not (row and filled):
        return "–"
    return Score(beside_published(row, published), (interval(row), filled))


def _datasets(ours: ByColumn, columns: Sequence[Column]) -> Table:
    firsts = ((column, ours.of(column)[0]) for column in columns)
    rows = [[column.title, row["note"] or "in full", coverage(row)] for column, row in firsts]
    return Table("Datasets", ["Column", "Words and classes", "Coverage"], rows, text_columns=2)


def _cautions(ours: ByColumn, columns: Sequence[Column]) -> list[str]:
    cautions = [_CAUTIONS[column.title] for column in columns if column.title in _CAUTIONS]
    if any("subsample" in ours.of(column)[0]["note"] for column in columns):
        cautions.append("A subsample trains on far fewer words than the poster did. Compare its rows with each other.")
    return [" ".join(cautions)] if cautions else []


def _setup(ours: ByColumn, columns: Sequence[Column], config: Config, published_models: str) -> list[str]:
    models = ", ".join(row["model"] for row in ours.distinct(columns, "model"))
    precision = captions.precision((row for column in columns for row in ours.of(column)), config)
    return [
        f"This run: {models}, in {precision}. The poster: {published_models}, on full Wikipedia.",
        f"Corpus: {captions.corpus(config)}.",
        f"Definitions: {captions.definitions(config)}.",
        f"Generics: {config.generics.caption}.",
        f"A PMI neighbour shares {config.selection.pmi_min_count} or more sentences with its word.",
        "Words without a sentence in the corpus are left out of every row.",
        "The classifier is logistic regression, unless a column says SVM.",
    ]
