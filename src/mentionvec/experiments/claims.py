"""A paper's claim, and how paired differences become a verdict on it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mentionvec.experiments.results import VERSUS, Result, Results, Run, is_demo

HEADER = ("Claim", "Verdict", "For", "Open", "Against", "Mean difference")
METHOD = (
    "A comparison counts for or against a claim if the 95% interval of its paired difference excludes zero. A claim "
    "holds, or is contradicted, if half of its comparisons say so and none says otherwise; in part, if a quarter do. "
    "With fewer it is undecided, and with some each way, mixed. The intervals are not corrected for their number, and "
    "comparisons share words, so they are not independent."
)
_MARKS = {"for": " ✓", "against": " ✗", "open": ""}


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

    def published_difference(self, theirs: Results, difference: Result) -> float | None:
        table = difference["table"].partition(VERSUS)[0]
        dataset = difference["dataset"]
        metric = difference["metric"]
        first = theirs.one(table, self.method, dataset, metric)
        second = theirs.one(table, self.other, dataset, metric)
        return float(first["value"]) - float(second["value"]) if first and second else None


def evidence(difference: Result, *, leads: bool) -> str:
    above = float(difference["ci_low"]) > 0
    below = float(difference["ci_high"]) < 0
    if not (above or below):
        return "open"
    return "for" if above == leads else "against"


def marked(difference: Result, claim: Claim, run: Run) -> str:
    mark = "" if is_demo(run.config) else _MARKS[evidence(difference, leads=claim.leads)]
    return f"{float(difference['value']):+z.1f}{mark}"


def key_to_marks(run: Run) -> str:
    return "" if is_demo(run.config) else " (✓ supports the paper's claim, ✗ contradicts it)"


def verdict(counts: Counter[str]) -> str:
    share = (counts["for"] + counts["against"]) / counts.total()
    if share < 0.25:
        return "undecided"
    if counts["for"] and counts["against"]:
        return "mixed"
    leaning, firm = ("holds in part", "holds") if counts["for"] else ("contradicted in part", "contradicted")
    return firm if share >= 0.5 else leaning


def finding(text: str, differences: Sequence[Result], *, leads: bool) -> list[str]:
    """A claim's row in a table of verdicts, under `HEADER`."""
    counts = Counter(evidence(row, leads=leads) for row in differences)
    mean = sum(float(row["value"]) for row in differences) / len(differences)
    return [text, verdict(counts), *(str(counts[kind]) for kind in ("for", "open", "against")), f"{mean:+z.1f}"]
