"""Kernels between words. libsvm would work them out again for every class and every C."""

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.evaluation.learners import Words, first_equals
from mentionvec.pipeline.evaluation.metrics import Scores

# In the place of a gamma.
LINEAR = None
SCALE = 0.0
_MAX_SHARED_WORDS = 6000  # whose products take 290 MB


class Kernels:
    def __init__(self, vectors: NDArray[np.float32]) -> None:
        self._vectors = vectors.astype(np.float64)
        self._first_equals = first_equals(vectors)
        self._squares = np.square(self._vectors).sum(1)
        self._shared = self._vectors @ self._vectors.T if len(vectors) <= _MAX_SHARED_WORDS else None

    def products(self, rows: Words, columns: Words) -> Scores:
        rows = self._first_equals[rows]
        columns = self._first_equals[columns]
        if self._shared is None:
            distinct, places = np.unique(rows, return_inverse=True)
            return np.asarray((self._vectors[distinct] @ self._vectors[columns].T)[places])
        return self._shared[rows].take(columns, axis=1)

    def apply(self, gamma: float | None, products: Scores, rows: Words, columns: Words) -> Scores:
        """The RBF kernel from the words' products, or else the products themselves."""
        if gamma is None:
            return products
        distances = self._squares[rows, None] + self._squares[columns] - 2 * products
        return np.asarray(np.exp(-gamma * distances.clip(min=0)))

    def resolve(self, gamma: float | None, train: Words) -> float | None:
        """The value of a gamma. `SCALE` stands for scikit-learn's gamma of that name."""
        if gamma != SCALE:
            return gamma
        return float(1 / (self._vectors.shape[1] * self._vectors[train].var() or 1))
