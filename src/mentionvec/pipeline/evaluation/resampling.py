"""A score's mean over seeds, and its interval from resampling the seeds and the classes together."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.evaluation.metrics import Scores

Counts = NDArray[np.int64]  # for each sample, how often it holds each unit
Measure = Callable[[Counts], Scores]  # a score for each sample
_DRAWS = 2000


@dataclass(frozen=True)
class Estimate:
    by_seed: Scores
    resampled: Scores

    @classmethod
    def of(cls, units: Sequence[Sequence[str]], measures: Sequence[Measure], seed: int) -> Self:
        """From each seed's units, such as classes or folds, and its measure of them.

        A unit is drawn for all the seeds that have it at once, since a class that is hard under one is under all.
        """
        places: dict[tuple[str, int], int] = {}
        columns = [[places.setdefault(key, len(places)) for key in _numbered(names)] for names in units]
        unit_counts = draw_counts(len(places), seed)
        weights = draw_counts(len(units), seed + 1)
        by_seed = []
        total = np.zeros(_DRAWS)
        for number, (own, measure) in enumerate(zip(columns, measures, strict=True)):
            counts = unit_counts[:, own]
            weights[:, number] *= counts.any(1)
            values = measure(np.vstack([np.ones(len(own), np.int64), counts]))
            by_seed.append(values[0])
            total += weights[:, number] * values[1:]
        drawn = weights.sum(1)
        return cls(np.array(by_seed), np.where(drawn, total / np.maximum(drawn, 1), np.mean(by_seed)))

    @classmethod
    def mean(cls, estimates: Sequence[Self]) -> Self:
        """The mean of independent estimates. It has their spread only if they have the same seeds."""
        by_seed = [estimate.by_seed for estimate in estimates]
        if len(set(map(len, by_seed))) > 1:
            by_seed = [values.mean(keepdims=True) for values in by_seed]
        return cls(np.mean(by_seed, axis=0), np.mean([estimate.resampled for estimate in estimates], axis=0))

    def cells(self) -> dict[str, str]:
        """A table's cells, times 100: the value, its 95% percentile interval, and any spread over seeds."""
        low, high = np.percentile(self.resampled, [2.5, 97.5])
        figures = {"value": self.by_seed.mean(), "ci_low": low, "ci_high": high}
        cells = {name: f"{100 * figure:z.2f}" for name, figure in figures.items()}
        if len(self.by_seed) > 1:
            cells |= {"seeds": str(len(self.by_seed)), "sd": f"{100 * self.by_seed.std(ddof=1):.2f}"}
        return cells


def draw_counts(units: int, seed: int) -> Counts:
    samples = np.random.default_rng(seed).choice(units, (_DRAWS, units))
    cells = samples + units * np.arange(_DRAWS)[:, None]
    return np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape)


def mean_of(values: Scores) -> Measure:
    return lambda counts: counts @ values / np.maximum(counts.sum(1), 1)


def _numbered(names: Sequence[str]) -> list[tuple[str, int]]:
    """A pair of words may be listed twice."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append((name, seen[name]))
    return numbered
