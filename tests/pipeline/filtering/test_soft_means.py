"""The aggregator `soft`, and what a word keeps if the filter drops all its mentions."""

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler, normalize

from mentionvec.pipeline.filtering.averaging import average_variants
from mentionvec.pipeline.filtering.filters import FilterSettings
from mentionvec.pipeline.filtering.pool import Pool

VECTORS = np.random.default_rng(0).normal(size=(9, 4)).astype("f")
POOL = Pool(VECTORS, np.array([3, 2, 4]))
RANKS = np.array([0, 2, 1, 1, 1, 0, 0, 3, 1], np.int32)
WORDS = slice(0, 3), slice(3, 5), slice(5, 9)


def test_soft_means_are_weighted_centred_and_scaled():
    (soft,) = average_variants(POOL, 4, settings=FilterSettings(ranks=RANKS), aggregators=["soft"])
    means = [np.average(VECTORS[word], axis=0, weights=1 / (1 + RANKS[word])) for word in WORDS]
    np.testing.assert_allclose(soft.vectors, normalize(StandardScaler(with_std=False).fit_transform(means)), atol=1e-6)


@pytest.mark.parametrize(("fall_back", "kept"), [("all", [3, 4]), ("one", [3])])
def test_only_a_word_that_loses_all_its_mentions_falls_back(fall_back, kept):
    _, filtered = average_variants(POOL, 4, ["filter"], FilterSettings([1], ranks=RANKS, fall_back=fall_back))
    np.testing.assert_allclose(filtered.vectors, [VECTORS[rows].mean(0) for rows in ([0], kept, [5, 6])], atol=1e-6)
    assert filtered.emptied == 1
