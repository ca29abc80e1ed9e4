"""The 95% interval of a mean over folds and classes, and of a mean over datasets. docs/method.md has the reasons."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean
from typing import NamedTuple, Self

_UPPER = 0.975


class Mean(NamedTuple):
    """An estimate, with its standard error and that error's degrees of freedom."""

    value: float
    error: float
    freedom: float

    @classmethod
    def of_independent(cls, means: Sequence[Self]) -> Self:
        """With equal weights, as of datasets."""
        variances = [((mean.error / len(means)) ** 2, mean.freedom) for mean in means]
        return cls(fmean(mean.value for mean in means), *_satterthwaite(variances))

    @classmethod
    def of_dependent(cls, means: Sequence[Self]) -> Self:
        """As of one dataset's cells. However they are correlated, the mean's error is at most the errors' mean."""
        values, errors, freedoms = zip(*means, strict=True)
        return cls(fmean(values), fmean(errors), min(freedoms))

    @classmethod
    def of_bootstrap(cls, value: float, low: float, high: float, units: float) -> Self:
        """From a percentile interval over so many classes or pairs. It is too narrow if they are few."""
        error = (high - low) / 2 / NormalDist().inv_cdf(_UPPER)
        return cls(value, error / math.sqrt(1 - 1 / units) if units > 1 else 0, units - 1)

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        from scipy.special import stdtrit

        return float(stdtrit(self.freedom, _UPPER)) * self.error if self.freedom else math.inf

    @property
    def excludes_zero(self) -> bool:
        return abs(self.value) > self.margin

    @property
    def ends(self) -> tuple[float, float]:
        return self.value - self.margin, self.value + self.margin

    def cells(self) -> dict[str, str]:
        figures = dict(zip(("value", "ci_low", "ci_high"), (self.value, *self.ends), strict=True))
        return {name: f"{figure:z.2f}" for name, figure in figures.items()}


@dataclass(frozen=True)
class CrossValidation:
    """What repeated cross-validation found, times 100. The fields are columns of `results.tsv`."""

    value: float
    resplits: int  # folds, for each seed
    seeds: int
    classes: int
    fold_sd: float  # of the folds' means, of all seeds
    class_sd: float  # of the classes' means

    @classmethod
    def of_row(cls, row: Mapping[str, str]) -> Self:
        resplits, seeds, classes = (int(row[name] or 1) for name in ("resplits", "seeds", "classes"))
        return cls(float(row["value"]), resplits, seeds, classes, float(row["fold_sd"]), float(row["class_sd"]))

    @property
    def mean(self) -> Mean:
        """Folds share their training words, so their variance has Nadeau and Bengio's correction."""
        folds = self.resplits * self.seeds
        variances = [(self.fold_sd**2 * (1 / folds + 1 / (self.resplits - 1)), folds - 1.0)]
        if self.classes > 1:
            variances.append((self.class_sd**2 / self.classes, self.classes - 1))
        return Mean(self.value, *_satterthwaite(variances))

    def cells(self) -> dict[str, str]:
        counts = {"resplits": str(self.resplits), "classes": str(self.classes)}
        return self.mean.cells() | counts | {"fold_sd": f"{self.fold_sd:.3f}", "class_sd": f"{self.class_sd:.3f}"}


def _satterthwaite(variances: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """From variances with their degrees of freedom, the root of their sum and its degrees of freedom."""
    total = sum(variance for variance, _ in variances)
    if not all(freedom for _, freedom in variances):
        return math.sqrt(total), 0
    spread = sum(variance**2 / freedom for variance, freedom in variances)
    return math.sqrt(total), total**2 / spread if spread else math.inf
