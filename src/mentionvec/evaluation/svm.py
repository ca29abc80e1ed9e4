"""One linear SVM a class, tuned on validation data alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import sklearn
from numpy.typing import NDArray
from sklearn.svm import SVC

from mentionvec.evaluation.datasets import Examples
from mentionvec.evaluation.metrics import Scores, average_precision, best_threshold

DEFAULT_C = (0.01, 0.1, 1.0, 10.0, 100.0)
_MAX_SHARED_WORDS = 6000  # whose products take 290 MB
Words = NDArray[np.int32]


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
class Classifier:
    c: float
    support: Words
    weights: Scores
    intercept: float
    threshold: float
    validation_ap: float

    def decide(self, kernel: LinearKernel, words: Words) -> Scores:
        return _decide(kernel(words, self.support), self.weights, self.intercept)


def _decide(products: Scores, weights: Scores, intercept: float) -> Scores:
    # Unlike a BLAS product, this sums every row in the same order, so that words with equal vectors tie.
    return np.asarray((products * weights).sum(1) + intercept)


def tune(kernel: LinearKernel, train: Examples, valid: Examples, grid: Sequence[float]) -> Classifier:
    """The SVM with the best validation AP; of equals, the one with the smallest C."""
    gram, validation_products = kernel(train.words, train.words), kernel(valid.words, train.words)
    best = None
    for c in sorted(grid):
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            svm = SVC(C=c, kernel="precomputed").fit(gram, train.labels)
        weights, intercept = svm.dual_coef_[0], float(svm.intercept_[0])
        scores = _decide(validation_products.take(svm.support_, axis=1), weights, intercept)
        precision = average_precision(valid.labels, scores)
        if best is None or precision > best.validation_ap + 1e-12:
            threshold = best_threshold(valid.labels, scores)
            best = Classifier(c, train.words[svm.support_], weights, intercept, threshold, precision)
    assert best is not None
    return best
