"""`expand`, `label`, `cluster`, `map` and `neighbours`, on vectors with known groups."""

import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score

import mentionvec
from mentionvec import InputError, Vectors
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.tools.classifier import fit

KINDS, SIZE = ["bird", "tool", "fruit", "ship", "hat"], 20
ODD = ["</script><b>", "=cmd|' /C calc'!A0", "$x_1$ & <y>"]


@pytest.fixture(scope="module")
def vectors():
    numbers = np.random.default_rng(0)
    matrix = numbers.normal(size=(len(KINDS), 64)).repeat(SIZE, 0) + 0.7 * numbers.normal(size=(SIZE * len(KINDS), 64))
    words = [f"{kind}{number}" for kind in KINDS for number in range(SIZE)]
    return Vectors(words, matrix.astype(np.float32), columns={"note": [f"={word}" for word in words]})


def kinds(words):
    return [word.rstrip("0123456789") for word in words]


def test_expand_finds_the_seeds_kind_and_avoids_the_unwanted_one(vectors):
    table = mentionvec.expand(["BIRD0", "bird1"], vectors=vectors, n=SIZE - 2)
    assert table.columns.tolist() == ["rank", "word", "score", "note"]
    assert set(table["word"]) == {f"bird{number}" for number in range(2, SIZE)}
    assert table["score"].is_monotonic_decreasing
    mixed = [mentionvec.expand(["bird0", "tool0"], vectors=vectors, unlike=[word], n=9) for word in ("bird5", "tool5")]
    assert [set(kinds(table["word"])) for table in mixed] == [{"tool"}, {"bird"}]


def test_label_says_when_nothing_fits_and_which_example_is_wrong(vectors):
    examples = {f"{kind}{number}": kind for kind in KINDS[:4] for number in range(6)}
    table = mentionvec.label(examples, vectors=vectors)
    assert table["label"].tolist() == [kind if kind != "hat" else "(none)" for kind in kinds(vectors.words)]
    assert table.attrs == {"accuracy": 1, "suspects": [], "share_of_names": 0}
    assert (table["confidence"] + table["runner_up_confidence"] <= 1 + 1e-6).all()
    assert mentionvec.label(examples | {"bird9": "tool"}, vectors=vectors).attrs["suspects"] == ["bird9"]


def test_a_word_may_have_several_labels(vectors):
    examples = [
        (f"{kind}{n}", name) for kind in KINDS for n in range(5) for name in (kind, "thing")[: 1 + (kind < "i")]
    ]
    table = mentionvec.label(examples, vectors=vectors).set_index("word")
    assert (table["label"]["bird9"], table["label"]["tool9"]) == ("bird; thing", "tool")


def test_the_left_out_scores_equal_those_of_scikit_learn(vectors):
    examples, members = unit_length(vectors.matrix[::5]), np.eye(5, dtype=np.bool_).repeat(4, 0)
    others = [np.arange(20) != row for row in range(20)]
    expected = [
        Ridge(1, fit_intercept=False).fit(examples[o], members[o] * 1.0).predict(examples[~o])[0] for o in others
    ]
    np.testing.assert_allclose(fit(examples, members)[1], expected, atol=1e-4)


def test_cluster_finds_the_groups_and_their_number(vectors):
    table = mentionvec.cluster(vectors=vectors, names=False)
    assert adjusted_rand_score(kinds(table["word"]), table["cluster"]) == 1
    assert table.groupby("cluster")["typicality"].is_monotonic_decreasing.all()
    assert mentionvec.cluster(vectors=vectors, k=7, names=False)["cluster"].nunique() == 7


def test_a_map_names_the_label_that_a_words_neighbours_have_in_place_of_its_own(vectors):
    labels = {word: f"kind {row // SIZE}" for row, word in enumerate(vectors.words) if row % 4}
    wrong, twofold, rare = vectors.words[1:4]
    labels |= {wrong: "kind 1", twofold: ["kind 0", "kind 1"], rare: "one of its own"}
    table = mentionvec.map(vectors=vectors, labels=labels, names=False).query("neighbours_label != ''")
    assert table[["word", "label", "neighbours_label"]].to_numpy().tolist() == [[wrong, "kind 1", "kind 0"]]


def test_a_map_keeps_kinds_together_and_words_as_text(vectors, tmp_path):
    odd = Vectors([*vectors.words[:-3], *ODD], vectors.matrix)
    table = mentionvec.map(vectors=odd, output=tmp_path / "map.html", names=False)
    points = table[["x", "y"]].to_numpy()
    nearest = np.argsort(np.square(points[:, None] - points).sum(2), axis=1)[:, 1]
    assert (nearest // SIZE == np.arange(len(odd)) // SIZE).all()
    page = (tmp_path / "map.html").read_text()
    assert sorted(json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["words"]) == sorted(odd.words)
    assert "http" not in page
    mentionvec.map(vectors=Vectors(odd.words[-9:], odd.matrix[-9:]), output=tmp_path / "map.svg", names=False)
    assert set(ODD) <= set(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())


def test_the_commands_keep_the_users_columns_as_text(run, vectors, tmp_path):
    vectors.save("v.h5")
    (tmp_path / "examples.csv").write_text("Word;Label\n" + "".join(f"{k}{n};{k}\n" for k in KINDS for n in range(3)))
    out, log = run("label --examples examples.csv --vectors v.h5")
    assert "accuracy on the examples: 100%" in log
    assert pd.read_csv(io.StringIO(out), sep="\t").loc[0, ["word", "label", "note"]].tolist() == [
        "bird0",
        "bird",
        "'=bird0",
    ]
    run("cluster --vectors v.h5 --no-names -o groups.xlsx")
    cell = openpyxl.load_workbook("groups.xlsx").active.cell(2, 5)
    assert (cell.value[0], cell.data_type) == ("=", "s")
    assert [line.split("\t")[0] for line in run("neighbours v.h5 hat0 ship0 -n 1")[0].splitlines()] == ["hat0", "ship0"]


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (lambda vectors: mentionvec.expand(["okapi"], vectors=vectors), "the seed .*okapi"),
        (lambda vectors: mentionvec.expand([], vectors=vectors), "no seeds"),
        (lambda vectors: mentionvec.cluster(vectors=vectors, k=101), "100 words can't make 101 groups"),
        (lambda vectors: mentionvec.cluster([]), "no words"),
        (lambda vectors: mentionvec.cluster(["owl"], vectors=vectors), "either words or vectors"),
        (lambda vectors: mentionvec.label({"okapi": "beast", "hat0": "hat"}, vectors=vectors), "'beast' has no usable"),
        (lambda vectors: mentionvec.map(vectors=vectors, output="map.doc"), "must end in"),
    ],
)
def test_a_mistake_is_named(vectors, job, cause):
    with pytest.raises(InputError, match=cause):
        job(vectors)
