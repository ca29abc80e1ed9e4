import hnswlib
import numpy as np
import pytest
import torch
from sklearn.metrics import euclidean_distances

from benchmarks.synthetic import random_pool
from mentionvec import InputError, idiosyncrasy
from mentionvec.pipeline.filtering import hnsw
from mentionvec.pipeline.filtering.averaging import average_variants
from mentionvec.pipeline.filtering.filters import FilterSettings
from mentionvec.pipeline.filtering.idiosyncrasy import choose_backend, rank_pool
from mentionvec.pipeline.filtering.pool import Pool
from tests.support import dropped_by_definition

KS = (1, 3, 5, 10, 20, 50, 100)
BACKENDS = ["exact", "hnsw"]


def shuffled_pool(words, mentions, dimension):
    vectors, owners = random_pool(words, mentions, dimension)
    rows = np.random.default_rng(1).permutation(len(owners))[: int(0.9 * len(owners))]
    return vectors[rows], np.array([f"word {owner}" for owner in owners[rows]])


def with_stubs(vectors, owners):
    """Masking makes stub sentences identical, within a word and across words."""
    vectors = vectors.copy()
    vectors[: len(vectors) // 3] = vectors[np.arange(len(vectors) // 3) % 4]
    same_word = np.flatnonzero(owners == owners[-1])[-6:]
    vectors[same_word] = vectors[-1]
    return vectors, owners


@pytest.mark.parametrize("memory_mb", [1000, 0.2])
@pytest.mark.parametrize("spoil", [lambda *pool: pool, with_stubs])
def test_exact_equals_the_definition(spoil, memory_mb):
    vectors, owners = spoil(*shuffled_pool(12, 130, 48))
    before = vectors.copy()
    ranks = idiosyncrasy(vectors, owners, "exact", memory_mb=memory_mb)
    for k, dropped in dropped_by_definition(vectors, owners, KS).items():
        np.testing.assert_array_equal(ranks >= k, dropped)
    assert 0 < np.mean(ranks >= 3) < 1
    np.testing.assert_array_equal(vectors, before)


@pytest.mark.parametrize("memory_mb", [1000, 1.5])
@pytest.mark.parametrize("spoil", [lambda *pool: pool, with_stubs])
def test_hnsw_agrees_and_never_keeps_wrongly(spoil, memory_mb):
    vectors, owners = spoil(*shuffled_pool(20, 150, 256))
    ranks = idiosyncrasy(vectors, owners, "hnsw", memory_mb=memory_mb)
    for k, dropped in dropped_by_definition(vectors, owners, KS).items():
        assert np.mean((ranks >= k) == dropped) >= 0.995
        assert not (dropped & (ranks < k)).any()


def test_hnsw_searches_past_hundreds_of_own_mentions():
    random = np.random.default_rng(0)
    owners = np.repeat(np.arange(4), 400)
    vectors = 5 * np.eye(32)[owners] + 0.2 * random.standard_normal((1600, 32))
    np.testing.assert_array_equal(idiosyncrasy(vectors, owners, "hnsw", max_k=1000), 399)
    np.testing.assert_array_equal(idiosyncrasy(vectors, owners, "hnsw", max_k=100), 100)


def test_hnsw_survives_finding_too_few_neighbours(monkeypatch):
    class Unreachable(hnswlib.Index):
        def knn_query(self, *_):
            raise RuntimeError("Cannot return the results in a contiguous 2D array")

    monkeypatch.setattr(hnswlib, "Index", Unreachable)
    pool = shuffled_pool(5, 20, 8)
    np.testing.assert_array_equal(idiosyncrasy(*pool, "hnsw"), idiosyncrasy(*pool, "exact"))


def test_hnsw_is_repeatable_and_records_its_agreement():
    pool = Pool.of(*random_pool(30, 30, 200))
    first, second, exact = (rank_pool(pool, b, 10, device="cpu", memory_mb=100) for b in ("hnsw", "hnsw", "exact"))
    np.testing.assert_array_equal(first.ranks, second.ranks)
    assert first.agreement == [np.mean((first.ranks >= k) == (exact.ranks >= k)) for k in range(1, 11)]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("vectors", "owners", "expected"),
    [
        (np.empty((0, 2)), [], []),
        ([[1, 0]], ["a"], [0]),
        ([[1, 0], [0, 1], [1, 1]], ["a", "a", "a"], [2, 2, 2]),
        ([[1, 0], [1, 0], [0, 1]], ["a", "a", "b"], [1, 1, 0]),
        ([[1, 0], [1, 0], [1, 0]], ["a", "a", "b"], [0, 0, 0]),
        ([[1, 0], [0, 0], [-1, 0]], ["a", "a", "b"], [1, 0, 0]),
    ],
)
def test_tiny_pools(backend, vectors, owners, expected):
    assert idiosyncrasy(vectors, owners, backend).tolist() == expected


