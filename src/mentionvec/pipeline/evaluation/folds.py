"""A method's scores on each fold of a cross-validation, and what they say together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mentionvec.pipeline.evaluation.intervals import CrossValidation
from mentionvec.pipeline.evaluation.metrics import Scores


@dataclass(frozen=True)
class Folds:
    classes: list[str]  # for ratings, the one scale
    scores: dict[str, Scores]  # by metric, with a row for each fold. A class that a fold can't test has NaN there

    @classmethod
    def stacked(cls, parts: Sequence[Self]) -> Self:
        """The folds of all parts, which may have different classes."""
        classes = list(dict.fromkeys(name for part in parts for name in part.classes))
        places = {name: place for place, name in enumerate(classes)}

        def widened(part: Self, metric: str) -> Scores:
            scores = np.full((len(part.scores[metric]), len(classes)), np.nan)
            scores[:, [places[name] for name in part.classes]] = part.scores[metric]
            return scores

        return cls(classes, {metric: np.vstack([widened(p, metric) for p in parts]) for metric in parts[0].scores})

    def __len__(self) -> int:
        return len(next(iter(self.scores.values())))

    def __sub__(self, other: "Folds") -> "Folds":
        assert self.classes == other.classes
        return Folds(self.classes, {metric: own - other.scores[metric] for metric, own in self.scores.items()})

    def means(self, metric: str) -> Scores:
        """Each class's, times 100."""
        return np.asarray(100 * np.nanmean(self.scores[metric], axis=0))


def cross_validation(by_seed: Sequence[Folds], metric: str) -> CrossValidation:
    folds = Folds.stacked(by_seed)
    by_class = folds.means(metric)
    # Less the classes' means, so that a fold doesn't seem better for lacking a hard class.
    by_fold = np.nanmean(100 * folds.scores[metric] - by_class, axis=1)
    return CrossValidation(
        value=float(by_class.mean()),
        resplits=min(map(len, by_seed)),
        seeds=len(by_seed),
        classes=len(by_class),
        fold_sd=float(by_fold.std(ddof=1)),
        class_sd=float(by_class.std(ddof=1)) if len(by_class) > 1 else 0,
    )
