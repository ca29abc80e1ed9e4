"""The paired differences behind a claim."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mentionvec.suite.config.tables import Claim
from mentionvec.suite.tables.cells import doubt
from mentionvec.suite.tables.experiment import levels_in
from mentionvec.suite.tables.levels import as_text, cells_of, comparison, phrase
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import CHOSEN, VERSUS, Result, Run, stem_among
from mentionvec.suite.tables.verdict_rules import evidence

MARKS = {"for": "✓", "against": "✗", "open": ""}
_OF_A_CELL = ("model", "encoding", "layer", "strategy", "n_sentences", "method", "dataset")
Found = tuple[ScoreTable, Result]  # a paired difference, and the table or part that has it


class Published(NamedTuple):
    """A difference between published values."""

    value: float
    mark: str  # of doubt

    def __str__(self) -> str:
        return f"{self.value:+z.1f}{self.mark}"


def baseline_name(claim: Claim) -> str:
    """What ends the id under which the differences to the claim's baseline stand."""
    return claim.baseline.name or phrase(claim.baseline.model_dump())


def pair(claim: Claim) -> str:
    listed = claim.method.model_dump(exclude={"name"}).items()
    levels = (" or ".join(phrase({factor: level}) for level in levels) for factor, levels in listed)
    return f"{claim.method.name or ', '.join(levels)} − {baseline_name(claim)}"


def is_about(claim: Claim, row: Result) -> bool:
    """Whether a result is of the claim's method, at a number of sentences that it covers."""
    if claim.method.name and row["method"] != claim.method.name:
        return False
    own = levels_in(row)
    for factor, levels in claim.method.model_dump(exclude={"name"}).items():
        if own[factor] not in (as_text(factor, level) for level in levels):
            return False
    sentences = 0 if row["n_sentences"] == "-" else int(row["n_sentences"])
    return (claim.min_sentences or 0) <= sentences <= (claim.max_sentences or math.inf)


def differences(claim: Claim, table: ScoreTable, run: Run) -> list[Found]:
    found = ((part, row) for part in table.scored_parts for row in run.ours.of(part.id + VERSUS + baseline_name(claim)))
    return [(part, row) for part, row in found if row["metric"] in claim.metrics and is_about(claim, row)]


def is_idle(claim: Claim, difference: Result, run: Run) -> bool:
    """Whether the method did nothing, so that the comparison says nothing of it."""
    if claim.about_filter:
        chosen = difference["table"].partition(VERSUS)[0] + CHOSEN
        same = {column: difference[column] for column in _OF_A_CELL}
        shares = (row["resplit_value"] or row["value"] for row in run.ours.of(chosen, metric="dropped", **same))
        if 0 in map(float, shares):
            return True
    return not any(float(difference[column]) for column in ("value", "ci_low", "ci_high"))


def by_dataset(claim: Claim, tables: Iterable[ScoreTable], run: Run) -> dict[str, list[Found]]:
    """The differences that are evidence. The scales of ratings, such as Glasgow-VAL, are one dataset."""
    groups: dict[str, list[Found]] = {}
    for part, row in (found for table in tables for found in differences(claim, table, run)):
        if not is_idle(claim, row, run):
            dataset = stem_among(row["dataset"], run.config.datasets) or row["dataset"]
            groups.setdefault(part.same_datasets.get(dataset, dataset), []).append((part, row))
    return groups


def published_difference(claim: Claim, table: ScoreTable, difference: Result, run: Run) -> Published | None:
    """That between the published values of the same two rows."""
    if claim.method.name and claim.baseline.name:
        rows = [{"method": claim.method.name}, {"method": claim.baseline.name}]
    elif table.published_by:
        own = {column: difference[column] for column in table.published_by}
        rows = [own, own | claim.baseline.model_dump(include=set(own))]
    else:
        pairs = comparison(table, claim.baseline).baselines.items()
        rows = next([cells_of(a), cells_of(b)] for a, b in pairs if cells_of(a).items() <= difference.items())
    column = {"dataset": difference["dataset"], "metric": difference["metric"]}
    first, second = (run.theirs.of(table.published_id, **column, **cells) for cells in rows)
    if not (first and second):
        return None
    return Published(float(first[-1]["value"]) - float(second[-1]["value"]), doubt([first[-1], second[-1]]))


def mark_of(difference: Result, claim: Claim, run: Run) -> str:
    if is_idle(claim, difference, run):
        return "idle"
    return "" if run.config.is_demo else MARKS[evidence([difference], leads=claim.leads)]
