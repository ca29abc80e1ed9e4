"""One SVM a class, tuned on validation data alone."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import sklearn
from numpy.typing import NDArray
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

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
        shared = _products(kernels, first) if all(map(first.has_words_of, others)) else None

        def fit_grid(task: Task) -> list[Tuned]:
            return self._fit_grid(kernels, task, *(shared or _products(kernels, task)))

        with threadpool_limits(1), ThreadPoolExecutor(self.threads) as pool:  # libsvm releases the interpreter's lock
            by_class = list(pool.map(fit_grid, tasks.values()))
        places = best_settings([[fit.validation_ap for fit in fits] for fits in by_class], self.choose)
        return {name: fits[place] for name, fits, place in zip(tasks, by_class, places, strict=True)}

    def _fit_grid(self, kernels: Kernels, task: Task, train_products: Scores, valid_products: Scores) -> list[Tuned]:
        """An SVM for each gamma, and within it for each C from the smallest."""
        train = task.train
        valid = task.valid
        fits = []
        for listed in self.gammas:
            gamma = kernels.resolve(listed, train.words)
            gram = kernels.apply(gamma, train_products, train.words, train.words)
            to_train = kernels.apply(gamma, valid_products, valid.words, train.words)
            for c in sorted(self.grid):
                with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
                    svm = SVC(C=c, kernel="precomputed").fit(gram, train.labels)
                weights = svm.dual_coef_[0]
                intercept = float(svm.intercept_[0])
                scores = _weigh(to_train.take(svm.support_, axis=1), weights, intercept)
                fits.append(
                    Tuned(
                        decide=partial(_decide, kernels, gamma, train.words[svm.support_], weights, intercept),
                        validation_ap=average_precision(valid.labels, scores),
                        threshold=best_threshold(valid.labels, scores),
                        chosen={"C": c} if listed is None else {"C": c, "gamma": listed},
                    )
                )
        return fits


def _products(kernels: Kernels, task: Task) -> tuple[Scores, Scores]:
    return kernels.products(task.train.words, task.train.words), kernels.products(task.valid.words, task.train.words)


def _decide(
    kernels: Kernels, gamma: float | None, support: Words, weights: Scores, intercept: float, words: Words
) -> Scores:
    return _weigh(kernels.apply(gamma, kernels.products(words, support), words, support), weights, intercept)


def _weigh(products: Scores, weights: Scores, intercept: float) -> Scores:
    # Unlike a BLAS product, this sums every row in the same order, so that words with equal vectors tie.
    return np.asarray((products * weights).sum(1) + intercept)
