"""The protocol of regression: one linear SVR a scale, tuned on validation data alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.svm import SVR

from mentionvec.io.vectors.word_vectors import Variant, WordVectors
from mentionvec.pipeline.datasets.classes import PARTS
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.evaluation.c_path import Problem, decisions, fitting_threads, solutions_along
from mentionvec.pipeline.evaluation.correlation import spearman
from mentionvec.pipeline.evaluation.coverage import Coverage, TooFewWords
from mentionvec.pipeline.evaluation.interior_point import Constraints
from mentionvec.pipeline.evaluation.learners import best_settings
from mentionvec.pipeline.evaluation.metrics import Scores
from mentionvec.pipeline.evaluation.scores import MethodScores
from mentionvec.pipeline.evaluation.settings import FOR_DATASET

_EPSILON = 0.1
_MIN_WORDS = 3  # in each part


@dataclass(frozen=True)
class _Fit:
    validation: float
    c: float
    predicted: Scores  # for the test words


def evaluate_ratings(
    data: Ratings,
    vectors: WordVectors,
    grid: Sequence[float],
    scored_words: Collection[str] | None = None,
    threads: int = 1,
    choose: str = FOR_DATASET,
) -> list[MethodScores]:
    """Score each method on each scale. Validation Spearman chooses C, and one setting for a method."""
    coverage = Coverage.of(data.words, vectors, scored_words)
    words = np.arange(len(data.words), dtype=np.int32)
    train, valid, test = (words[coverage.scored & (data.parts == part)] for part in range(len(PARTS)))
    if min(len(train), len(valid), len(test)) < _MIN_WORDS:
        sizes = f"{len(train)} to train, {len(valid)} to tune and {len(test)} to test"
        raise TooFewWords(f"too few words to score: {sizes}")
    once = np.ones((1, len(valid)), np.int64)

    def fit_scales(variant: Variant) -> list[_Fit]:
        inputs = coverage.inputs(variant).astype(np.float64)
        trained = inputs[train]
        gram = trained @ trained.T

        def fit_grid(ratings: Scores) -> list[_Fit]:
            targets = ratings[train]
            constraints = Constraints.of_values(targets, _EPSILON)
            problem = Problem(partial(SVR, epsilon=_EPSILON), targets, constraints, gram, trained)
            fits = []
            for c, solution in solutions_along(grid, problem):
                predicted = decisions(inputs, solution.coefficients @ trained, solution.intercept)
                (quality,) = spearman(ratings[valid], predicted[valid], once)
                fits.append(_Fit(float(quality), c, predicted[test]))
            return fits

        with fitting_threads(threads) as pool:
            by_scale = list(pool.map(fit_grid, data.values.T))
        places = best_settings([[fit.validation for fit in fits] for fits in by_scale], choose)
        return [fits[place] for fits, place in zip(by_scale, places, strict=True)]

    methods = []
    for variants in vectors.methods():
        fitted = {variant.setting: fit_scales(variant) for variant in variants}
        validation = {setting: float(np.mean([fit.validation for fit in fits])) for setting, fits in fitted.items()}
        best = max(variants, key=lambda variant: validation[variant.setting])
        methods += [
            MethodScores(
                **best.metadata(),
                validation_map=validation,
                coverage=float(coverage.covered.mean()),
                skipped=[],
                classes=[data.words[word] for word in test],
                per_class={"gold": gold, "predicted": fit.predicted, "C": np.full(len(test), float(fit.c))},
                scale=scale,
                correlations=["spearman", "kendall"],
            )
            for scale, gold, fit in zip(data.scales, data.values[test].T, fitted[best.setting], strict=True)
        ]
    return methods
