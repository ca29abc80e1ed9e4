"""The rules by which paired differences become a mark, or a verdict on a claim."""

import math
from collections.abc import Sequence
from dataclasses import replace

from mentionvec.pipeline.evaluation.intervals import CrossValidation, Mean
from mentionvec.suite.config.fields import MOST_SEEDS
from mentionvec.suite.tables.results import Result

HOLDS = "holds"
SMALLER = "smaller than published"
NO_EFFECT = "no effect"
UNDECIDED = "undecided"
UNTESTED = "untested"
CONTRADICTED = "contradicted"
_NEGLIGIBLE = 1.0  # points
ONE_DATASET = "A difference counts if its 95% interval excludes zero."
METHOD = (
    "it comes from the 95% interval of the mean difference, in which each dataset counts once. The first that fits is "
    f"given: “{NO_EFFECT}” if the interval lies within a point of zero; “{CONTRADICTED}” if it lies on the wrong side "
    f"of zero; “{SMALLER}” if it falls short of the paper's difference; “{HOLDS}” if it lies on the right side of "
    f"zero; and else “{UNDECIDED}”. An idle comparison, as where a filter dropped nothing, is left out."
)
DIRECTIONS = {"for": "▲", "against": "▼", "open": ""}  # the marks of a difference that no claim is about
ByDataset = Sequence[Sequence[Result]]


def mean_of(difference: Result, seeds: int = 1) -> Mean:
    """As it would be with at least so many seeds."""
    if difference["resplits"]:
        found = CrossValidation.of_row(difference)
        return replace(found, seeds=max(seeds, found.seeds)).mean
    value, low, high = (float(difference[column]) for column in ("value", "ci_low", "ci_high"))
    return Mean.of_bootstrap(value, low, high, float(difference["classes"] or math.inf))


def pooled(by_dataset: ByDataset, seeds: int = 1) -> Mean:
    return Mean.of_independent([Mean.of_dependent([mean_of(row, seeds) for row in rows]) for rows in by_dataset])


def evidence(differences: Sequence[Result], *, leads: bool) -> str:
    """What one dataset's differences say together."""
    mean = pooled([differences])
    if not mean.excludes_zero:
        return "open"
    return "for" if (mean.value > 0) == leads else "against"


def verdict(mean: Mean, published: float | None, *, leads: bool) -> str:
    low, high = sorted(_claimed(end, leads) for end in mean.ends)
    if low > -_NEGLIGIBLE and high < _NEGLIGIBLE:
        return NO_EFFECT
    if high < 0:
        return CONTRADICTED
    if published is not None and high < _claimed(published, leads):
        return SMALLER
    return HOLDS if low > 0 else UNDECIDED


def data_needed(by_dataset: ByDataset, published: float | None, *, leads: bool) -> str:
    """What would decide a claim, if the difference and the spreads stayed as they are."""
    for seeds in range(2, MOST_SEEDS + 1):
        if verdict(pooled(by_dataset, seeds), published, leads=leads) != UNDECIDED:
            return f"About {seeds} seeds would decide it."
    mean = pooled(by_dataset)
    if math.isinf(mean.margin):
        return "One class on one split can't decide it."
    short_of_published = _claimed(published - mean.value, leads) if published else 0
    widest = max(abs(mean.value), _NEGLIGIBLE - abs(mean.value), short_of_published)
    times = math.floor((mean.margin / widest) ** 2) + 1
    return f"About {times:,} times the words and classes would decide it."


def _claimed(difference: float, leads: bool) -> float:
    """In the claim's direction."""
    return difference if leads else -difference
