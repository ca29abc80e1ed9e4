"""An SVM or an SVR for each C, from the smallest. Each fit tells how to make the next."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import sklearn
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from mentionvec.pipeline.evaluation.interior_point import Constraints, Solution, solve_near
from mentionvec.pipeline.evaluation.metrics import Scores

_QUICK = 20_000_000  # libsvm's steps times the examples, in a few hundredths of a second
_GROWTH = 4  # the least by which its steps multiply from one C to the next, once they are many
_AT_BOUND = 0.999


class Problem(NamedTuple):
    estimator: Callable[..., Any]  # scikit-learn's SVC or SVR
    targets: Any
    constraints: Constraints
    gram: Scores
    vectors: Scores | None  # None unless the kernel is linear


def solutions_along(grid: Sequence[float], problem: Problem) -> Iterator[tuple[float, Solution]]:
    """libsvm is quickest at a small C, but slows as C grows. It gets as long as the interior-point method needs."""
    vectors = problem.vectors
    most_steps = -1 if vectors is None else _QUICK // len(vectors) + vectors.shape[1] ** 2 // 6
    solution = None
    steps = 0
    is_final = False
    for c in sorted(grid):
        if not is_final:
            solution, steps = _solve(problem, c, solution, steps, most_steps)
            # If C holds no coefficient back, a larger one changes nothing.
            is_final = np.abs(solution.coefficients).max() < _AT_BOUND * c
        assert solution
        yield c, solution


def _solve(problem: Problem, c: float, earlier: Solution | None, steps: int, most_steps: int) -> tuple[Solution, int]:
    """`steps` are those of libsvm's last try."""
    if problem.vectors is None or _GROWTH * steps < most_steps:
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            fit = problem.estimator(C=c, kernel="precomputed", max_iter=most_steps).fit(problem.gram, problem.targets)
        steps = int(np.max(fit.n_iter_))
        if not fit.fit_status_:
            coefficients = np.zeros(len(problem.gram))
            coefficients[fit.support_] = fit.dual_coef_[0]
            return Solution(coefficients, float(fit.intercept_[0])), steps
    assert problem.vectors is not None
    return solve_near(problem.vectors, problem.constraints, c, earlier), steps


def decisions(inputs: Scores, weights: Scores, intercept: float) -> Scores:
    # Unlike a BLAS product, this sums every row in the same order, so that words with equal vectors tie.
    return np.asarray((inputs * weights).sum(1) + intercept)


@contextmanager
def fitting_threads(threads: int) -> Iterator[ThreadPoolExecutor]:
    """libsvm and BLAS release the interpreter's lock."""
    unfinished = warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
    with threadpool_limits(1), unfinished, ThreadPoolExecutor(threads) as pool:
        yield pool
