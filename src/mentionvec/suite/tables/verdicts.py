"""A paper's table of verdicts, and the appendix of its chosen settings."""

from mentionvec.suite.report.document import Block, Cell, Table
from mentionvec.suite.tables import captions, claims
from mentionvec.suite.tables.cells import settings_chosen
from mentionvec.suite.tables.paper import Paper
from mentionvec.suite.tables.results import CHOSEN, METRIC_NAMES, Run, distinct


def verdicts(paper: Paper, run: Run) -> list[Block]:
    """Each claim, judged over all the tables that make it."""
    rows: list[list[Cell]] = []
    for claim in paper.claims:
        making = [table for table in paper.tables if claim in table.claims and claims.differences(claim, table, run)]
        if making:
            groups = claims.by_dataset(claim, making, run)
            published = [[claims.published_difference(claim, *found, run) for found in group] for group in groups]
            judged = claims.judgement([[row for _, row in group] for group in groups], leads=claim.leads)
            rows.append([making[0].link(claim.text), *judged, claims.mean_difference(published), claims.pair(claim)])
    metrics = dict.fromkeys(METRIC_NAMES.get(metric, metric) for claim in paper.claims for metric in claim.metrics)
    legend = (
        f"For, open and against count datasets, by {' or '.join(metrics)}.",
        "The paper's difference is its mean over the same cells.",
        paper.verdict_note,
        f"Corpus: {captions.corpus(run.config)}.",
    )
    table = Table("The verdict on each claim", [*claims.HEADER, "In the paper", "Between"], rows, text_columns=2)
    return [table, " ".join(filter(None, legend))] if rows else []


def chosen_settings(paper: Paper, run: Run) -> list[Block]:
    blocks: list[Block] = []
    for table in paper.tables:
        id = table.id + CHOSEN
        rows = run.ours.of(id)
        # A table with several numbers of sentences for one cell shows its settings itself.
        if rows and len({(row["method"], row["dataset"], row["metric"]) for row in rows}) == len(rows):
            datasets = distinct(rows, "dataset")
            methods = distinct(rows, "method")
            body = [[m, *(settings_chosen(run.ours.of(id, method=m, dataset=d)) for d in datasets)] for m in methods]
            blocks.append(Table(table.title, ["Method", *datasets], body, secondary=True))
    return blocks
