"""A project's folder can be moved or sent, and shows nothing of the machine that it was made on."""

import pickle
import shutil
import stat
from pathlib import Path

import numpy as np
import pytest
from transformers import AutoModelForMaskedLM, AutoTokenizer

from mentionvec import Encoder, InputError, Sources, Space, Vectors, View, WordVectorizer, embed
from mentionvec.io import store
from mentionvec.io.paths import found_path, stored_path
from tests.support import TINY_BERT

NOTES = "\n".join(f"On day {day}, a fig and a plum lay on the table." for day in range(4))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    AutoModelForMaskedLM.from_pretrained(TINY_BERT).save_pretrained(folder)
    AutoTokenizer.from_pretrained(TINY_BERT).save_pretrained(folder)
    return folder


@pytest.fixture
def project(run, tmp_path, model, monkeypatch):
    folder = tmp_path / "project"
    shutil.copytree(model, folder / "model")
    (folder / "docs").mkdir()
    (folder / "docs/notes.txt").write_text(NOTES)
    (folder / "words.txt").write_text("fig\nplum\n")
    monkeypatch.chdir(folder)
    return folder


def fitted(corpus="docs/notes.txt"):
    return embed(["fig", "plum"], corpus, recipe=View("RAND", n=2), encoder="model", precision="fp32")


@pytest.mark.parametrize("output", ["m.h5", "m.npz", "out/m.h5"])
def test_a_moved_folder_adds_words_and_explains(run, project, tmp_path, monkeypatch, output):
    run(f"embed {project}/docs --words words.txt -n 2 --model model -o {output} --save-recipe r.h5 --cache cache")
    files = [path for path in project.rglob("*") if path.is_file()]
    assert [path for path in files if bytes(tmp_path) in path.read_bytes()] == []
    moved = project.rename(tmp_path / "moved")
    monkeypatch.chdir(tmp_path)
    for recipe in (moved / output, moved / "r.h5"):
        np.testing.assert_allclose(embed(["fig"], recipe=recipe)["fig"], Vectors.load(moved / output)["fig"], atol=1e-3)
    assert "[fig]" in run(f"explain fig --vectors moved/{output} --cache moved/cache")[0]


def test_a_glossary_moves_with_its_folder(project, tmp_path):
    Path("g.tsv").write_text("adze\tA tool for shaping wood.\nawl\tA tool for piercing.\n")
    embed(["awl"], Sources(definitions=project / "g.tsv"), recipe="fast").save("m.npz")
    moved = project.rename(tmp_path / "moved")
    assert embed(["adze"], recipe=moved / "m.npz").glosses == {"adze": "A tool for shaping wood."}


def test_vectors_that_are_saved_elsewhere_still_find_their_corpus(project, tmp_path, monkeypatch):
    first = fitted()
    first.save("m.h5")
    Vectors.load("m.h5").save(tmp_path / "a/b/m.npz")
    Path("m.h5").rename(tmp_path / "alone.h5")
    np.testing.assert_allclose(embed(["fig"], recipe=tmp_path / "alone.h5")["fig"], first["fig"], atol=1e-4)
    monkeypatch.chdir(tmp_path)
    np.testing.assert_allclose(embed(["fig"], recipe="a/b/m.npz")["fig"], first["fig"], atol=1e-4)


def test_a_pickle_moves_with_its_folder(project, tmp_path, monkeypatch):
    vectorizer = WordVectorizer(View("RAND", n=2), Encoder("model"), Sources("docs")).fit(["fig", "plum"])
    expected = vectorizer.transform(["fig"])
    data = pickle.dumps(vectorizer)
    assert bytes(tmp_path) not in data
    monkeypatch.chdir(project.rename(tmp_path / "moved"))
    np.testing.assert_allclose(pickle.loads(data).transform(["fig"]), expected, atol=1e-4)


def test_a_file_with_absolute_paths_opens(project, tmp_path):
    first = fitted()
    metadata, arrays = first.space.origin
    inputs = {key: value for key, value in metadata["inputs"].items() if key != "hashes"}
    with store.write(tmp_path / "old.h5", "space") as writer:
        writer.set_metadata(**metadata | {"format_version": 3, "inputs": inputs})
        writer.put("centres/0", arrays["centres/0"])
    assert bytes(project / "docs/notes.txt") in (tmp_path / "old.h5").read_bytes()
    np.testing.assert_allclose(embed(["fig"], recipe=tmp_path / "old.h5")["fig"], first["fig"], atol=1e-4)
    Space.load(tmp_path / "old.h5").save("new.h5")
    assert bytes(tmp_path) not in Path("new.h5").read_bytes()


def test_no_path_spells_the_home_folder(tmp_path, monkeypatch):
    home = tmp_path / "home/alice"
    monkeypatch.setenv("HOME", str(home))
    for folder, stored in ((tmp_path, "~/data/c.txt"), (home / "work", "../data/c.txt"), (home, "./data/c.txt")):
        assert stored_path(home / "data/c.txt", folder) == stored
        assert found_path(stored, folder) == str(home / "data/c.txt")


@pytest.mark.parametrize(
    "change",
    [
        lambda: Path("docs/notes.txt").write_text("A fig is a gesture of the hand, and a plum is a prize."),
        lambda: Path("docs/notes.txt").write_text(NOTES.replace("table", "chair")),
        lambda: Path("docs/notes.txt").write_text(NOTES[:100]),
        lambda: Path("docs/more.txt").write_text("One more fig lay under the table."),
        lambda: Path("docs/notes.txt").write_text(NOTES, "utf-16"),
    ],
    ids=["replaced", "edited", "cut", "grown", "recoded"],
)
def test_another_corpus_of_the_same_name_must_be_given_anew(project, change):
    fitted("docs").save("m.h5")
    Path("docs/notes.txt").touch()
    assert embed(["fig"], recipe="m.h5").words == ["fig"]
    change()
    with pytest.raises(InputError, match=r"the corpus .*docs has changed.*give it anew"):
        embed(["fig"], recipe="m.h5")
    assert embed(["fig"], "docs", recipe="m.h5").words == ["fig"]


def test_explain_speaks_of_this_folder(run, project, tmp_path, monkeypatch):
    for name, definition in (("fish", "A spiny fish."), ("music", "A low guitar.")):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        Path("w.csv").write_text(f"word,definition\nbass,{definition}\n")
        run("embed --words w.csv --recipe fast -o v.h5")
    assert "guitar" in run("explain bass")[0]
    monkeypatch.chdir(tmp_path / "fish")
    assert "spiny" in run("explain bass")[0]
    Path("v.h5").unlink()
    assert "--vectors" in run("explain bass", status=1)[1]
    monkeypatch.chdir(project)
    assert "--vectors" in run("explain bass", status=1)[1]


@pytest.mark.parametrize("is_old", [False, True])
def test_only_its_owner_can_read_the_caches_text(run, project, tmp_path, is_old):
    cache = tmp_path / "cache"
    for part in ("corpora", "selections", "runs") if is_old else ():
        (cache / part).mkdir(0o755, parents=True)
    run("embed docs --words words.txt -n 2 --model model -o m.h5")
    holding = [path for path in cache.rglob("*") if path.is_file() and b"On day" in path.read_bytes()]
    assert holding
    for path in (*holding, *cache.glob("runs/*")):
        assert stat.S_IMODE((cache / path.relative_to(cache).parts[0]).stat().st_mode) == 0o700
    assert is_old or stat.S_IMODE(cache.stat().st_mode) == 0o700
