"""A paper's claim, and how paired differences become a verdict on it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from mentionvec.suite.tables.results import CHOSEN, VERSUS, Result, Results, Run, seeds_of, stem_among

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


@dataclass(frozen=True)
class Claim:
    """That `method` scores above `other`, or below it unless it `leads`."""

    text: str
    method: str
    other: str
    leads: bool = True

    def concerns(self, difference: Result) -> bool:
        return difference["method"] == self.method and difference["metric"] in ("MAP", "spearman")

    def differences(self, results: Results, tables: Iterable[str]) -> list[Result]:
        return [row for table in tables for row in results.of(table + VERSUS + self.other) if self.concerns(row)]

    def is_idle(self, difference: Result, results: Results) -> bool:
        """Whether the method did nothing, so that the comparison says nothing of it."""
        return not any(float(difference[column]) for column in ("value", "ci_low", "ci_high"))

    def dataset_of(self, difference: Result, run: Run) -> str:
        """The scales of ratings, such as Glasgow-VAL, are one dataset."""
        return stem_among(difference["dataset"], run.config.datasets) or difference["dataset"]

    def by_dataset(self, differences: Iterable[Result], run: Run) -> list[list[Result]]:
        """The differences that are evidence."""
        groups: dict[str, list[Result]] = {}
        for row in differences:
            if not self.is_idle(row, run.ours):
                groups.setdefault(self.dataset_of(row, run), []).append(row)
        return list(groups.values())

    def published_difference(self, theirs: Results, difference: Result) -> float | None:
        table = difference["table"].partition(VERSUS)[0]
        dataset = difference["dataset"]
        metric = difference["metric"]
        first = theirs.one(table, self.method, dataset, metric)
        second = theirs.one(table, self.other, dataset, metric)
        return float(first["value"]) - float(second["value"]) if first and second else None


class FilterClaim(Claim):
    """One about the filter in `method`, which is idle where it dropped nothing, whatever `other` did."""

    def is_idle(self, difference: Result, results: Results) -> bool:
        table = difference["table"].partition(VERSUS)[0] + CHOSEN
        same = {column: difference[column] for column in ("method", "dataset", "n_sentences")}
        dropped = results.of(table, metric="dropped", **same)
        return any(float(row["value"]) == 0 for row in dropped) or super().is_idle(difference, results)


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
    if claim.is_idle(difference, run.ours):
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


def finding(text: str, by_dataset: Sequence[Sequence[Result]], *, leads: bool) -> list[str]:
    """A claim's row in a table of verdicts, under `HEADER`."""
    counts = Counter(evidence(rows, leads=leads) for rows in by_dataset)
    mean = mean_difference([[float(row["value"]) for row in rows] for rows in by_dataset])
    return [text, verdict(counts), *(str(counts[kind]) for kind in ("for", "open", "against")), mean]


def mean_difference(by_dataset: Sequence[Sequence[float | None]]) -> str:
    """With each dataset counted once. A dash if any is unknown."""
    known = [[gap for gap in gaps if gap is not None] for gaps in by_dataset]
    if not known or known != list(by_dataset):
        return "–"
    return f"{fmean(map(fmean, known)):+z.1f}"
