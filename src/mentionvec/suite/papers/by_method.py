"""What tables share whose rows are named methods."""

from collections.abc import Sequence
from statistics import fmean

from mentionvec.suite.report.document import ABSENT, Cell, Score, Table
from mentionvec.suite.tables import claims
from mentionvec.suite.tables.cells import best_marked, difference, scored
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.prose import leaders, one_or_tie
from mentionvec.suite.tables.results import METRIC_NAMES, VERSUS, Result, Run, distinct, in_published_order


def scores_and_differences(table: ScoreTable, run: Run, row_order: Sequence[Result]) -> list[Table]:
    """The scores for each metric beside the published ones, and the differences behind the table's claims."""
    ours = run.ours.of(table.id)
    metrics = distinct(ours, "metric")
    datasets = in_published_order(ours, run.theirs.of(table.published_id), "dataset")
    methods = distinct([*row_order, *ours], "method")

    def cell(method: str, dataset: str, metric: str) -> Cell:
        published = run.theirs.one(table.published_id, method, dataset, metric)
        return scored(run.ours.one(table.id, method, dataset, metric), published)

    tables: list[Table] = []
    paired: list[list[Cell]] = []
    for metric in metrics:
        rows = [[method, *(cell(method, dataset, metric) for dataset in datasets)] for method in methods]
        filled = best_marked([row for row in rows if any(isinstance(cell, Score) for cell in row)])
        caption = f"{METRIC_NAMES.get(metric, metric)} of each method, by dataset"
        tables.append(Table(caption, ["Method", *datasets], filled, secondary=bool(tables)))
    for claim in table.claims:
        found = claims.differences(claim, table, run)
        if found:
            cells = {row["dataset"]: difference(row, claims.mark_of(row, claim, run)) for _, row in found}
            paired.append([claims.pair(claim), *(cells.get(dataset, ABSENT) for dataset in datasets)])
    for other, method in _unclaimed_pairs(table, run):
        gaps = (run.ours.of(table.id + VERSUS + other, method=method, dataset=dataset) for dataset in datasets)
        paired.append([f"{method} − {other}", *(difference(rows[0] if rows else None) for rows in gaps)])
    caption = f"Paired differences in {'MAP' if 'MAP' in metrics else 'Spearman'} between two methods"
    if paired:
        tables.append(Table(caption, ["Methods", *datasets], paired, secondary=True))
    return tables


def _unclaimed_pairs(table: ScoreTable, run: Run) -> list[tuple[str, str]]:
    """The paired differences to rows that no claim is about, such as the user's own vectors."""
    claimed = {name for claim in table.claims for name in (claim.method.name, claim.baseline.name)}
    others = (name for name in distinct(run.ours.of(table.id), "method") if name not in claimed)
    files = (name for name in others if run.ours.of(table.id, method=name, encoding="-"))
    compared = {name: run.ours.of(table.id + VERSUS + name) for name in files}
    return [(name, method) for name, rows in compared.items() for method in distinct(rows, "method")]


def highest_row(table: ScoreTable, run: Run) -> str:
    """A finding for any table of methods by datasets: the method with the highest mean, and its runner-up."""
    rows = next(filter(None, map(run.ours.of, table.ids)), [])
    metric = next((name for name in ("MAP", "spearman", "F1") if name in distinct(rows, "metric")), None)
    columns: dict[str, dict[str, float]] = {}
    for row in (row for row in rows if row["metric"] == metric):
        columns.setdefault(row["method"], {}).setdefault(row["dataset"], float(row["value"]))
    widest = max(map(len, columns.values()), default=0)
    means = {f"“{name}”": fmean(values.values()) for name, values in columns.items() if len(values) == widest}
    if not metric:
        return ""
    best = leaders(means)
    others = {name: mean for name, mean in means.items() if name not in best}
    places = [best, leaders(others)] if others and len(best) == 1 else [best]
    listed = ", and then ".join(f"{one_or_tie(names)} with {means[names[0]]:.1f}" for names in places)
    over = "" if widest == 1 else f", as the mean of {widest} columns,"
    return f"By {METRIC_NAMES.get(metric, metric)}{over} the best is {listed}."
