"""How paired differences become a verdict on a paper's claim."""

from collections import Counter
from collections.abc import Sequence

from mentionvec.report.results import Row

HEADER = ("Claim", "Verdict", "For", "Open", "Against", "Mean difference")
METHOD = (
    "A comparison counts for or against a claim if the 95% interval of its paired difference excludes zero. A claim "
    "holds, or is contradicted, if half of its comparisons say so and none says otherwise; in part, if a quarter do. "
    "With fewer it is undecided, and with some each way, mixed. The intervals are not corrected for their number, and "
    "comparisons share words, so they are not independent."
)
_MARKS = {"for": " ✓", "against": " ✗", "open": ""}


def evidence(difference: Row, *, leads: bool) -> str:
    above, below = float(difference["ci_low"]) > 0, float(difference["ci_high"]) < 0
    return "open" if not (above or below) else "for" if above == leads else "against"


def marked(difference: Row, *, leads: bool) -> str:
    return f"{float(difference['value']):+z.1f}{_MARKS[evidence(difference, leads=leads)]}"


def verdict(counts: Counter[str]) -> str:
    share = (counts["for"] + counts["against"]) / counts.total()
    if share < 0.25:
        return "undecided"
    if counts["for"] and counts["against"]:
        return "mixed"
    leaning, firm = ("holds in part", "holds") if counts["for"] else ("contradicted in part", "contradicted")
    return firm if share >= 0.5 else leaning


def finding(text: str, differences: Sequence[Row], *, leads: bool) -> list[str]:
    """A row under `HEADER`."""
    counts = Counter(evidence(row, leads=leads) for row in differences)
    mean = sum(float(row["value"]) for row in differences) / len(differences)
    return [text, verdict(counts), *(str(counts[kind]) for kind in ("for", "open", "against")), f"{mean:+z.1f}"]
