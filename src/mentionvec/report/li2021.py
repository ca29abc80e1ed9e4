"""li2021's tables of scores, beside the published values."""

from collections.abc import Iterator

from mentionvec.datasets.formats import DatasetSource
from mentionvec.li2021_plan import svm_grid, tables_of
from mentionvec.report import li2021_claims, setup
from mentionvec.report.cells import beside_published, coverage, interval
from mentionvec.report.document import Block, Cell, Document, Score, Table
from mentionvec.report.li2021_rows import METRIC_NAMES, Rows, distinct, in_published_order
from mentionvec.report.results import CHOSEN, Row
from mentionvec.report.setup import Config, grid
from mentionvec.targets import FULL, SKIPGRAM, SVM_GRIDS

TITLES = {
    "3": "word classification with a linear SVM",
    "4": "word similarity",
    "8": "word classification with an RBF SVM",
    "9": "word classification with in-domain negatives",
    "10": "predicting the Glasgow norms, or other ratings",
    "12": "predicting the ANEW norms",
}
_RESAMPLED = {"4": "pairs", "10": "test words", "12": "test words"}
_CLOSE = 3  # points


def scores_table(table: str, ours: Rows, theirs: Rows, config: Config) -> Document:
    title, rows = f"li2021, Table {table}: {TITLES[table]}", ours.of(table)
    missing = [
        f"{name} is not scored: its file was not supplied. Put it at {source.path} under data_dir, and run again."
        for name, source in _sources(config).items()
        if table in tables_of(source) and source.optional and not any(r["dataset"].startswith(name) for r in rows)
    ]
    if not rows:
        return Document(title, missing)
    legend = (
        "A cell has this run's score times 100, and the published one in brackets; then a 95% interval from resampling "
        f"the {_RESAMPLED.get(table, 'classes')}; then the share of the {'pairs' if table == '4' else 'words'} that "
        "had vectors. Bold is this run's best, and ? marks a doubtful published value. AVG rows mask the word and NM "
        "rows don't. All rows are scored on the words that the corpus covers; a baseline that lacks one gets its mean "
        "vector there."
    )
    comparisons = [_comparison(table, metric, ours, theirs) for metric in distinct(rows, "metric")]
    blocks = [legend, *comparisons, *li2021_claims.differences(ours, theirs, table)]
    return Document(title, [*_setup(table, rows, config), *missing], blocks)


def static_tables(ours: Rows, theirs: Rows, config: Config) -> Document:
    blocks: list[Block] = []
    for table, title in TITLES.items():
        if rows := ours.of(table + FULL):
            published = [theirs.one(table, row["method"], row["dataset"], row["metric"]) for row in rows]
            header = ["Method", "Dataset", "Metric", "Score (published)", "Difference", "95% interval", "Coverage"]
            cells = sorted(map(_static_row, rows, published), key=lambda row: row[0])
            blocks.append(Table(f"As Table {table}: {title}", header, cells, text_columns=3, secondary=table != "3"))
    rows = [row for table in TITLES for row in ours.of(table + FULL)]
    models = "; ".join(dict.fromkeys(f"{row['method']} is {row['model']}" for row in rows))
    lines = [
        f"This run: {models}. The paper: bert-large-uncased, and GloVe trained on Wikipedia in 300 dimensions.",
        "These rows need no corpus, so every word is scored. With the paper's model, they check the evaluation itself.",
        *(f"Table {table}: {_classifier(table, config)}." for table in SVM_GRIDS if ours.of(table + FULL)),
        *_completed_classes(ours.of(f"9{FULL}"), config),
    ]
    return Document("li2021, static rows: the full datasets", lines, [*static_check(ours, theirs), *blocks])


def static_check(ours: Rows, theirs: Rows) -> list[Block]:
    pairs = ((row, theirs.one("3", row["method"], row["dataset"], row["metric"])) for row in ours.of(f"3{FULL}"))
    gaps = [abs(float(a["value"]) - float(b["value"])) for a, b in pairs if b and a["model"] == b["model"]]
    if not gaps:
        return []
    return [
        f"With the paper's model and the full datasets, the linear BERT_static row is within {_CLOSE} points of the "
        f"published one in {sum(gap <= _CLOSE for gap in gaps)} of {len(gaps)} cells. "
        f"The largest gap is {max(gaps):.1f}."
    ]


