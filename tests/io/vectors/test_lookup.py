"""Nearest neighbours and conversions, against brute force and gensim."""

import numpy as np
import pandas as pd
import pytest

from mentionvec import Vectors
from mentionvec.io.vectors.nearest import best_first, nearest_others
from mentionvec.io.vectors.word_vectors import unit_length

KINDS, SIZE = ["bird", "tool", "fruit", "ship", "hat"], 20


@pytest.fixture(scope="module")
def vectors():
    numbers = np.random.default_rng(0)
    matrix = numbers.normal(size=(len(KINDS), 64)).repeat(SIZE, 0) + 0.7 * numbers.normal(size=(SIZE * len(KINDS), 64))
    words = [f"{kind}{number}" for kind in KINDS for number in range(SIZE)]
    return Vectors(words, matrix.astype(np.float32), columns={"note": [f"={word}" for word in words]})


def test_the_nearest_rows_equal_brute_force(monkeypatch):
    numbers = np.random.default_rng(0)
    unit, scores = unit_length(numbers.normal(size=(600, 8)).astype(np.float32)), numbers.integers(0, 999, 50_000)
    expected = np.argsort(-unit @ unit.T, axis=1)[:, 1:6]
    np.testing.assert_array_equal(nearest_others(unit, 5), expected)
    monkeypatch.setattr("mentionvec.io.vectors.nearest._EXACT_WORDS", 10)
    assert (nearest_others(unit, 5) == expected).mean() > 0.99
    np.testing.assert_array_equal(best_first(scores, 70), np.argsort(-scores, kind="stable")[:70])


def test_vectors_pass_to_and_from_pandas_and_gensim(vectors, tmp_path):
    frame = pd.DataFrame(vectors.matrix, vectors.words)
    np.testing.assert_array_equal(Vectors.from_pandas(vectors.to_pandas()).matrix, vectors.matrix)
    expected = vectors.to_gensim().most_similar([vectors["hat3"]], topn=3)
    assert vectors.neighbours(vectors["hat3"], 3) == [(word, pytest.approx(c, abs=1e-5)) for word, c in expected]
    for separator, name in ((",", None), (",", "word"), ("\t", None), ("\t", "word")):
        frame.rename_axis(name).to_csv(tmp_path / "v.csv", sep=separator)
        loaded = Vectors.load(tmp_path / "v.csv")
        assert loaded.words == vectors.words
        np.testing.assert_array_equal(loaded.matrix, vectors.matrix)
