"""The RBF SVM, regression and similarity against scikit-learn and scipy."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine
from scipy.stats import kendalltau, spearmanr
from sklearn.metrics import average_precision_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR

from mentionvec import InputError
from mentionvec.io.vectors.word_vectors import Variant, WordVectors
from mentionvec.pipeline.datasets.pairs import Pairs
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.datasets.splitting import in_domain, make_splits
from mentionvec.pipeline.evaluation import kernels
from mentionvec.pipeline.evaluation.correlation import kendall, spearman
from mentionvec.pipeline.evaluation.kernels import SCALE
from mentionvec.pipeline.evaluation.protocol import evaluate
from mentionvec.pipeline.evaluation.regression import evaluate_ratings
from mentionvec.pipeline.evaluation.repeats import Repeats
from mentionvec.pipeline.evaluation.similarity import evaluate_pairs
from mentionvec.pipeline.evaluation.svm import Svm
from tests.support import first_best

RANDOM = np.random.default_rng(0)
WORDS = [f"w{number:03}" for number in range(150)]
VECTORS = (np.repeat(np.eye(3, 8), 50, axis=0) + 0.6 * RANDOM.normal(size=(150, 8))).astype("f4")
NOISE = RANDOM.normal(size=VECTORS.shape).astype("f4")
PLAIN = WordVectors.plain(WORDS, VECTORS)
CLASSES = make_splits({name: set(WORDS[50 * n : 50 * n + 50]) for n, name in enumerate("abc")}, seed=0)
RATINGS = Ratings.split((["a", "b"], dict(zip(WORDS, (VECTORS + NOISE)[:, :2].tolist(), strict=True))), seed=0)
GRID = (0.01, 0.1, 1, 10)


@pytest.mark.parametrize("choose", ["dataset", "class"])
@pytest.mark.parametrize("dataset", [CLASSES, in_domain(CLASSES, 0)], ids=["own splits", "in domain"])
def test_the_rbf_grid_equals_a_loop_of_svc_fits(dataset, choose):
    (ours,) = evaluate(dataset, PLAIN, Svm(GRID, 2, [SCALE, 0.01, 1], choose))
    settings = list(product(("scale", 0.01, 1), GRID))
    validation, tested = [], []
    for parts in dataset.classes.values():
        train, valid, test = ((VECTORS[e.words].astype("f8"), e.labels) for e in parts.values())
        fits = [SVC(gamma=gamma, C=c).fit(*train) for gamma, c in settings]
        validation.append([average_precision_score(valid[1], fit.decision_function(valid[0])) for fit in fits])
        tested.append([average_precision_score(test[1], fit.decision_function(test[0])) for fit in fits])
    for place, best in enumerate(first_best(validation, choose)):
        gamma, c = settings[best]
        expected = tested[place][best], c, SCALE if gamma == "scale" else gamma
        assert [ours.per_class[name][place] for name in ("AP", "C", "gamma")] == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=12), st.randoms())
def test_resampled_correlations_equal_scipy_even_with_ties(pairs, random):
    gold, predicted = np.array(pairs, float).T
    sample = np.array(random.choices(range(len(pairs)), k=random.randint(2, 20)))
    varies = len(set(gold[sample])) > 1 and len(set(predicted[sample])) > 1
    for ours, theirs in ((spearman, spearmanr), (kendall, kendalltau)):
        expected = theirs(gold[sample], predicted[sample]).statistic if varies else 0
        assert ours(gold, predicted, np.bincount(sample, minlength=len(pairs))[None])[0] == pytest.approx(
            expected, abs=1e-6
        )


@pytest.mark.parametrize("choose", ["dataset", "class"])
def test_regression_equals_a_loop_of_svr_fits(choose):
    train, valid, test = (RATINGS.parts == part for part in range(3))
    golds = RATINGS.values.T
    fits = [[SVR(kernel="linear", C=c, epsilon=0.1).fit(VECTORS[train], gold[train]) for c in GRID] for gold in golds]
    validation = [
        [spearmanr(gold[valid], fit.predict(VECTORS[valid])).statistic for fit in own]
        for gold, own in zip(golds, fits, strict=True)
    ]
    ours = evaluate_ratings(RATINGS, PLAIN, GRID, threads=2, choose=choose)
    for scores, gold, own, place in zip(ours, golds, fits, first_best(validation, choose), strict=True):
        predicted = own[place].predict(VECTORS[test])
        expected = [100 * test_of(gold[test], predicted).statistic for test_of in (spearmanr, kendalltau)]
        assert [float(row["value"]) for row in Repeats([scores]).summary(0)] == pytest.approx(expected, abs=0.01)
        assert Repeats([scores]).choices() == {"C": f"{GRID[place]:g}"}


def test_words_with_equal_vectors_tie():
    """A BLAS product rounds equal rows differently, by their place in the matrix."""
    vectors = np.random.default_rng(0).normal(size=(150, 300)).astype("f4")
    vectors[::2] = vectors[0]
    kernel = kernels.Kernels(vectors)
    for count in range(1, 150):
        products = kernel.inputs(0.001, np.arange(1, 150, 2), np.arange(count))
        np.testing.assert_allclose(products, rbf_kernel(vectors[:count], vectors[1::2], gamma=0.001), atol=1e-5)
        assert (products[::2] == products[0]).all()
    for scores in evaluate_ratings(RATINGS, WordVectors.plain(WORDS, vectors), GRID):
        assert len(set(scores.per_class["predicted"][np.isin(scores.classes, WORDS[::2])])) == 1


def test_test_ratings_choose_neither_c_nor_k():
    vectors = WordVectors(WORDS, [Variant("filter", "k=5", NOISE[::-1]), Variant("filter", "k=3", VECTORS)])
    changed = replace(RATINGS, values=np.where(RATINGS.parts[:, None] == 2, NOISE[::-1, :2], RATINGS.values))
    for honest, other in zip(*(evaluate_ratings(data, vectors, GRID) for data in (RATINGS, changed)), strict=True):
        assert (Repeats([honest]).choices(), honest.setting) == (Repeats([other]).choices(), "k=3")
        np.testing.assert_array_equal(honest.per_class["predicted"], other.per_class["predicted"])
        assert Repeats([honest]).summary(0) != Repeats([other]).summary(0)


def test_similarity_scores_the_covered_pairs_and_gives_a_baseline_its_mean():
    listed = [(WORDS[n], WORDS[n + 7], float(NOISE[n, 0])) for n in range(100)]
    baseline = WordVectors.plain(WORDS[2:], VECTORS[2:])
    (scores,) = evaluate_pairs(Pairs.of(listed), baseline, scored_words=WORDS[:57])
    vectors = np.vstack([VECTORS[2:].mean(0)] * 2 + [VECTORS[2:]])
    expected = spearmanr(NOISE[:50, 0], [1 - cosine(vectors[n], vectors[n + 7]) for n in range(50)]).statistic
    (row,) = Repeats([scores]).summary(0)
    assert (float(row["value"]), scores.coverage) == pytest.approx((100 * expected, 0.48), abs=0.005)
    assert float(row["ci_low"]) < float(row["value"]) < float(row["ci_high"])
    assert Repeats([scores]).summary(0, Repeats([scores]))[0]["ci_high"] == "0.00"


def test_too_few_words_are_an_error():
    with pytest.raises(InputError, match="too few words"):
        evaluate_ratings(RATINGS, PLAIN, GRID, scored_words=WORDS[:6])
    with pytest.raises(InputError, match="only 1 of the 1 pairs"):
        evaluate_pairs(Pairs.of([(*WORDS[:2], 1)]), PLAIN)
