"""`label --taxonomy`."""

import io

import pandas as pd
import pytest

from mentionvec import InputError, Vectors, label

TREE = """craft > boat > canoe
craft > boat > ferry
craft > boat > tug
craft > aircraft > glider
craft > aircraft > jet
"""
PLACES = {
    "craft": (1, 1, 0, 0, 0, 0, 0),
    "boat": (1, 0, 0, 0, 0, 0, 0),
    "aircraft": (0, 1, 0, 0, 0, 0, 0),
    "canoe": (1, 0, 1, 0, 0, 0, 0),
    "ferry": (1, 0, 0, 1, 0, 0, 0),
    "tug": (1, 0, 0, 0, 1, 0, 0),
    "glider": (0, 1, 0, 0, 0, 1, 0),
    "jet": (0, 1, 0, 0, 0, 0, 1),
    "kayak": (1, 0, 0.9, 0, 0, 0, 0),
    "hulk": (1, 0, 0.1, 0.1, 0.1, 0, 0),
    "pusher": (1, 0, 0, 0, 0, -1, 0),
    "towboat": (1, 0, 0, 0, 0, -0.9, 0),
}
VECTORS = Vectors(list(PLACES), list(PLACES.values()))


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "tree.txt").write_text(TREE)
    return tmp_path / "tree.txt"


def test_a_word_gets_its_leaf_or_stops_at_a_parent(run, tree):
    VECTORS.save("v.txt")
    table = pd.read_csv(io.StringIO(run("label --taxonomy tree.txt --vectors v.txt")[0]), sep="\t", index_col="word")
    assert list(table)[:3] == ["label", "path", "score"]
    assert table["path"][["kayak", "hulk", "aircraft"]].tolist() == [
        "craft > boat > canoe",
        "craft > boat",
        "craft > aircraft",
    ]
    assert table["leaf_score"]["hulk"] < 0.5 < table["score"]["hulk"]


def test_examples_teach_a_leaf(tree):
    def filed(examples):
        return label(examples, vectors=VECTORS, taxonomy=tree).set_index("word")["label"]["towboat"]

    assert (filed(None), filed({"pusher": "Craft > Boat > Tug"})) == ("boat", "tug")
    with pytest.raises(InputError, match=r"tree.txt: .*'tugg' is none of its classes; did you mean 'tug'"):
        filed({"pusher": "tugg"})


def test_a_definition_draws_its_words(tmp_path):
    (tmp_path / "t.csv").write_text("name,parent,definition\nferry,boat,\ncanoe,boat,\ntug,boat,A pusher of barges.\n")
    table = label(vectors=VECTORS, taxonomy=tmp_path / "t.csv").set_index("word")
    assert table["leaf"]["pusher"] == "tug"
