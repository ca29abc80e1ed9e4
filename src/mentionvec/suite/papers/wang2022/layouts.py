"""wang2022's two poster tables, beside the published values."""

from collections.abc import Sequence
from operator import itemgetter
from statistics import fmean

from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.wang2022.columns import ByColumn, Column, shown
from mentionvec.suite.papers.wang2022.differences import differences
from mentionvec.suite.report.document import ABSENT, PUBLISHED, Block, Cell, Document, Picture, Score, Table
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.cells import best_marked, coverage, doubt, scored
from mentionvec.suite.tables.glossary import STRATEGIES
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.prose import leaders, one_or_tie
from mentionvec.suite.tables.results import FILTERED, Result, Run, distinct

_CAUTIONS = {
    "MC": "MC counts X-McRae's undecided cells as positives. It is here to be compared with the poster.",
    "SS": "SS tests some words on which their class was trained. Without the leak, a word is in one part only.",
}


def by_sentences(table: ScoreTable, run: Run) -> Document | None:
    ours = ByColumn(run.ours)
    theirs = ByColumn(run.theirs)
    columns = ours.columns(table.scored_parts)
    if not columns:
        return None
    titles = [column.title for column in columns]
    keys = ours.distinct(columns, "strategy", "n_sentences")

    def by_encoding(encoding: str) -> Table:
        def cell(column: Column, key: Result) -> Cell:
            whole = key | {"encoding": encoding}
            return _cell(ours, column, whole, theirs.one(column, **_as_published(whole)))

        rows = best_marked([[*key.values(), *(cell(c, key) for c in columns)] for key in keys], itemgetter(1))
        caption = f"F1 with {shown(encoding)}, by dataset. The best at each n is marked"
        return Table(caption, ["Strategy", "n", *titles], rows, text_columns=2, secondary=True)

    filtered = [
        [*map(shown, key.values()), *(_cell(ours, column, key, None, FILTERED) for column in columns)]
        for key in ours.distinct(columns, "strategy", "encoding", "method", "n_sentences", derived=FILTERED)
    ]
    header = ["Strategy", "Encoding", "Filter", "n", *titles]
    blocks: list[Block] = [
        _mean_scores(ours, theirs, table),
        Picture(f"{table.stem}.svg", "Each strategy's mean F1, for each number of sentences"),
        *(by_encoding(row["encoding"]) for row in ours.distinct(columns, "encoding")),
        *([Table("F1, filtered", header, best_marked(filtered), text_columns=4, secondary=True)] if filtered else []),
        *differences(table, run),
        _datasets(ours, columns),
    ]
    lines = _setup(ours, columns, run.config, "BERT-base")
    lines.append("The poster has one unmasked table, which stands beside both LAYERS and LAST.")
    return Document(table.title, lines, blocks)


def _mean_scores(ours: ByColumn, theirs: ByColumn, table: ScoreTable) -> Table:
    columns = ours.main_columns(table)
    settings = ours.distinct(columns, "encoding", "n_sentences")
    settings.sort(key=lambda setting: (setting["encoding"] != "MASK", setting["encoding"], int(setting["n_sentences"])))

    def cell(key: Result) -> Cell:
        mean = ours.mean(columns, **key)
        published = theirs.mean(columns, **_as_published(key))
        mark = doubt(row for column in columns for row in theirs.of(column, **_as_published(key)))
        details = {} if published is None else {PUBLISHED: f"{published:.1f}{mark}"}
        return ABSENT if mean is None else Score(f"{mean:.1f}", details)

    rows = [[key["strategy"], *(cell(key | s) for s in settings)] for key in ours.distinct(columns, "strategy")]
    header = ["Strategy", *(f"{shown(setting['encoding'])}, n = {setting['n_sentences']}" for setting in settings)]
    caption = f"F1 of each strategy, as the mean over {', '.join(column.title for column in columns)}"
    return Table(caption, header, best_marked(rows))


def _as_published(key: Result) -> Result:
    """The poster doesn't say which unmasked encoding it shows."""
    return key if key["encoding"] == "MASK" else key | {"encoding": "UNMASKED"}


