"""li2021's tables of scores, beside the published values."""

from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean

from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.li2021 import baselines
from mentionvec.suite.papers.li2021.studies import FULL, SVM_GRIDS, tables_of
from mentionvec.suite.report.document import Block, Cell, Document, Table
from mentionvec.suite.tables import captions, layouts
from mentionvec.suite.tables.captions import grid
from mentionvec.suite.tables.cells import best_marked, scored
from mentionvec.suite.tables.experiment import SKIPGRAM
from mentionvec.suite.tables.results import METRIC_NAMES, Result, Run, distinct, in_published_order
from mentionvec.suite.tables.tables import Paper, ScoreTable

_CLOSE = 3  # points


def scores(declared: ScoreTable, run: Run) -> Document | None:
    (table,) = declared.ids
    rows = run.ours.of(declared.ids[0])
    missing = [
        f"{name} is not scored: its file was not supplied. Put it at {source.path} under data_dir, and run again."
        for name, source in _sources(run.config).items()
        if table in tables_of(source) and source.optional and not any(r["dataset"].startswith(name) for r in rows)
    ]
    if not rows:
        return Document(declared.title, missing) if missing else None
    first, *others = layouts.comparisons(table, declared.claims, run, row_order=run.theirs.of("3"))
    blocks: list[Block] = [first, *baselines.far_from_published(table, run), *others]
    return Document(declared.title, [*_setup(table, rows, run.config), *missing], blocks)


def static_rows(declared: ScoreTable, run: Run, mirrored: Sequence[ScoreTable]) -> Document | None:
    """`mirrored` are the tables whose corpus-free rows these are."""
    blocks: list[Block] = []
    for (table,), title in ((other.ids, other.title.partition(", ")[2]) for other in mirrored):
        rows = run.ours.of(table + FULL)
        if rows:
            datasets = in_published_order(rows, run.theirs.of(table), "dataset")
            body: list[list[Cell]] = []
            for metric, method in product(distinct(rows, "metric"), distinct(rows, "method")):
                ours = (run.ours.one(table + FULL, method, dataset, metric) for dataset in datasets)
                theirs = (run.theirs.one(table, method, dataset, metric) for dataset in datasets)
                body.append([method, METRIC_NAMES.get(metric, metric), *map(scored, ours, theirs)])
            marked = best_marked(body, lambda row: row[1])
            blocks.append(Table(f"As {title}", ["Method", "Metric", *datasets], marked, 2, secondary=table != "3"))
            blocks += baselines.far_from_published(table + FULL, run)
    rows = [row for table in declared.ids for row in run.ours.of(table)]
    models = "; ".join(dict.fromkeys(f"{row['method']} is {row['model']}" for row in rows))
    lines = [
        f"This run: {models}. The paper: bert-large-uncased, and GloVe trained on Wikipedia in 300 dimensions.",
        *(f"Table {table}: {_classifier(table, run.config)}." for table in SVM_GRIDS if run.ours.of(table + FULL)),
        *_completed_classes(run.ours.of(f"9{FULL}"), run.config),
    ]
    return Document(declared.title, lines, blocks) if rows else None


def reproduction(declared: ScoreTable, run: Run) -> str:
    """The paper's own method in Table 3, beside its published scores."""
    rows = run.ours.of("3", method="AVG_filter", metric="MAP")
    known = [(float(row["value"]), float(published["value"])) for row, published in run.with_published(rows, "3")]
    if not known:
        return layouts.highest_row(declared, run)
    ours, theirs = map(fmean, zip(*known, strict=True))
    most = max(int(row["n_sentences"]) for row in rows)
    return (
        "Li and others hide a noun in its sentences, average what BERT makes of the gap, and filter out sentences that "
        f"fit no other noun. Over {len(known)} of their datasets, such vectors score {ours:.1f} out of 100 (MAP) here, "
        f"against the published {theirs:.1f}. This run has {rows[0]['model']} and at most {most} sentences a word, "
        "where they had bert-large-uncased and 500."
    )


def findings(paper: Paper, run: Run) -> list[Block]:
    remark = (
        "The filter only affects a word with more than k sentences, so a run with few sentences is a weak test of it."
    )
    return layouts.verdicts(paper, run, remark)


