"""Kernels between words. libsvm would work them out again for every class and every C."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.evaluation.learners import Words, first_equals
from mentionvec.pipeline.evaluation.metrics import Scores

# In the place of a gamma.
LINEAR = None
SCALE = 0.0


class Kernels:
    def __init__(self, vectors: NDArray[np.float32]) -> None:
        self._given = vectors

    @cached_property
    def _first_equals(self) -> Words:
        return first_equals(self._given)

    @cached_property
    def _squares(self) -> Scores:
        return np.asarray(np.square(self._given, dtype=np.float64).sum(1))

    def vectors(self, words: Words) -> Scores:
        return self._given[words].astype(np.float64)

    def gram(self, words: Words) -> Scores:
        """The products of these words with each other."""
        vectors = self.vectors(words)
        return vectors @ vectors.T

    def inputs(self, gamma: float | None, train: Words, words: Words) -> Scores:
        """What a classifier weighs for each word: its vector, or its RBF kernel with the training words."""
        if gamma is None:
            return self.vectors(words)
        distinct, places = np.unique(self._first_equals[words], return_inverse=True)
        products = self.vectors(distinct) @ self.vectors(train).T
        return self.apply(gamma, products, distinct, train)[places]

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
        return float(1 / (self._given.shape[1] * self.vectors(train).var() or 1))
