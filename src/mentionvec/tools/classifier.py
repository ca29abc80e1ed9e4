"""Scoring words against labels from a few examples, and turning the scores into probabilities."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit, log_softmax, softmax

from mentionvec.io.vectors.nearest import Matrix, sample_of

Members = NDArray[np.bool_]  # by example and label
_RIDGE = 1.0
_MAX_EXAMPLES = 4000
# Where few examples say little, the calibration stays near these values: the slope's logarithm, and a threshold.
_USUAL = np.array([np.log(14.0), 0.2])
_SPREAD = np.array([0.25, 0.08])  # the standard deviations of that prior
_UNLABELLED_SHARE = 0.1  # the share of words that are expected to fit no label
_SHARES = (0, 0.2, 0.35, 0.5, 0.65)
_CLEAR_GAIN = 1.0  # in log likelihood


def fit(examples: Matrix, members: Members) -> tuple[Matrix, Matrix]:
    """Ridge regression's weights for each label; and each example's scores, as they would be had it been left out."""
    targets = members.astype(np.float64)
    if len(examples) > _MAX_EXAMPLES:
        inverse = np.linalg.solve(examples.T @ examples + _RIDGE * np.eye(examples.shape[1]), examples.T)
        weights = inverse @ targets
        leverage = np.einsum("id,di->i", examples, inverse)
    else:
        inverse = np.linalg.inv(examples @ examples.T + _RIDGE * np.eye(len(examples)))
        weights = examples.T @ (inverse @ targets)
        leverage = 1 - _RIDGE * inverse.diagonal()
    held_out = targets - (targets - examples @ weights) / (1 - leverage)[:, None]
    return weights.astype(np.float32), held_out.astype(np.float32)


@dataclass(frozen=True)
class Calibration:
    slope: float = float(np.exp(_USUAL[0]))
    threshold: float = float(_USUAL[1])  # the score at which a label is as likely as none
    cost: float = np.inf  # the examples' negative log likelihood, with the prior's

    @classmethod
    def of(cls, held_out: Matrix, members: Members, *, multi: bool) -> Self:
        """Fit the slope and threshold on leave-one-out scores."""
        rows = sample_of(len(members), _MAX_EXAMPLES)
        held_out = held_out[rows]
        members = members[rows]

        def cost(values: NDArray[np.float64]) -> float:
            log_slope, threshold = values
            logits = np.exp(log_slope) * (held_out - threshold)
            if multi:
                likelihood = log_expit(np.where(members, logits, -logits)).sum()
            else:
                own_label = log_softmax(_with_none(logits), 1)[:, :-1][members]
                # With its own label hidden, an example stands for a word that fits no label.
                no_label = log_softmax(_with_none(logits - 1e4 * members), 1)[:, -1]
                likelihood = own_label.sum() + _UNLABELLED_SHARE * no_label.sum()
            return float(np.square((values - _USUAL) / _SPREAD).sum() / 2 - likelihood)

        fitted = minimize(cost, _USUAL, method="Nelder-Mead")
        log_slope, threshold = fitted.x
        return cls(float(np.exp(log_slope)), float(threshold), float(fitted.fun))

    def probabilities(self, scores: Matrix, *, multi: bool) -> Matrix:
        """For each label, and then for none. With `multi` the labels are independent, and otherwise they exclude."""
        logits = self.slope * (scores - self.threshold)
        if multi:
            return np.column_stack([expit(logits), expit(-logits).prod(1)])
        return np.asarray(softmax(_with_none(logits), axis=1))


def share_of_names(held_out: Matrix, cosines: Matrix, members: Members, *, multi: bool) -> float:
    """How much of a score should be the cosine to the label's name: none, unless the left-out examples gain clearly."""
    costs = {share: Calibration.of(mixed(held_out, cosines, share), members, multi=multi).cost for share in _SHARES}
    best = min(costs, key=costs.__getitem__)
    return best if costs[best] < costs[0] - _CLEAR_GAIN else 0


def mixed(scores: Matrix, cosines: Matrix, share: float) -> Matrix:
    return (1 - share) * scores + share * cosines


def _with_none(logits: Matrix) -> Matrix:
    """With a last column for no label, whose logit is 0."""
    return np.pad(logits, ((0, 0), (0, 1)))
