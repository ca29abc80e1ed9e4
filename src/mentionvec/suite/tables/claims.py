"""The paired differences behind a claim, and how they become a verdict on it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from mentionvec.suite.config.tables import Claim
from mentionvec.suite.tables.experiment import levels_in
from mentionvec.suite.tables.levels import as_text, cells_of, comparison, phrase
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import CHOSEN, VERSUS, Result, Run, seeds_of, stem_among

HEADER = ("Claim", "Verdict", "For", "Open", "Against", "Mean difference")
_ENOUGH_SEEDS = 3
_MARGIN = 1.5  # with fewer seeds, since an interval over classes can't see what a seed does to all of them at once
_FEWEST_SCORES = 6  # classes times seeds
ONE_DATASET = (
    f"A difference counts if its 95% interval excludes zero. With under {_ENOUGH_SEEDS} seeds it must do so at "
    f"{_MARGIN} times its width, and with under {_FEWEST_SCORES} scores, of classes times seeds, it stays open."
)
METHOD = (
    "each dataset counts once, for or against a claim, by the mean of its paired differences and of their intervals' "
    f"ends. {ONE_DATASET} An idle comparison, as where a filter dropped nothing, is left out. A claim is undecided "
    "unless a third of the datasets count, and at least two if there are several. It holds, or is contradicted, if "
    "half say so and none says otherwise; in part, if fewer do. With some each way it is mixed."
)
VERDICTS = ("holds", "holds in part", "mixed", "undecided", "untested", "contradicted in part", "contradicted")
MARKS = {"for": "✓", "against": "✗", "open": ""}
_OF_A_CELL = ("model", "encoding", "layer", "strategy", "n_sentences", "method", "dataset")
Found = tuple[ScoreTable, Result]  # a paired difference, and the table or part that has it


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
        if any(float(row["value"]) == 0 for row in run.ours.of(chosen, metric="dropped", **same)):
            return True
    return not any(float(difference[column]) for column in ("value", "ci_low", "ci_high"))


def by_dataset(claim: Claim, tables: Iterable[ScoreTable], run: Run) -> list[list[Found]]:
    """The differences that are evidence. The scales of ratings, such as Glasgow-VAL, are one dataset."""
    groups: dict[str, list[Found]] = {}
    for part, row in (found for table in tables for found in differences(claim, table, run)):
        if not is_idle(claim, row, run):
            dataset = stem_among(row["dataset"], run.config.datasets) or row["dataset"]
            groups.setdefault(part.same_datasets.get(dataset, dataset), []).append((part, row))
    return list(groups.values())


def published_difference(claim: Claim, table: ScoreTable, difference: Result, run: Run) -> float | None:
    """That between the published values of the same two rows."""
    if claim.method.name and claim.baseline.name:
        rows = [{"method": claim.method.name}, {"method": claim.baseline.name}]
    else:
        pairs = comparison(table, claim.baseline).baselines.items()
        rows = next([cells_of(a), cells_of(b)] for a, b in pairs if cells_of(a).items() <= difference.items())
    column = {"dataset": difference["dataset"], "metric": difference["metric"]}
    first, second = (run.theirs.of(table.published_id, **column, **cells) for cells in rows)
    return float(first[-1]["value"]) - float(second[-1]["value"]) if first and second else None


def evidence(differences: Sequence[Result], *, leads: bool) -> str:
    """What one dataset's differences say together. The mean of their intervals is no narrower than that of the mean."""
    value, low, high = (fmean(float(row[column]) for row in differences) for column in ("value", "ci_low", "ci_high"))
    seeds = min(map(seeds_of, differences))
    classes = min(float(row["classes"] or math.inf) for row in differences)  # earlier releases didn't note them
    reach = value - low if value > 0 else high - value
    margin = 1 if seeds >= _ENOUGH_SEEDS else _MARGIN
    if abs(value) <= margin * reach or classes * seeds < _FEWEST_SCORES:
        return "open"
    return "for" if (value > 0) == leads else "against"


def mark_of(difference: Result, claim: Claim, run: Run) -> str:
    if is_idle(claim, difference, run):
        return "idle"
    return "" if run.config.is_demo else MARKS[evidence([difference], leads=claim.leads)]


def verdict(counts: Counter[str]) -> str:
    """From the number of datasets with each kind of evidence."""
    datasets = counts.total()
    decisive = counts["for"] + counts["against"]
    if not datasets:
        return "untested"
    if decisive < max(min(2, datasets), datasets / 3):
        return "undecided"
    if counts["for"] and counts["against"]:
        return "mixed"
    leaning, firm = ("holds in part", "holds") if counts["for"] else ("contradicted in part", "contradicted")
    return firm if 2 * decisive >= datasets else leaning


def judgement(by_dataset: Sequence[Sequence[Result]], *, leads: bool) -> list[str]:
    """The cells that follow a claim's text in a table of verdicts, under `HEADER`."""
    counts = Counter(evidence(rows, leads=leads) for rows in by_dataset)
    mean = mean_difference([[float(row["value"]) for row in rows] for rows in by_dataset])
    return [verdict(counts), *(str(counts[kind]) for kind in ("for", "open", "against")), mean]


def mean_difference(by_dataset: Sequence[Sequence[float | None]]) -> str:
    """With each dataset counted once. A dash if any is unknown."""
    known = [[gap for gap in gaps if gap is not None] for gaps in by_dataset]
    if not known or known != list(by_dataset):
        return "–"
    return f"{fmean(map(fmean, known)):+z.1f}"
