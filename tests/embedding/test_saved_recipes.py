"""Adding words to a saved recipe gives the same space, or says what is missing."""

import socket
import sqlite3
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mentionvec import Encoder, InputError, Sources, View, embed
from mentionvec.io.downloads import is_reachable
from mentionvec.pipeline.selection.definitions import index
from tests.support import TINY_BERT

GLOSSARY = "adze\tA tool for shaping wood.\nawl\tA tool for piercing.\nemu\tA running bird.\n"


@pytest.fixture(scope="module")
def encoder():
    return Encoder(TINY_BERT)


def test_dictionaries_stay_on_though_no_listed_word_needed_one():
    words = pd.DataFrame({"word": [f"thing {number}" for number in range(110)], "definition": "A thing."})
    assert "bird" in embed(["owl"], recipe=embed(words, recipe="fast").space).glosses["owl"]
    assert not embed(["owl"], recipe=embed(words, Sources(dictionary=False), recipe="fast").space).glosses


def test_a_glossary_is_remembered_or_asked_for(saved, tmp_path):
    glossary = saved(GLOSSARY, "g.tsv")
    first = embed(["awl", "emu"], Sources(definitions=glossary), recipe="fast")
    first.save(tmp_path / "v.h5")
    assert embed(["adze"], recipe=tmp_path / "v.h5").glosses == {"adze": "A tool for shaping wood."}
    moved = glossary.rename(tmp_path / "moved.tsv")
    with pytest.raises(InputError, match=r"g\.tsv, which is gone"):
        embed(["adze"], recipe=first.space)
    np.testing.assert_allclose(
        embed(["awl"], Sources(definitions=moved), recipe=first.space)["awl"], first["awl"], atol=1e-5
    )
    with pytest.raises(InputError, match=r"not saved with this other\.tsv"):
        embed(["adze"], Sources(definitions=saved("adze\tAn axe.", "other.tsv")), recipe=first.space)
    with pytest.raises(InputError, match=r"dictionary .* is absent"):
        embed(["adze"], Sources(definitions=moved, dictionary=False), recipe=first.space)
    with pytest.raises(InputError, match=r"dictionary g\.tsv, which is absent"):
        embed(["adze"], recipe=replace(first.space, inputs=None))


def test_a_corpus_is_remembered_with_its_seed(saved, encoder):
    corpus = saved("\n".join(f"On day {day}, a fig and a plum lay on the table." for day in range(9)), "c.txt")
    first = embed(["fig", "plum"], Sources(corpus, seed=3), recipe=View("RAND", n=2), encoder=encoder)
    np.testing.assert_allclose(embed(["fig"], recipe=first.space)["fig"], first["fig"], atol=1e-4)
    with pytest.raises(InputError, match="a corpus"):
        embed(["fig"], recipe=replace(first.space, inputs=None))


def test_explain_follows_a_file_that_is_moved(run, saved, tmp_path):
    for name, definition in (("a", "A spiny fish."), ("b", "A low guitar.")):
        saved(f"word,definition\nbass,{definition}\n", "w.csv")
        run(f"embed --words w.csv --recipe fast -o {name}.h5")
    (tmp_path / "b.h5").replace(tmp_path / "a.h5")
    assert "guitar" in run("explain bass --vectors a.h5")[0]


def test_a_damaged_index_is_made_again(saved, tmp_path):
    glossary = saved(GLOSSARY, "g.tsv")
    expected = index.look_up(glossary, ["adze"], tmp_path)
    (file,) = tmp_path.glob("dictionaries/*")
    damaged = file.with_name("damaged")
    damaged.write_bytes(file.read_bytes().replace(b"wood", b"wool"))
    damaged.replace(file)
    assert index.look_up(glossary, ["adze"], tmp_path) == expected


def test_a_full_disk_while_indexing_is_one_line(saved, tmp_path, monkeypatch):
    connect = sqlite3.connect

    def small(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(sqlite3, "connect", small)
    with pytest.raises(InputError, match="disk is full"):
        index.look_up(saved(GLOSSARY, "g.tsv"), ["adze"], tmp_path)
    assert not list(tmp_path.glob("dictionaries/*"))


def test_a_slow_server_is_not_taken_for_an_absent_one():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        assert is_reachable(address)
    assert not is_reachable(address)
