"""The usual layouts: methods by datasets beside the published values, verdicts on claims, and chosen settings."""

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from mentionvec.suite.report.document import ABSENT, Block, Cell, Document, Score, Table
from mentionvec.suite.tables import captions, claims
from mentionvec.suite.tables.cells import best_marked, difference, scored, settings_chosen
from mentionvec.suite.tables.results import CHOSEN, METRIC_NAMES, VERSUS, Result, Run, distinct, in_published_order

if TYPE_CHECKING:
    from mentionvec.suite.tables.tables import Paper, ScoreTable


def methods_by_datasets(table: "ScoreTable", run: Run) -> Document | None:
    blocks = [block for id in table.ids for block in comparisons(id, table.claims, run, run.theirs.of(id))]
    return Document(table.title, [f"Corpus: {captions.corpus(run.config)}."], blocks) if blocks else None


def comparisons(table: str, made: Sequence[claims.Claim], run: Run, row_order: Sequence[Result]) -> list[Table]:
    """A grid's scores for each metric, and the differences behind its claims."""
    ours = run.ours.of(table)
    metrics = distinct(run.ours.of(table), "metric")
    datasets = in_published_order(ours, run.theirs.of(table), "dataset")
    methods = distinct([*row_order, *ours], "method")

    def cell(method: str, dataset: str, metric: str) -> Cell:
        return scored(run.ours.one(table, method, dataset, metric), run.theirs.one(table, method, dataset, metric))

    tables: list[Table] = []
    paired: list[list[Cell]] = []
    for metric in metrics:
        rows = [[method, *(cell(method, dataset, metric) for dataset in datasets)] for method in methods]
        filled = best_marked([row for row in rows if any(isinstance(cell, Score) for cell in row)])
        caption = f"{METRIC_NAMES.get(metric, metric)} of each method, by dataset"
        tables.append(Table(caption, ["Method", *datasets], filled, secondary=bool(tables)))
    for claim in made:
        found = claim.differences(run.ours, [table])
        if found:
            cells = {row["dataset"]: difference(row, claims.mark_of(row, claim, run)) for row in found}
            paired.append([f"{claim.method} − {claim.other}", *(cells.get(dataset, ABSENT) for dataset in datasets)])
    for other, method in _unclaimed_pairs(table, made, run):
        gaps = (run.ours.of(table + VERSUS + other, method=method, dataset=dataset) for dataset in datasets)
        paired.append([f"{method} − {other}", *(difference(rows[0] if rows else None) for rows in gaps)])
    caption = f"Paired differences in {'MAP' if 'MAP' in metrics else 'Spearman'} between two methods"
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
    if not metric:
        return ""
    listed = ", and then ".join(f"“{name}” with {mean:.1f}" for mean, name in means[:2])
    over = "" if widest == 1 else f", as the mean of {widest} columns,"
    return f"By {METRIC_NAMES.get(metric, metric)}{over} the best is {listed}."


def verdicts(paper: "Paper", run: Run, remark: str = "") -> list[Block]:
    """Each claim, judged over all the tables that make it."""
    rows: list[list[Cell]] = []
    for claim in paper.claims:
        making = [table for table in paper.tables if claim in table.claims and claim.differences(run.ours, table.ids)]
        if making:
            groups = claim.by_dataset(claim.differences(run.ours, [id for table in making for id in table.ids]), run)
            published = [[claim.published_difference(run.theirs, row) for row in group] for group in groups]
            text, *judged = claims.finding(claim.text, groups, leads=claim.leads)
            pair = f"{claim.method} − {claim.other}"
            rows.append([making[0].link(text), *judged, claims.mean_difference(published), pair])
    legend = (
        f"For, open and against count datasets, by MAP or Spearman. The paper's difference is its mean over the same "
        f"cells. {remark} Corpus: {captions.corpus(run.config)}."
    )
    header = [*claims.HEADER, "In the paper", "Between"]
    return [Table("The verdict on each claim", header, rows, text_columns=2), legend] if rows else []


def chosen_settings(paper: "Paper", run: Run) -> list[Block]:
    blocks: list[Block] = []
    for table in paper.tables:
        id = table.ids[0] + CHOSEN
        rows = run.ours.of(id)
        # A table with several numbers of sentences for one cell shows its settings itself.
        if rows and len({(row["method"], row["dataset"], row["metric"]) for row in rows}) == len(rows):
            datasets = distinct(rows, "dataset")
            methods = distinct(rows, "method")
            body = [[m, *(settings_chosen(run.ours.of(id, method=m, dataset=d)) for d in datasets)] for m in methods]
            blocks.append(Table(table.title, ["Method", *datasets], body, secondary=True))
    return blocks
