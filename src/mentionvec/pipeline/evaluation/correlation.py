"""Rank correlations of many bootstrap samples at once. A constant side gives 0."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.evaluation.metrics import Scores
from mentionvec.pipeline.evaluation.resampling import Counts


def spearman(gold: Scores, predicted: Scores, counts: Counts) -> Scores:
    left = _centred_ranks(gold, counts)
    right = _centred_ranks(predicted, counts)
    covariance = (counts * left * right).sum(1)
    return _normalised(covariance, (counts * left * left).sum(1), (counts * right * right).sum(1))


def kendall(gold: Scores, predicted: Scores, counts: Counts) -> Scores:
    """Kendall's tau-b for each sample. The pairs' signs are worked out once, and a sample only weighs them."""
    weights = counts.astype(np.float32)
    left = np.sign(gold[:, None] - gold).astype(np.float32)
    right = np.sign(predicted[:, None] - predicted).astype(np.float32)

    def over_pairs(signs: NDArray[np.float32]) -> Scores:
        return np.asarray((weights @ signs * weights).sum(1, dtype=np.float64))

    return _normalised(over_pairs(left * right), over_pairs(left * left), over_pairs(right * right))


def _centred_ranks(values: Scores, counts: Counts) -> Scores:
    order = np.argsort(values)
    _, starts, ties = np.unique(values[order], return_index=True, return_inverse=True)
    tied = np.add.reduceat(counts[:, order], starts, axis=1)
    ranks = np.cumsum(tied, axis=1) - (tied + counts.sum(1, keepdims=True)) / 2
    return np.asarray(ranks[:, ties[np.argsort(order)]])


def _normalised(product: Scores, left: Scores, right: Scores) -> Scores:
    scale = np.sqrt(left * right)
    return np.asarray(product / np.where(scale > 0, scale, 1))


CORRELATIONS: dict[str, Callable[[Scores, Scores, Counts], Scores]] = {"spearman": spearman, "kendall": kendall}