def setup_lines(rows: Sequence[Result], config: Config, sentences: str) -> list[str]:
    return run_and_paper(config, ", ".join(distinct(rows, "model")), captions.precision(rows, config), sentences)


def run_and_paper(config: Config, models: str, precision: str, sentences: str) -> list[str]:
    """The two lines that set this run's model and corpus against the paper's."""
    return [
        f"This run: {models} in {precision}, {sentences}. Corpus: {captions.corpus(config)}.",
        "The paper: bert-large-uncased, up to 500 sentences a word. Corpus: English Wikipedia of May 2016.",
    ]


def static_check(declared: ScoreTable, run: Run) -> str:
    pairs = run.with_published(run.ours.of(f"3{FULL}"), "3")
    gaps = [abs(float(a["value"]) - float(b["value"])) for a, b in pairs if a["model"] == b["model"]]
    if not gaps:
        return layouts.highest_row(declared, run)
    return (
        f"With the paper's model and the full datasets, the linear BERT_static row is within {_CLOSE} points of the "
        f"published one in {sum(gap <= _CLOSE for gap in gaps)} of {len(gaps)} cells. "
        f"The largest gap is {max(gaps):.1f}."
    )


def _sources(config: Config) -> dict[str, DatasetSource]:
    return {name: config.dataset("li2021", name) for name in config.li2021.datasets}


def _setup(table: str, rows: list[Result], config: Config) -> Iterator[str]:
    masked = [row for row in rows if row["encoding"] == "MASK"] or rows
    by_size: dict[str, list[str]] = {}
    notes: dict[str, list[str]] = {}
    for row in masked:
        # A dataset of ratings has a column for each scale.
        dataset = row["dataset"].rpartition("-")[0] if table in ("10", "12") else row["dataset"]
        by_size.setdefault(row["n_sentences"], []).append(dataset)
        notes.setdefault(dataset, []).extend(
            n for n in row["note"].split("; ") if n.startswith(("subsample", "classes"))
        )
    sizes = [
        f"{size} ({', '.join(dict.fromkeys(names))})" if by_size.keys() - {size} else size
        for size, names in by_size.items()
    ]
    yield from setup_lines(masked, config, f"up to {' or '.join(sizes)} sentences a word")
    yield from (f"{dataset}: {'; '.join(dict.fromkeys(listed))}." for dataset, listed in notes.items() if listed)
    if any(note.startswith("subsample") for listed in notes.values() for note in listed):
        yield "A subsample is a seeded draw, plus what the examples show. Compare its rows with each other."
    yield "All rows are scored on the words that the corpus covers. A baseline that lacks one gets its mean vector."
    yield from _baselines(rows, config)
    if table == "4":
        fixed = config.li2021.similarity
        yield f"Nothing is tuned: k is {fixed.k}, and the outlier baseline keeps {fixed.keep:.0%}."
    else:
        filters = f"k in {grid(config.filter.k)}; outlier shares in {grid(config.filter.outlier.keep)}"
        yield f"Chosen on validation data: {_classifier(table, config)}; {filters}."
    if table == "9":
        yield from _completed_classes(rows, config)


def _completed_classes(rows: list[Result], config: Config) -> Iterator[str]:
    for name, source in _sources(config).items():
        if source.members and name in distinct(rows, "dataset"):
            yield (
                f"{name}'s split files cap its classes, so in-domain membership also comes from {source.members.path}. "
                "That adds positives and raises the scores, which are then not comparable with the published ones."
            )


def _baselines(rows: list[Result], config: Config) -> Iterator[str]:
    origins = {row["method"]: f"is the file {row['model']}" for row in rows if row["encoding"] == "-"}
    if SKIPGRAM in origins and config.li2021.skipgram:
        origins[SKIPGRAM] = (
            f"has {config.skipgram.dimension} dimensions and {config.skipgram.epochs} epochs on this corpus"
        )
    if origins:
        listed = "; ".join(f"{method} {origin}" for method, origin in origins.items())
        yield f"{listed}. The paper's baselines have 300 dimensions, from full Wikipedia."


def _classifier(table: str, config: Config) -> str:
    return captions.svm(config, SVM_GRIDS[table])
