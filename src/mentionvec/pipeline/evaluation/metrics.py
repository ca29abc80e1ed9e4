"""Average precision and F1. scikit-learn's input checks cost more than a small SVM's fit."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Labels = NDArray[np.bool_]
_Totals = NDArray[np.int64]


def _sweep(labels: Labels, scores: NDArray[np.floating]) -> tuple[NDArray[np.floating], _Totals, _Totals]:
    """Each distinct score from the highest down, with the numbers of true and of predicted positives at it."""
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    last_of_tie = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    return ranked[last_of_tie], np.cumsum(labels[order], dtype=np.int64)[last_of_tie], last_of_tie + 1


def average_precision(labels: Labels, scores: Scores) -> float:
    """Average precision, without interpolation."""
    _, true, predicted = _sweep(labels, scores)
    return float(np.diff(true, prepend=0) @ (true / predicted) / true[-1])


def best_threshold(labels: Labels, scores: NDArray[np.floating]) -> float:
    """The score that gives the best F1 as a threshold; the highest, if several do."""
    thresholds, true, predicted = _sweep(labels, scores)
    return float(thresholds[np.argmax(2 * true / (predicted + true[-1]))])


def f1(labels: Labels, predicted: Labels) -> float:
    return float(2 * (labels & predicted).sum() / (labels.sum() + predicted.sum()))
