"""One linear SVM a class, tuned on validation data alone."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import sklearn
from numpy.typing import NDArray
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from mentionvec.evaluation.learners import Task, Tuned, Words
from mentionvec.evaluation.metrics import Scores, average_precision, best_threshold

DEFAULT_C = (0.01, 0.1, 1.0, 10.0, 100.0)
_MAX_SHARED_WORDS = 6000  # whose products take 290 MB


class LinearKernel:
    """Dot products between words. libsvm would work them out again for every class and every C."""

    def __init__(self, vectors: NDArray[np.float32]) -> None:
        self._vectors = vectors.astype(np.float64)
        self._shared = self._vectors @ self._vectors.T if len(vectors) <= _MAX_SHARED_WORDS else None

    def __call__(self, rows: Words, columns: Words) -> Scores:
        if self._shared is None:
            return self._vectors[rows] @ self._vectors[columns].T
        return self._shared[rows].take(columns, axis=1)


@dataclass(frozen=True)
class LinearSvm:
    grid: Sequence[float] = DEFAULT_C
    threads: int = 1

    def __call__(self, vectors: NDArray[np.float32], tasks: Mapping[str, Task]) -> dict[str, Tuned]:
        kernel = LinearKernel(vectors)
        with threadpool_limits(1), ThreadPoolExecutor(self.threads) as pool:  # libsvm releases the interpreter's lock
            return dict(zip(tasks, pool.map(partial(self._tune, kernel), tasks.values()), strict=True))

    def _tune(self, kernel: LinearKernel, task: Task) -> Tuned:
        """The SVM with the best validation AP; of equals, the one with the smallest C."""
        train, valid = task.train, task.valid
        gram, validation_products = kernel(train.words, train.words), kernel(valid.words, train.words)
        best = None
        for c in sorted(self.grid):
            with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
                svm = SVC(C=c, kernel="precomputed").fit(gram, train.labels)
            weights, intercept = svm.dual_coef_[0], float(svm.intercept_[0])
            scores = _weigh(validation_products.take(svm.support_, axis=1), weights, intercept)
            precision = average_precision(valid.labels, scores)
            if best is None or precision > best.validation_ap + 1e-12:
                decide = partial(_decide, kernel, train.words[svm.support_], weights, intercept)
                best = Tuned(decide, precision, best_threshold(valid.labels, scores), {"C": c})
        assert best is not None
        return best


def _decide(kernel: LinearKernel, support: Words, weights: Scores, intercept: float, words: Words) -> Scores:
    return _weigh(kernel(words, support), weights, intercept)


def _weigh(products: Scores, weights: Scores, intercept: float) -> Scores:
    # Unlike a BLAS product, this sums every row in the same order, so that words with equal vectors tie.
    return np.asarray((products * weights).sum(1) + intercept)