def test_auto_is_exact_on_a_gpu_and_for_small_pools():
    choices = [
        choose_backend(size, torch.device(kind)) for size, kind in ((1000, "cpu"), (10**7, "cpu"), (10**7, "cuda"))
    ]
    assert choices == ["exact", "hnsw", "exact"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1.0, np.nan]], ["a"]), "not a finite number"),
        (([[1.0]], ["a", "b"]), "one owner for each row"),
        (([[1.0]], ["a"], "faiss"), "unknown backend"),
        (([[1.0]], ["a"], "exact", 0), "at least 1"),
    ],
)
def test_bad_input_gets_a_clear_error(arguments, cause):
    with pytest.raises(InputError, match=cause):
        idiosyncrasy(*arguments)


@pytest.mark.parametrize(("scope", "outlier_means", "emptied"), [("word", [1.5, 101], 0), ("global", [5, 101], 1)])
def test_word_vectors_are_plain_means_of_what_is_kept(scope, outlier_means, emptied):
    pool = Pool(np.array([[0], [1], [2], [12], [100], [101], [102]], np.float32), np.array([4, 3]))
    ranks = np.array([0, 2, 3, 9, 3, 3, 3], np.int32)
    settings = FilterSettings(ks=[3], keep=[0.3], scope=scope, ranks=ranks)
    everything, outlier, filtered = average_variants(pool, 100, ["filter", "outlier"], settings)
    assert everything.vectors.ravel().tolist() == [3.75, 101]
    assert (outlier.vectors.ravel().tolist(), outlier.emptied) == (outlier_means, emptied)
    assert (filtered.vectors.ravel().tolist(), filtered.emptied) == ([0.5, 101], 1)
    assert filtered.dropped == pytest.approx(5 / 7)


def test_n_takes_each_words_first_mentions():
    vectors, filled = np.arange(12, dtype="f4").reshape(6, 2), np.array([0, 1, 1, 0, 0, 1], bool)
    pool = Pool(vectors, np.array([3, 1, 2]), filled=filled)
    (variant,) = average_variants(pool, 2)
    np.testing.assert_array_equal(variant.vectors, [[1, 2], [6, 7], [9, 10]])
    assert (variant.sentences, variant.filled) == (2, 2 / 5)


def test_the_mildest_setting_comes_first_and_so_wins_a_tie():
    pool = Pool(np.arange(8, dtype="f4").reshape(4, 2), np.array([2, 2]))
    settings = FilterSettings(ks=[3, 50, 10], keep=[0.5, 0.9, 0.8], ranks=np.zeros(4, np.int32))
    variants = average_variants(pool, 2, ["filter", "outlier"], settings)
    assert [variant.setting for variant in variants] == ["", "keep=0.9", "keep=0.8", "keep=0.5", "k=50", "k=10", "k=3"]


def test_outliers_are_judged_by_euclidean_distance():
    vectors = np.random.default_rng(0).normal(size=(41, 5)).astype("f4")
    distances = euclidean_distances(vectors, vectors.mean(0, keepdims=True)).ravel()
    _, kept = average_variants(Pool(vectors, np.array([41])), 41, ["outlier"], FilterSettings(keep=[0.5]))
    np.testing.assert_allclose(kept.vectors[0], vectors[distances <= np.median(distances)].mean(0), atol=1e-6)


@pytest.mark.parametrize("misses", [False, True])
def test_hnsw_warns_if_exact_search_disagrees(monkeypatch, caplog, misses):
    if misses:
        monkeypatch.setattr(hnsw, "nearest_foreign", lambda pool, *_, **__: torch.full((len(pool),), -1.0))
    idiosyncrasy(*shuffled_pool(5, 20, 8), "hnsw", max_k=10)
    assert any(record.levelname == "WARNING" and "agree" in record.message for record in caplog.records) == misses
