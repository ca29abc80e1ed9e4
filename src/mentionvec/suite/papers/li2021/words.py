"""li2021's tables of words: their rows of `results.tsv`, and their layout beside the published values."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.pipeline.filtering.filters import ALL
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers import by_method
from mentionvec.suite.papers.li2021 import baselines
from mentionvec.suite.report.document import Block, Document
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.captions import grid
from mentionvec.suite.tables.experiment import SKIPGRAM
from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import Result, Run, distinct
from mentionvec.suite.tables.summaries import Scored, paired_results

METHOD = "AVG_filter"  # the paper's own


def results(table: ScoreTable, scored: Sequence[Scored], paper: Paper, seed: int) -> Iterator[Result]:
    """With the differences behind all the paper's claims, and those of its method to each file of vectors."""
    claimed = [(claim.method.name, claim.baseline.name) for claim in paper.claims]
    files = [(METHOD, labels["method"]) for labels, _ in scored if labels["encoding"] == "-"]
    return paired_results(scored, table.names, [*claimed, *files], seed)


def layout(table: ScoreTable, run: Run) -> Document | None:
    rows = run.ours.of(table.id)
    missing = [
        f"{name} is not scored: its file was not supplied. Put it at {source.path} under data_dir, and run again."
        for name, source in _sources(table, run.config).items()
        if source.optional and not any(row["dataset"].startswith(name) for row in rows)
    ]
    if not rows:
        return Document(table.title, missing) if missing else None
    first, *others = by_method.scores_and_differences(table, run, row_order=run.theirs.of(baselines.MAIN_TABLE))
    blocks: list[Block] = [first, *baselines.far_from_published(table, run), *others]
    return Document(table.title, [*_setup(table, run), *missing], blocks)


def reproduction(table: ScoreTable, run: Run) -> str:
    """The paper's own method, beside its published scores."""
    rows = run.ours.of(table.id, method=METHOD, metric="MAP")
    known = [(float(row["value"]), float(theirs["value"])) for row, theirs in run.with_published(rows, table.id)]
    if not known:
        return by_method.highest_row(table, run)
    ours, theirs = map(fmean, zip(*known, strict=True))
    most = max(int(row["n_sentences"]) for row in rows)
    return (
        "Li and others hide a noun in its sentences, average what BERT makes of the gap, and filter out sentences that "
        f"fit no other noun. Over {len(known)} of their datasets, such vectors score {ours:.1f} out of 100 (MAP) here, "
        f"against the published {theirs:.1f}. This run has {rows[0]['model']} and at most {most} sentences a word, "
        "where they had bert-large-uncased and 500."
    )


def setup_lines(rows: Sequence[Result], config: Config, sentences: str) -> list[str]:
    return run_and_paper(config, ", ".join(distinct(rows, "model")), captions.precision(rows, config), sentences)


def run_and_paper(config: Config, models: str, precision: str, sentences: str) -> list[str]:
    """The two lines that set this run's model and corpus against the paper's."""
    fall_back = "" if config.filter.fall_back == ALL else " A word that would lose all its mentions keeps one."
    return [
        f"This run: {models} in {precision}, {sentences}. Corpus: {captions.corpus(config)}.{fall_back}",
        "The paper: bert-large-uncased, up to 500 sentences a word. Corpus: English Wikipedia of May 2016.",
    ]


def svm_caption(table: ScoreTable, config: Config) -> str:
    svm_grid = table.svm_grid(table.only["kind"])
    assert svm_grid
    return captions.svm(config, svm_grid)


def completed_classes(table: ScoreTable, run: Run) -> Iterator[str]:
    for name, source in _sources(table, run.config).items():
        if table.in_domain and source.members and run.ours.of(table.id, dataset=name):
            yield (
                f"{name}'s split files cap its classes, so in-domain membership also comes from {source.members.path}. "
                "That adds positives and raises the scores, which are then not comparable with the published ones."
            )


def _sources(table: ScoreTable, config: Config) -> dict[str, DatasetSource]:
    sources = {name: config.dataset(table.paper, name) for name in table.datasets}
    return {name: source for name, source in sources.items() if table.fits(source)}


def _setup(table: ScoreTable, run: Run) -> Iterator[str]:
    config = run.config
    kind = table.only["kind"]
    rows = run.ours.of(table.id)
    masked = [row for row in rows if row["encoding"] == "MASK"] or rows
    by_size: dict[str, list[str]] = {}
    notes: dict[str, list[str]] = {}
    for row in masked:
        # A dataset of ratings has a column for each scale.
        dataset = row["dataset"].rpartition("-")[0] if kind == "ratings" else row["dataset"]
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
    if kind == "pairs":
        fixed = config.similarity
        yield f"Nothing is tuned: k is {fixed.k}, and the outlier baseline keeps {fixed.keep:.0%}."
    else:
        filters = f"k in {grid(config.filter.k)}; outlier shares in {grid(config.filter.outlier.keep)}"
        yield f"Chosen on validation data: {svm_caption(table, config)}; {filters}."
    yield from completed_classes(table, run)


def _baselines(rows: list[Result], config: Config) -> Iterator[str]:
    origins = {row["method"]: f"is the file {row['model']}" for row in rows if row["encoding"] == "-"}
    if SKIPGRAM in origins and config.li2021.skipgram:
        origins[SKIPGRAM] = (
            f"has {config.skipgram.dimension} dimensions and {config.skipgram.epochs} epochs on this corpus"
        )
    if origins:
        listed = "; ".join(f"{method} {origin}" for method, origin in origins.items())
        yield f"{listed}. The paper's baselines have 300 dimensions, from full Wikipedia."
