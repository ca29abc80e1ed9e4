"""Vectors as other libraries save them, and tables that hold none."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from mentionvec import InputError, Vectors

WORDS = ["owl", "saw", "sea bass"]
MATRIX = np.random.default_rng(0).normal(size=(3, 12)).astype(np.float32).round(4)
FRAME = pd.DataFrame({"id": [7, 8, 9], "text": WORDS, "count": [30, 20, 10], "embedding": list(MATRIX)})
AS_LISTS = FRAME.assign(embedding=MATRIX.tolist())


def test_the_reported_list_column(reported):
    path = reported("list-column.parquet")
    (cells,) = (cells for _, cells in pd.read_parquet(path).items() if isinstance(cells[0], np.ndarray))
    np.testing.assert_allclose(Vectors.load(path).matrix, np.stack(cells))


def fixed_size(path):
    vectors = pa.FixedSizeListArray.from_arrays(pa.array(MATRIX.ravel()), MATRIX.shape[1])
    parquet.write_table(pa.table({"vector": vectors, "term": WORDS, "input_ids": [[1], [2, 3], [4]]}), path)


@pytest.mark.parametrize(
    "save",
    [
        FRAME.to_parquet,
        FRAME.set_index("text").to_parquet,
        fixed_size,
        AS_LISTS.to_csv,
        FRAME.to_csv,
        lambda path: AS_LISTS[["text", "embedding"]].to_csv(path, sep="\t", index=False, header=False),
    ],
    ids=["parquet", "index", "arrow", "lists in CSV", "arrays in CSV", "no header"],
)
def test_a_column_of_lists_is_the_vectors(tmp_path, save):
    save(tmp_path / "v")
    vectors = Vectors.load(tmp_path / "v")
    assert vectors.words == WORDS
    np.testing.assert_allclose(vectors.matrix, MATRIX, atol=1e-6)


def test_a_frames_other_columns_stay():
    assert Vectors.from_pandas(FRAME).columns == {"id": ["7", "8", "9"], "count": ["30", "20", "10"]}


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (FRAME.assign(other=list(MATRIX)), "could each hold the vectors"),
        (FRAME.assign(embedding=[[0.5], [0.5, 1], [1.5]]), "not equally long"),
        (FRAME[["count", "embedding"]], "no column holds the words"),
        (FRAME[["text", "count"]], "just one number"),
        (pd.DataFrame(MATRIX), "have no words"),
    ],
)
def test_a_frame_without_one_vector_a_word_is_refused(frame, cause):
    with pytest.raises(InputError, match=cause):
        Vectors.from_pandas(frame)


def test_the_reported_matrix_is_refused(reported):
    with pytest.raises(InputError, match=r"no-words\.tsv.*have no words"):
        Vectors.load(reported("no-words.tsv"))


@pytest.mark.parametrize(
    "save",
    [
        lambda path: np.savetxt(path, MATRIX),
        lambda path: np.savetxt(path, MATRIX, "%.4f", ","),
        pd.DataFrame(MATRIX).to_csv,
        pd.DataFrame(MATRIX).to_parquet,
        lambda path: pd.DataFrame(MATRIX).add_prefix("V").to_csv(path, sep=";", decimal=",", index=False),
    ],
    ids=["savetxt", "commas", "pandas", "parquet", "R"],
)
def test_a_bare_matrix_is_refused(tmp_path, save):
    save(tmp_path / "v")
    with pytest.raises(InputError, match=r"/v: .*have no words"):
        Vectors.load(tmp_path / "v")


@pytest.mark.parametrize("words", [["0", "1", "2"], ["250.01", "401.9", "493.2"]])
def test_ids_and_codes_are_words(saved, words):
    assert Vectors.load(saved("".join(f"{word} 0.25 -1.5\n" for word in words))).words == words


@pytest.mark.parametrize("text", ["owl 120\nsaw 95\n", "word,count\nowl,120\nsaw,95\n"])
def test_counts_are_no_vectors(saved, text):
    with pytest.raises(InputError, match="just one number"):
        Vectors.load(saved(text))


def test_a_row_of_totals_is_no_vector(saved, caplog):
    assert Vectors.load(saved("word,0,1\nowl,1,2\nsaw,3,5\nTotal,4,7\n")).words == ["owl", "saw"]
    assert "skipped 'Total'" in caplog.text
    assert Vectors.load(saved("word,0,1\nowl,1,2\nsaw,3,5\ntotal,2,1\n")).words == ["owl", "saw", "total"]


def test_words_in_a_code_page(saved):
    words = ["żółw", "łódź", "książka", "świeca", "źrebię"]
    assert Vectors.load(saved("".join(f"{word} 1 2\n" for word in words).encode("cp1250"))).words == words