def by_model(table: ScoreTable, run: Run) -> Document | None:
    ours = ByColumn(run.ours)
    theirs = ByColumn(run.theirs)
    columns = ours.columns(table.scored_parts)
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
    header = ["Model", "Strategy", "n", *(column.title for column in columns)]
    scores = Table(
        "F1 of each strategy. The best for each model is marked", header, best_marked(rows, itemgetter(0)), 3
    )
    lines = _setup(ours, columns, run.config, "BERT and RoBERTa, base and large")
    lines.append("The poster doesn't label this table's encoding and n, which seem to be MASK and 20.")
    return Document(table.title, lines, [scores, _datasets(ours, columns)])


def best_strategies(table: ScoreTable, run: Run) -> str:
    """At the fewest and the most sentences, with the word hidden if any row hides it."""
    ours = ByColumn(run.ours)
    columns = ours.main_columns(table)
    encodings = [key["encoding"] for key in ours.distinct(columns, "encoding")]
    encoding = "MASK" if "MASK" in encodings else encodings[0]
    sizes = sorted((key["n_sentences"] for key in ours.distinct(columns, "n_sentences")), key=int)
    sentences = [
        "Wang and others choose which of a word's sentences to average, and here the word is "
        f"{'hidden' if encoding == 'MASK' else 'shown'} in them."
    ]
    unexplained = dict(STRATEGIES)
    for size in dict.fromkeys((sizes[0], sizes[-1])):
        keys = ours.distinct(columns, "strategy")
        means = {key["strategy"]: ours.mean(columns, encoding=encoding, n_sentences=size, **key) for key in keys}
        known = {strategy: mean for strategy, mean in means.items() if mean is not None}
        best = leaders(known)
        beside = f", against {known['RAND']:.1f} for a random choice" if "RAND" in known.keys() - best else ""
        choice = one_or_tie(f"{name} ({unexplained.pop(name)})" if name in unexplained else name for name in best)
        amount = "one sentence" if size == "1" else f"{size} sentences"
        sentences.append(f"With {amount}, the best choice is {choice}, with an F1 of {known[best[0]]:.1f}{beside}.")
    return " ".join(sentences)


def highest_strategy(table: ScoreTable, run: Run) -> str:
    """By the mean over all columns and models."""
    rows = [row for id in table.ids for row in run.ours.of(id, metric="F1")]
    means = {s: fmean(float(r["value"]) for r in rows if r["strategy"] == s) for s in distinct(rows, "strategy")}
    best = leaders(means)
    beside = f", against RAND with {means['RAND']:.1f}" if "RAND" in means.keys() - best else ""
    return f"By F1 over all cells, the best is {one_or_tie(best)} with {means[best[0]]:.1f}{beside}."


def _cell(ours: ByColumn, column: Column, key: Result, published: Result | None, derived: str = "") -> Cell:
    row = ours.one(column, derived, **key)
    filled = ours.filled(column, key)
    return scored(row, published, filled=filled) if row and filled else ABSENT


def _datasets(ours: ByColumn, columns: Sequence[Column]) -> Table:
    firsts = ((column, ours.of(column)[0]) for column in columns)
    rows = [[column.title, row["note"] or "in full", coverage(row)] for column, row in firsts]
    return Table("What was scored", ["Column", "Words and classes", "Coverage"], rows, text_columns=2, secondary=True)


def _cautions(ours: ByColumn, columns: Sequence[Column]) -> list[str]:
    cautions = [_CAUTIONS[column.title] for column in columns if column.title in _CAUTIONS]
    if any("subsample" in ours.of(column)[0]["note"] for column in columns):
        cautions.append("A subsample trains on far fewer words than the poster did. Compare its rows with each other.")
    return cautions


def _setup(ours: ByColumn, columns: Sequence[Column], config: Config, published_models: str) -> list[str]:
    models = ", ".join(row["model"] for row in ours.distinct(columns, "model"))
    precision = captions.precision((row for column in columns for row in ours.of(column)), config)
    return [
        f"This run: {models}, in {precision}. The paper: {published_models}, on full Wikipedia.",
        "The published values are those of the paper's conference poster, which was read by OCR.",
        f"Corpus: {captions.corpus(config)}.",
        f"Definitions: {captions.definitions(config)}.",
        f"Generics: {config.generics.caption}.",
        f"A PMI neighbour shares {config.selection.pmi_min_count} or more sentences with its word.",
        "Words without a sentence in the corpus are left out of every row.",
        "The classifier is logistic regression, unless a column says SVM.",
        *_cautions(ours, columns),
    ]
