"""A paper's table of verdicts, and the appendix of its chosen settings."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from mentionvec.pipeline.evaluation.scores import CLASS_METRICS
from mentionvec.suite.config.tables import Claim
from mentionvec.suite.report.document import ABSENT, Block, Cell, Table
from mentionvec.suite.tables import captions, claims, verdict_rules
from mentionvec.suite.tables.cells import settings_chosen
from mentionvec.suite.tables.claims import Found, Published
from mentionvec.suite.tables.paper import Paper
from mentionvec.suite.tables.prose import listed
from mentionvec.suite.tables.results import CHOSEN, METRIC_NAMES, Result, Run, distinct

HEADER = (
    "Claim",
    "Verdict",
    "Mean difference",
    "95% interval",
    "In the paper",
    "Datasets",
    "Worst",
    "Between",
    "Caution",
)
_ONE_SPLIT = "Not re-split, so the interval leaves out the draw of the words."


def verdicts(paper: Paper, run: Run) -> list[Block]:
    """Each claim, judged over all the tables that make it."""
    rows: list[list[Cell]] = []
    for claim in paper.claims:
        making = [table for table in paper.tables if claim in table.claims and claims.differences(claim, table, run)]
        if making:
            rows.append([making[0].link(claim.text), *_judgement(claim, claims.by_dataset(claim, making, run), run)])
    metrics = dict.fromkeys(METRIC_NAMES.get(metric, metric) for claim in paper.claims for metric in claim.metrics)
    legend = (
        f"Differences are in {' or '.join(metrics)}. A dataset's is its mean over all tables with the claim.",
        "The paper's is its mean over those cells that it has, if it has some for each dataset, with ? if one of them",
        "is doubtful. The worst dataset is the one that speaks least for the claim.",
        f"Corpus: {captions.corpus(run.config)}.",
    )
    return [Table("The verdict on each claim", HEADER, rows, text_columns=2), " ".join(legend)] if rows else []


def _judgement(claim: Claim, found: Mapping[str, Sequence[Found]], run: Run) -> list[str]:
    if not found:
        return [verdict_rules.UNTESTED, ABSENT, ABSENT, ABSENT, "0", ABSENT, claims.pair(claim), ""]
    by_name = {dataset: [row for _, row in group] for dataset, group in found.items()}
    by_dataset = list(by_name.values())
    mean = verdict_rules.pooled(by_dataset)
    published = _published(claim, found, run)
    published_value = published.value if published else None
    verdict = verdict_rules.verdict(mean, published_value, leads=claim.leads)
    cautions = []
    if verdict == verdict_rules.SMALLER:
        cautions.append("The effect itself holds." if mean.excludes_zero else "There may be no such effect.")
    if verdict == verdict_rules.UNDECIDED:
        cautions.append(verdict_rules.data_needed(by_dataset, published_value, leads=claim.leads))
    return [
        verdict,
        f"{mean.value:+z.1f}",
        "[{:z.1f}, {:z.1f}]".format(*mean.ends) if mean.freedom else ABSENT,
        str(published or ABSENT),
        str(len(found)),
        _worst(claim, by_name) if len(found) > 1 else ABSENT,
        claims.pair(claim),
        " ".join([*cautions, *_limits(claim, found)]),
    ]


def _limits(claim: Claim, found: Mapping[str, Sequence[Found]]) -> Iterator[str]:
    """What a reader should know of the evidence, whatever the verdict."""
    by_name = {dataset: [row for _, row in group] for dataset, group in found.items()}
    against = [name for name, rows in by_name.items() if verdict_rules.evidence(rows, leads=claim.leads) == "against"]
    if len(found) == 1:
        yield f"It rests on {listed(found)} alone."
    elif against:
        yield f"The opposite holds on {listed(against)}."
    ids = {table.target: table.published_id for group in found.values() for table, _ in group}
    if len(ids) > 1:
        yield f"It pools Tables {listed(sorted(ids.values(), key=lambda id: (len(id), id)))}."
    # Pairs and ratings are resampled by their words anyway.
    if any(row["metric"] in CLASS_METRICS and not row["resplits"] for rows in by_name.values() for row in rows):
        yield _ONE_SPLIT


def _published(claim: Claim, found: Mapping[str, Sequence[Found]], run: Run) -> Published | None:
    gaps = ([claims.published_difference(claim, *cell, run) for cell in group] for group in found.values())
    known = [list(filter(None, group)) for group in gaps]
    if not all(known):
        return None
    mean = fmean(fmean(gap.value for gap in group) for group in known)
    return Published(mean, max(gap.mark for group in known for gap in group))


def _worst(claim: Claim, by_name: Mapping[str, Sequence[Result]]) -> str:
    values = {dataset: verdict_rules.pooled([rows]).value for dataset, rows in by_name.items()}
    worst = (min if claim.leads else max)(values, key=values.__getitem__)
    mark = claims.MARKS[verdict_rules.evidence(by_name[worst], leads=claim.leads)]
    return f"{worst} {values[worst]:+z.1f} {mark}".strip()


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
