"""Files of vectors, ours and other tools'."""

import numpy as np
import pytest
from gensim.models import KeyedVectors

from mentionvec import InputError, Vectors

WORDS = ["null", "NA", "TRUE", "ice cream", "café", "AC/DC", "=1+1"]


@pytest.mark.parametrize("suffix", [".txt", ".bin", ".h5", ".npz", ".csv", ".tsv", ".parquet", ".xlsx"])
def test_every_format_gives_the_vectors_back(tmp_path, suffix):
    vectors = Vectors(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 5)).astype(np.float32))
    vectors.save(path := tmp_path / f"v{suffix}")
    np.testing.assert_array_equal([Vectors.load(path)[word] for word in WORDS], vectors.matrix)
    if suffix in (".txt", ".bin"):
        loaded = KeyedVectors.load_word2vec_format(path, binary=suffix == ".bin")
        assert loaded.index_to_key == [word.replace(" ", "_") for word in WORDS]
        np.testing.assert_array_equal(loaded.vectors, vectors.matrix)
        expected = loaded.most_similar("null", topn=3)
        assert Vectors.load(path).neighbours("NULL", 3) == [(word, pytest.approx(cosine)) for word, cosine in expected]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"2 2\na\x0cb 1.5 2\nc\x1cd 3 4\n", ["a\x0cb", "c\x1cd"]),
        (b"4 2\na 1.5 2\n 5 5\n  6 6\nb 3 4\n", ["a", "b"]),
        (b"2 2\ncaf\xc3 1.5 2\nb 3 4\n", ["caf\ufffd", "b"]),
        (b"owl 1.5 2\nroute 66 3.0 4.0\n", ["owl", "route 66"]),
    ],
)
def test_odd_words_in_a_vector_file(saved, data, words):
    vectors = Vectors.load(saved(data, "v.txt"))
    assert [vectors[word].tolist() for word in words] == [[1.5, 2], [3, 4]]


@pytest.mark.parametrize(
    ("data", "tool"), [(b"\x80\x04\x95gensim.models", "gensim"), (b"\xba\x16O/\x0c\0\0\0", "fastText")]
)
def test_another_tools_own_file_is_recognised(saved, data, tool):
    with pytest.raises(InputError, match=tool):
        Vectors.load(saved(data, "v.bin"))


@pytest.mark.parametrize("cell", ["NaN", "", "n/a", "#DIV/0!"])
@pytest.mark.parametrize("header", ["word,0,1\n", "word,x,y\n"])
def test_a_bad_cell_takes_no_dimension_from_a_table_of_vectors(saved, header, cell):
    with pytest.raises(InputError, match=r"v\.csv.*owl"):
        Vectors.load(saved(f"{header}owl,{cell},2\nfig,3,4\nsaw,5,6\n", "v.csv"))
