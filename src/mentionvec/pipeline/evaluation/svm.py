"""One SVM a class, tuned on validation data alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC

from mentionvec.pipeline.evaluation.c_path import Problem, decisions, fitting_threads, solutions_along
from mentionvec.pipeline.evaluation.interior_point import Constraints
from mentionvec.pipeline.evaluation.kernels import LINEAR, Kernels
from mentionvec.pipeline.evaluation.learners import Task, Tuned, Words, best_settings
from mentionvec.pipeline.evaluation.metrics import Scores, average_precision, best_threshold
from mentionvec.pipeline.evaluation.settings import DEFAULT_C, FOR_DATASET


@dataclass(frozen=True)
class Svm:
    """The learner that fits an SVM for each class. It is linear, unless `gammas` are given for an RBF kernel."""

    grid: Sequence[float] = DEFAULT_C
    threads: int = 1
    gammas: Sequence[float | None] = (LINEAR,)
    choose: str = FOR_DATASET

    def __call__(self, vectors: NDArray[np.float32], tasks: Mapping[str, Task]) -> dict[str, Tuned]:
        kernels = Kernels(vectors)
        # With in-domain negatives all classes have the same words, and thousands of them.
        first, *others = tasks.values()
        shared = kernels.gram(first.train.words) if all(map(first.has_words_of, others)) else None

        def fit_grid(task: Task) -> list[Tuned]:
            products = kernels.gram(task.train.words) if shared is None else shared
            return [fit for gamma in self.gammas for fit in self._fit_along_c(kernels, task, gamma, products)]

        with fitting_threads(self.threads) as pool:
            by_class = list(pool.map(fit_grid, tasks.values()))
        places = best_settings([[fit.validation_ap for fit in fits] for fits in by_class], self.choose)
        return {name: fits[place] for name, fits, place in zip(tasks, by_class, places, strict=True)}

    def _fit_along_c(self, kernels: Kernels, task: Task, listed: float | None, products: Scores) -> Iterator[Tuned]:
        """`listed` is a gamma of the grid."""
        words = task.train.words
        labels = task.train.labels
        gamma = kernels.resolve(listed, words)
        vectors = kernels.vectors(words) if gamma is LINEAR else None
        gram = kernels.apply(gamma, products, words, words)
        problem = Problem(SVC, labels, Constraints.of_labels(labels), gram, vectors)
        inputs_of = partial(kernels.inputs, gamma, words)
        valid_inputs = inputs_of(task.valid.words)
        earlier = None
        for c, solution in solutions_along(self.grid, problem):
            if solution is not earlier:
                earlier = solution
                weights = solution.coefficients if vectors is None else solution.coefficients @ vectors
                scores = decisions(valid_inputs, weights, solution.intercept)
                decide = partial(_decide, inputs_of, weights, solution.intercept)
                quality = average_precision(task.valid.labels, scores)
                threshold = best_threshold(task.valid.labels, scores)
            yield Tuned(decide, quality, threshold, {"C": c} if listed is LINEAR else {"C": c, "gamma": listed})


def _decide(inputs_of: Callable[[Words], Scores], weights: Scores, intercept: float, words: Words) -> Scores:
    return decisions(inputs_of(words), weights, intercept)