def chosen_settings(ours: Rows) -> Iterator[Table]:
    for table in TITLES:
        if rows := ours.of(table + CHOSEN):
            datasets, methods = distinct(rows, "dataset"), distinct(rows, "method")
            cells = [[method, *(_chosen(rows, method, dataset) for dataset in datasets)] for method in methods]
            yield Table(f"Table {table}: {TITLES[table]}", ["Method", *datasets], cells, secondary=True)


def _sources(config: Config) -> dict[str, DatasetSource]:
    return {name: DatasetSource.named(config["datasets"], "li2021", name) for name in config["li2021"]["datasets"]}


def _comparison(table: str, metric: str, ours: Rows, theirs: Rows) -> Table:
    datasets = in_published_order(ours.of(table), theirs.of(table), "dataset")
    methods = distinct([*theirs.of("3"), *ours.of(table)], "method")

    def cell(method: str, dataset: str) -> Cell:
        row, published = (rows.one(table, method, dataset, metric) for rows in (ours, theirs))
        if not row:
            return beside_published(row, published)
        rivals = (float(rival["value"]) for other in methods if (rival := ours.one(table, other, dataset, metric)))
        return Score(
            beside_published(row, published), (interval(row), coverage(row)), float(row["value"]) == max(rivals)
        )

    rows = [[method, *(cell(method, dataset) for dataset in datasets)] for method in methods]
    filled = [row for row in rows if set(row[1:]) != {"–"}]
    return Table(METRIC_NAMES.get(metric, metric), ["Method", *datasets], filled, secondary=metric == "kendall")


def _static_row(row: Row, published: Row | None) -> list[str]:
    difference = f"{float(row['value']) - float(published['value']):+z.1f}" if published else "–"
    names = (row["method"], row["dataset"], METRIC_NAMES.get(row["metric"], row["metric"]))
    return [*names, beside_published(row, published), difference, interval(row), coverage(row)]


def _chosen(rows: list[Row], method: str, dataset: str) -> Cell:
    values = {row["metric"]: row["value"] for row in rows if (row["method"], row["dataset"]) == (method, dataset)}
    dropped = values.pop("dropped", None)
    settings = ", ".join(f"{name}={value}" for name, value in values.items())
    return Score(settings, [f"{dropped}% dropped"]) if dropped else settings or "–"


def _setup(table: str, rows: list[Row], config: Config) -> Iterator[str]:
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
    yield from setup.li2021_run(
        config, ", ".join(distinct(masked, "model")), f"up to {' or '.join(sizes)} sentences a word"
    )
    yield from (f"{dataset}: {'; '.join(dict.fromkeys(listed))}." for dataset, listed in notes.items() if listed)
    if any(note.startswith("subsample") for listed in notes.values() for note in listed):
        yield "A subsample is a seeded draw, plus what the examples show. Compare its rows with each other."
    yield from _baselines(rows, config)
    if table == "4":
        yield "Nothing is tuned: k is {k}, and the outlier baseline keeps {keep:.0%}.".format(
            **config["li2021"]["similarity"]
        )
    else:
        filters = f"k in {grid(config['filter']['k'])}, outlier shares in {grid(config['filter']['outlier']['keep'])}"
        yield f"Chosen on validation data: {_classifier(table, config)}, {filters}."
    if table == "9":
        yield from _completed_classes(rows, config)


def _completed_classes(rows: list[Row], config: Config) -> Iterator[str]:
    for name, source in _sources(config).items():
        if source.members and name in distinct(rows, "dataset"):
            yield (
                f"{name}'s split files cap its classes, so in-domain membership also comes from {source.members.path}. "
                "That adds positives and raises the scores, which are then not comparable with the published ones."
            )


def _baselines(rows: list[Row], config: Config) -> Iterator[str]:
    origins = {row["method"]: f"is the file {row['model']}" for row in rows if row["encoding"] == "-"}
    if SKIPGRAM in origins and config["li2021"]["skipgram"]:
        origins[SKIPGRAM] = "has {dimension} dimensions and {epochs} epochs on this corpus".format(**config["skipgram"])
    if origins:
        listed = "; ".join(f"{method} {origin}" for method, origin in origins.items())
        yield f"{listed}. The paper's baselines have 300 dimensions, from full Wikipedia."


def _classifier(table: str, config: Config) -> str:
    return ", ".join(f"{name} in {grid(values)}" for name, values in svm_grid(config["svm"], table).items())
