"""A linear SVM or SVR by Mehrotra's interior-point method, whose number of steps hardly grows with C.

Both minimise |w|² / 2 + C * (the sum of the shortfalls), where a constraint's shortfall is how far sign * (w · x + b)
stays below its margin. An SVM has one constraint an example, and an SVR two.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from mentionvec.pipeline.evaluation.metrics import Labels, Scores

_MOST_STEPS = 100
_GAP = 1e-7  # between the primal and the dual objective, relative to them
_TO_BOUNDARY = 0.99  # the share of the longest possible step that is taken
_TOLERANCE = 1e-3  # of a margin, as libsvm's


class Constraints(NamedTuple):
    signs: Scores  # a column for each example
    margins: Scores

    @classmethod
    def of_labels(cls, labels: Labels) -> Self:
        return cls(np.where(labels, 1.0, -1.0)[None], np.ones((1, len(labels))))

    @classmethod
    def of_values(cls, values: Scores, epsilon: float) -> Self:
        signs = np.outer([1, -1], np.ones(len(values)))
        return cls(signs, signs * values - epsilon)

    def slack(self, scores: Scores) -> Scores:
        """By how much each example's tightest constraint is met."""
        return np.asarray((self.signs * scores - self.margins).min(0))

    def among(self, chosen: Labels) -> Self:
        return type(self)(self.signs[:, chosen], self.margins[:, chosen])


class Solution(NamedTuple):
    coefficients: Scores  # of the examples, whose weighted sum is w
    intercept: float


def solve_near(vectors: Scores, constraints: Constraints, c: float, earlier: Solution | None) -> Solution:
    """Try only the examples near an earlier solution's margin, and take in any others that then fall short."""
    chosen = np.ones(len(vectors), np.bool_)
    if earlier:
        slack = _slack(vectors, constraints, earlier)
        chosen = slack <= _bound(slack, 2 * (slack < _TOLERANCE).sum() + vectors.shape[1])
    while True:
        part = solve(vectors[chosen], constraints.among(chosen), c)
        solution = Solution(np.zeros(len(vectors)), part.intercept)
        solution.coefficients[chosen] = part.coefficients
        slack = _slack(vectors, constraints, solution)
        short = (slack[~chosen] < -_TOLERANCE).sum()
        if not short:
            return solution
        chosen |= slack <= _bound(slack[~chosen], 3 * short + chosen.sum() // 10)


def _slack(vectors: Scores, constraints: Constraints, solution: Solution) -> Scores:
    return constraints.slack(vectors @ (solution.coefficients @ vectors) + solution.intercept)


def _bound(values: Scores, count: int) -> float:
    """The value that so many lie below."""
    return float(np.sort(values)[min(count, len(values) - 1)])


class _Point(NamedTuple):
    """Or a step from one. All but the plane are by constraint, and stay above 0."""

    plane: Scores  # w, and then b
    dual: Scores
    surplus: Scores  # over the margin
    room: Scores  # of the dual, up to C
    shortfall: Scores

    @property
    def gap(self) -> float:
        return float(np.vdot(self.dual, self.surplus) + np.vdot(self.room, self.shortfall))

    def moved(self, step: "_Point", share: float) -> "_Point":
        """By a share of the longest length that keeps it inside, and by the whole step at most."""
        steepest = max(float((-change / value).max()) for value, change in zip(self[1:], step[1:], strict=True))
        length = share / max(steepest, share)
        return _Point(*(value + length * change for value, change in zip(self, step, strict=True)))


def solve(vectors: Scores, constraints: Constraints, c: float) -> Solution:
    centre = vectors.mean(0)
    inputs = np.column_stack([vectors - centre, np.ones(len(vectors))])
    margins = constraints.margins
    dual = np.full(margins.shape, c / 2)
    point = _Point(np.zeros(inputs.shape[1]), dual, 1 + (-margins).clip(0), c - dual, 1 + margins.clip(0))
    for _ in range(_MOST_STEPS):
        if point.gap < _GAP * (point.plane[:-1] @ point.plane[:-1] / 2 + c * point.shortfall.sum()):
            break
        try:
            point = _Newton(inputs, constraints, point).next_point()
        except LinAlgError:  # it is as near as rounding allows
            break
    return Solution((constraints.signs * point.dual).sum(0), float(point.plane[-1] - point.plane[:-1] @ centre))


class _Newton:
    """The conditions of optimality, linearised at a point and reduced to one equation for each dimension."""

    def __init__(self, inputs: Scores, constraints: Constraints, point: _Point) -> None:
        self._inputs = inputs
        self._signs = constraints.signs
        self._point = point
        self._weights = 1 / (point.shortfall / point.room + point.surplus / point.dual)
        self._unmet = self._signs * (inputs @ point.plane) + point.shortfall - constraints.margins - point.surplus
        weighted = inputs * np.sqrt(self._weights.sum(0))[:, None]
        hessian = weighted.T @ weighted
        hessian[np.diag_indices(len(hessian) - 1)] += 1
        self._factor = cho_factor(hessian.T, overwrite_a=True, check_finite=False)

    def next_point(self) -> _Point:
        """A step straight for the optimum shows how far to aim, and what the linearisation misses."""
        point = self._point
        straight = self._step(0, 0)
        aim = (point.moved(straight, 1).gap / point.gap) ** 3 * point.gap / (2 * point.dual.size)
        corrected = self._step(aim - straight.dual * straight.surplus, aim - straight.room * straight.shortfall)
        return point.moved(corrected, _TO_BOUNDARY)

    def _step(self, with_surplus: Scores | float, with_shortfall: Scores | float) -> _Point:
        """Toward these products of dual and surplus, and of room and shortfall."""
        point = self._point
        surplus = with_surplus / point.dual - point.surplus
        shortfall = with_shortfall / point.room - point.shortfall
        wanted = surplus - shortfall - self._unmet
        pull = (self._signs * (point.dual + self._weights * wanted)).sum(0) @ self._inputs
        pull[:-1] -= point.plane[:-1]
        plane = cho_solve(self._factor, pull, check_finite=False)
        dual = self._weights * (wanted - self._signs * (self._inputs @ plane))
        surplus -= point.surplus / point.dual * dual
        shortfall += point.shortfall / point.room * dual
        return _Point(plane, dual, surplus, -dual, shortfall)
