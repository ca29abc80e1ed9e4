"""Intervals over seeds and classes, against their formulas."""

import numpy as np
import pytest

from mentionvec import Vectors, evaluate
from mentionvec.pipeline.evaluation.resampling import Estimate, mean_of

CLASSES = [f"class {number}" for number in range(400)]


def estimate(by_seed, units=None):
    cells = Estimate.of(units or [CLASSES] * len(by_seed), list(map(mean_of, by_seed)), seed=0).cells()
    return {name: float(cell) for name, cell in cells.items()}


def assert_interval(cells, standard_error):
    margin = 196 * standard_error
    assert (cells["ci_low"], cells["ci_high"]) == pytest.approx(
        (cells["value"] - margin, cells["value"] + margin), abs=0.1 * margin
    )


def test_one_seed_has_the_normal_interval_and_no_spread():
    values = np.random.default_rng(0).normal(0.5, 0.1, 400)
    assert_interval(estimate([values]), values.std() / 20)
    assert "sd" not in estimate([values])


def test_seeds_and_classes_both_widen_the_interval():
    numbers = np.random.default_rng(0)
    of_classes, of_seeds = numbers.normal(0.5, 0.1, 400), numbers.normal(0, 0.03, 25)
    cells = estimate(of_classes + of_seeds[:, None])
    assert_interval(cells, np.hypot(of_classes.std() / 20, of_seeds.std() / 5))
    assert (cells["seeds"], cells["sd"]) == pytest.approx((25, 100 * of_seeds.std(ddof=1)), abs=0.01)


def test_a_class_that_some_seed_skips_is_still_one_class():
    values = np.random.default_rng(0).normal(0.5, 0.1, 400)
    cells = estimate([values[skipped:] for skipped in range(9)], [CLASSES[skipped:] for skipped in range(9)])
    assert_interval(cells, values.std() / 20)


def test_seeds_with_no_class_in_common_give_finite_ends():
    cells = estimate([np.array([0.2]), np.array([0.6])], [["a"], ["b"]])
    assert (cells["ci_low"], cells["value"], cells["ci_high"]) == (20, 40, 60)


def test_evaluate_repeats_its_own_splits(saved):
    words = [f"w{number}" for number in range(90)]
    vectors = Vectors(words, np.repeat(np.eye(3), 30, axis=0) + np.random.default_rng(0).normal(size=(90, 3)))
    dataset = saved("".join(f"{word},kind {'abc'[number // 30]}\n" for number, word in enumerate(words)))
    single = [evaluate(vectors, dataset, seed=seed)["value"][0] for seed in (4, 5, 6)]
    repeated = evaluate(vectors, dataset, seed=4, seeds=3).iloc[0]
    assert (repeated["value"], repeated["sd"]) == pytest.approx((np.mean(single), np.std(single, ddof=1)), abs=0.011)
    assert repeated["sd"] > 1
