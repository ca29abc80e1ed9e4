"""Cross-validation, and its interval against textbook formulas and against methods that are equal."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks import calibration
from mentionvec import InputError, Vectors, evaluate
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.datasets.resplitting import resplit_classes, resplit_ratings
from mentionvec.pipeline.datasets.splitting import in_domain, make_splits
from mentionvec.pipeline.evaluation.folds import Folds, cross_validation
from mentionvec.pipeline.evaluation.intervals import Mean
from mentionvec.pipeline.evaluation.jobs import score_methods, score_resplits, score_vectors
from mentionvec.pipeline.evaluation.repeats import Repeats
from mentionvec.pipeline.evaluation.scores import read_scores

RANDOM = np.random.default_rng(0)
WORDS = [f"w{number:03}" for number in range(400)]
VECTORS = (np.repeat(np.eye(10, 12), 40, axis=0) + 0.4 * RANDOM.normal(size=(400, 12))).astype("f4")
MEMBERS = {f"c{n}": set(WORDS[40 * n : 40 * n + 40]) for n in range(8)}
OUTSIDE = WORDS[320:]
CLASSES = make_splits(MEMBERS, seed=0, outside=OUTSIDE)
RATINGS = Ratings.split((["a", "b"], dict(zip(WORDS, VECTORS[:, :2].tolist(), strict=True))), seed=0)
SETTINGS = {"classifier": "linear", "C": [0.1, 1], "choose": "dataset", "seed": 0, "resplits": 5}


@given(st.integers(3, 20), st.integers(0, 99), st.booleans())
def test_every_member_is_tested_once_and_no_word_is_in_two_parts(folds, seed, is_in_domain):
    data = in_domain(CLASSES, 0) if is_in_domain else CLASSES
    splits = resplit_classes(data, folds, seed)
    for name, members in MEMBERS.items():
        tested = [data.words[w] for s in splits for e in [s.classes[name]["test"]] for w in e.words[e.labels]]
        assert sorted(tested) == sorted(members)
        for split in splits:
            parts = split.classes[name].values()
            words = [data.words[word] for examples in parts for word in examples.words]
            assert len(set(words)) == len(words)
            assert [word in members for word in words] == [label for examples in parts for label in examples.labels]


def test_five_folds_have_the_papers_negatives():
    for split in resplit_classes(CLASSES, 5, 0):
        train, *tested = split.classes["c0"].values()
        assert [(e.labels.sum(), (~e.labels).sum()) for e in (train, *tested)] == [(24, 48), (8, 40), (8, 40)]
        assert {split.words[word] for word in train.words[~train.labels]} <= {*OUTSIDE}
        assert not {split.words[word] for examples in tested for word in examples.words} & {*OUTSIDE}


def test_every_rated_word_is_tested_once_and_validates_once():
    parts = np.array([split.parts for split in resplit_ratings(RATINGS, 5, 0)])
    assert (np.sort(parts, axis=0).T == [0, 0, 0, 1, 2]).all()
    assert (parts != [split.parts for split in resplit_ratings(RATINGS, 5, 1)]).any()


def test_with_one_class_it_is_the_corrected_repeated_k_fold_test():
    scores = RANDOM.normal(0.02, 0.01, (3, 5, 1))
    mean = cross_validation([Folds(["a"], {"MAP": by_fold}) for by_fold in scores], "MAP").mean
    error = np.sqrt((1 / 15 + 1 / 4) * scores.var(ddof=1))
    assert mean.ends == pytest.approx(100 * np.array(stats.t.interval(0.95, 14, scores.mean(), error)))


def test_with_equal_folds_it_is_the_t_interval_over_classes():
    scores = RANDOM.normal(0.5, 0.2, 9)
    by_fold = np.tile(scores, (5, 1))
    by_fold[0, scores.argmin()] = np.nan
    mean = cross_validation([Folds(list("abcdefghi"), {"MAP": by_fold})], "MAP").mean
    assert mean.ends == pytest.approx(tuple(stats.ttest_1samp(100 * scores, 0).confidence_interval()))


def test_two_datasets_are_pooled_as_by_welch():
    first, second = RANDOM.normal(3, 1, 5), RANDOM.normal(1, 4, 12)
    pooled = Mean.of_independent([Mean(x.mean(), stats.sem(x), len(x) - 1) for x in (first, second)])
    expected = stats.ttest_ind(first / 2, -second / 2, equal_var=False).confidence_interval()
    assert pooled.ends == pytest.approx(tuple(expected))


@pytest.mark.parametrize("data", [CLASSES.some_classes(5, 0), RATINGS], ids=["classes", "ratings"])
def test_equal_methods_are_seldom_told_apart_and_unequal_ones_are(data):
    method = calibration.noisy_copies(VECTORS)
    equal, unequal = [], []
    for seed in range(10):
        *copies, worse = calibration.score(data, WORDS, method, [1] * 7 + [6], range(seed, seed + 1), [1])
        equal += calibration.differences(combinations(copies, 2))
        unequal += calibration.differences((copy, worse) for copy in copies)
    assert len(equal) == 210
    assert calibration.share_decided(equal) <= 0.07
    assert calibration.share_decided(unequal) >= 0.8


def test_a_score_is_of_the_own_split_and_a_difference_of_the_stored_folds(tmp_path):
    CLASSES.save(tmp_path / "data.h5", [])
    found = []
    for vectors in (VECTORS, VECTORS[:, 3:]):
        plain = WordVectors.plain(WORDS, vectors)
        plain.save(tmp_path / "words.h5", [], {})
        files = tmp_path / "data.h5", tmp_path / "words.h5", None, tmp_path / "scores.h5"
        score_vectors(*files, labels={}, settings=SETTINGS, threads=1)
        by_split = [score_methods(s, plain, None, SETTINGS, 1) for s in (CLASSES, *resplit_classes(CLASSES, 5, 0))]
        own, *folds = (100 * scores.per_class["AP"].mean() for (scores,) in by_split)
        found.append((Repeats(read_scores(tmp_path / "scores.h5")[1]), np.mean(folds)))
        row, _ = found[-1][0].summary(0)
        assert [float(row["value"]), float(row["resplit_value"])] == pytest.approx([own, np.mean(folds)], abs=0.01)
    (first, higher), (second, lower) = found
    gap, _ = first.summary(0, second)
    assert (float(gap["value"]), gap["resplits"]) == (pytest.approx(higher - lower, abs=0.01), "5")


def test_too_few_words_for_the_folds_leave_the_own_split(caplog):
    few = Ratings.split((["a"], {word: [n] for n, word in enumerate(WORDS[:20])}), seed=0)
    assert not score_resplits(few, WordVectors.plain(WORDS, VECTORS), None, SETTINGS | {"resplits": 20}, 1)
    assert "too few words for 20 re-splits" in caplog.text


@pytest.fixture
def split_files(tmp_path):
    for part in ("train", "valid", "test"):
        for side, label in (("pos", True), ("neg", False)):
            listed = {name: parts[part].words[parts[part].labels == label] for name, parts in CLASSES.classes.items()}
            lines = (f"{name}\t{', '.join(CLASSES.words[w] for w in words)}\n" for name, words in listed.items())
            (tmp_path / f"{side}_{part}_data.txt").write_text("".join(lines))
    return tmp_path


def test_evaluate_says_when_seeds_draw_nothing_and_resplits_draw_again(split_files, caplog):
    vectors = Vectors(WORDS, VECTORS)
    fixed = evaluate(vectors, split_files, seeds=3, c=[1])
    assert (fixed["sd"].isna().all(), fixed["note"][0]) == (True, "nothing was drawn again")
    assert "--resplits 5" in caplog.text
    drawn = evaluate(vectors, split_files, seeds=3, resplits=5, c=[1])
    assert (drawn["sd"][0] > 0, drawn["seeds"][0], drawn["resplits"][0]) == (True, 3, 5)
    assert drawn["ci_low"][0] < drawn["value"][0] < drawn["ci_high"][0]
    for wrong in (1, 2, 21, 5.0, -3):
        with pytest.raises(InputError, match="resplits must be 0, or from 3 to 20"):
            evaluate(vectors, split_files, resplits=wrong)
