"""The interior-point method, and the choice of solver along C, against libsvm at a tight tolerance."""

from functools import partial

import numpy as np
import pytest
from sklearn.svm import SVC, SVR

from mentionvec.pipeline.evaluation import c_path
from mentionvec.pipeline.evaluation.interior_point import Constraints, Solution, solve, solve_near


def problem(kind, count=300, dimension=6, noise=0.7):
    numbers = np.random.default_rng(0)
    vectors = numbers.normal(size=(count, dimension))
    values = vectors[:, 0] + noise * numbers.normal(size=count)
    vectors[:20] = vectors[0]
    vectors += 3
    if kind == "classes":
        return c_path.Problem(SVC, values > 1, Constraints.of_labels(values > 1), vectors @ vectors.T, vectors)
    estimator = partial(SVR, epsilon=0.1)
    return c_path.Problem(estimator, values, Constraints.of_values(values, 0.1), vectors @ vectors.T, vectors)


def assert_is_libsvms(solution, task, c):
    fit = task.estimator(C=c, kernel="linear", tol=1e-7).fit(task.vectors, task.targets)
    np.testing.assert_allclose(solution.coefficients @ task.vectors, fit.coef_[0], atol=5e-3)
    assert solution.intercept == pytest.approx(fit.intercept_[0], abs=5e-2)


@pytest.mark.parametrize("kind", ["classes", "ratings"])
@pytest.mark.parametrize(("count", "dimension"), [(300, 6), (60, 100)])
@pytest.mark.parametrize("c", [0.1, 10])
def test_a_solution_is_libsvms(kind, count, dimension, c):
    task = problem(kind, count, dimension)
    assert_is_libsvms(solve(task.vectors, task.constraints, c), task, c)


def test_a_misleading_earlier_solution_changes_nothing():
    task = problem("classes", noise=0.1)
    earlier = solve(task.vectors, Constraints.of_labels(task.vectors[:, :2].sum(1) > 7), 1)
    assert_is_libsvms(solve_near(task.vectors, task.constraints, 1, earlier), task, 1)
    assert_is_libsvms(solve_near(task.vectors, task.constraints, 1, Solution(np.zeros(300), -2.0)), task, 1)


@pytest.mark.filterwarnings("ignore:Solver terminated early")
@pytest.mark.parametrize("kind", ["classes", "ratings"])
def test_libsvm_hands_over_when_it_slows(kind, monkeypatch):
    handed = []
    monkeypatch.setattr(c_path, "_QUICK", 300 * 1000)
    monkeypatch.setattr(c_path, "solve_near", lambda *given: handed.append(given[2]) or solve_near(*given))
    task = problem(kind)
    for c, solution in c_path.solutions_along([10, 0.01, 1], task):
        assert_is_libsvms(solution, task, c)
    assert handed == [1, 10]


def test_once_the_classes_are_parted_a_larger_c_needs_no_fit():
    task = problem("classes", 60, 100)
    task = task._replace(targets=np.arange(60) > 40, constraints=Constraints.of_labels(np.arange(60) > 40))
    solutions = dict(c_path.solutions_along([0.001, 1, 100], task))
    assert solutions[100] is solutions[1] is not solutions[0.001]
    assert_is_libsvms(solutions[100], task, 100)
