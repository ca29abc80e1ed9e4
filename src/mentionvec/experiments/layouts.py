"""The usual layouts: methods by datasets beside the published values, verdicts on claims, and chosen settings."""

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from mentionvec.experiments import captions, claims
from mentionvec.experiments.cells import beside_published, coverage, difference, interval
from mentionvec.experiments.results import CHOSEN, METRIC_NAMES, VERSUS, Result, Run, distinct, in_published_order
from mentionvec.report.document import Block, Cell, Document, Score, Table

if TYPE_CHECKING:
    from mentionvec.experiments.tables import Paper, ScoreTable

CELLS = "A cell has this run's score times 100, and the published one in brackets; then a 95% interval from resampling"


def methods_by_datasets(table: "ScoreTable", run: Run) -> Document | None:
    blocks = [block for id in table.ids for block in comparisons(id, table.claims, run, run.theirs.of(id))]
    legend = f"{CELLS}; then the share of the words that had vectors. Bold is this run's best."
    return Document(table.title, [f"Corpus: {captions.corpus(run.config)}."], [legend, *blocks]) if blocks else None


def comparisons(table: str, made: Sequence[claims.Claim], run: Run, row_order: Sequence[Result]) -> list[Table]:
    """A grid's scores for each metric, and the differences behind its claims."""
    ours = run.ours.of(table)
    metrics = distinct(run.ours.of(table), "metric")
    datasets = in_published_order(ours, run.theirs.of(table), "dataset")
    methods = distinct([*row_order, *ours], "method")

    def cell(method: str, dataset: str, metric: str) -> Cell:
        row = run.ours.one(table, method, dataset, metric)
        published = run.theirs.one(table, method, dataset, metric)
        if not row:
            return beside_published(row, published)
        best = max(float(rival["value"]) for rival in run.ours.of(table, dataset=dataset, metric=metric))
        return Score(beside_published(row, published), (interval(row), coverage(row)), float(row["value"]) == best)

    tables = []
    paired = []
    for metric in metrics:
        rows = [[method, *(cell(method, dataset, metric) for dataset in datasets)] for method in methods]
        filled = [row for row in rows if set(row[1:]) != {"–"}]
        caption = METRIC_NAMES.get(metric, metric)
        tables.append(Table(caption, ["Method", *datasets], filled, secondary=metric == "kendall"))
    for claim in made:
        found = claim.differences(run.ours, [table])
        if found:
            cells = {row["dataset"]: Score(claims.marked(row, claim, run), [interval(row)]) for row in found}
            paired.append([f"{claim.method} − {claim.other}", *(cells.get(dataset, "–") for dataset in datasets)])
    for other, method in _unclaimed_pairs(table, made, run):
        gaps = (run.ours.of(table + VERSUS + other, method=method, dataset=dataset) for dataset in datasets)
        paired.append([f"{method} − {other}", *(difference(rows[0] if rows else None) for rows in gaps)])
    metric = "MAP" if "MAP" in metrics else "Spearman"
    caption = f"Paired differences in {metric}{claims.key_to_marks(run)}"
    if paired:
        tables.append(Table(caption, ["Methods", *datasets], paired, secondary=True))
    return tables


def _unclaimed_pairs(table: str, made: Sequence[claims.Claim], run: Run) -> list[tuple[str, str]]:
    """The paired differences to rows that no claim is about, such as the user's own vectors."""
    claimed = {name for claim in made for name in (claim.method, claim.other)}
    others = (name for name in distinct(run.ours.of(table), "method") if name not in claimed)
    files = (name for name in others if run.ours.of(table, method=name, encoding="-"))
    return [(name, method) for name in files for method in distinct(run.ours.of(table + VERSUS + name), "method")]


def highest_row(table: "ScoreTable", run: Run) -> str:
    """A finding for any grid of methods by datasets: the method with the highest mean, and its runner-up."""
    rows = next(filter(None, map(run.ours.of, table.ids)), [])
    metric = next((name for name in ("MAP", "spearman", "F1") if name in distinct(rows, "metric")), None)
    columns: dict[str, dict[str, float]] = {}
    for row in (row for row in rows if row["metric"] == metric):
        columns.setdefault(row["method"], {}).setdefault(row["dataset"], float(row["value"]))
    widest = max(map(len, columns.values()), default=0)
    means = sorted(((fmean(c.values()), name) for name, c in columns.items() if len(c) == widest), reverse=True)
    listed = ", then ".join(f"{name} {mean:.1f}" for mean, name in means[:2])
    over = "on its one column" if widest == 1 else f"over {widest} columns"
    if not metric:
        return "No scores: an input is missing."
    return f"Highest {METRIC_NAMES.get(metric, metric)} {over}: {listed}."


def verdicts(paper: "Paper", run: Run, remark: str = "") -> list[Block]:
    """Each claim, judged over all the tables that make it."""
    rows = []
    for claim in paper.claims:
        tables = (id for table in paper.tables if claim in table.claims for id in table.ids)
        found = claim.differences(run.ours, tables)
        if found:
            groups = claim.by_dataset(found, run)
            published = [[claim.published_difference(run.theirs, row) for row in group] for group in groups]
            text = f"{claim.text} ({claim.method} − {claim.other})"
            rows.append([*claims.finding(text, groups, leads=claim.leads), claims.mean_difference(published)])
    legend = (
        f"Corpus: {captions.corpus(run.config)}. For, open and against count datasets, by MAP or Spearman. The last "
        f"column is the paper's mean difference over the same cells. {remark}"
    )
    table = Table(f"{paper.name}'s claims", [*claims.HEADER, "In the paper"], rows, text_columns=2)
    return [table, legend.strip()] if rows else []


def chosen_settings(paper: "Paper", run: Run) -> list[Block]:
    def cell(rows: list[Result]) -> Cell:
        values = {row["metric"]: row["value"] for row in rows}
        dropped = values.pop("dropped", None)
        settings = ", ".join(f"{name}={value}" for name, value in values.items())
        return Score(settings, [f"{dropped}% dropped"]) if dropped else settings or "–"

    blocks: list[Block] = []
    for table in paper.tables:
        id = table.ids[0] + CHOSEN
        rows = run.ours.of(id)
        # A table with several numbers of sentences for one cell shows its settings itself.
        if rows and len({(row["method"], row["dataset"], row["metric"]) for row in rows}) == len(rows):
            datasets = distinct(rows, "dataset")
            methods = distinct(rows, "method")
            body = [[m, *(cell(run.ours.of(id, method=m, dataset=d)) for d in datasets)] for m in methods]
            blocks.append(Table(table.title, ["Method", *datasets], body, secondary=True))
    return blocks
