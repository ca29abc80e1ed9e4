"""Files that released versions stored must open, whole, for good. Add archives; never change one."""

import pickle
import subprocess
import sys
import tarfile

import h5py
import numpy as np
import pytest
from gensim.models import Word2Vec

from mentionvec import Mention, Recipe, Space, Vectors, View
from mentionvec.core.records import Page
from mentionvec.embedding.explain import Record
from mentionvec.embedding.means import read_views
from mentionvec.io import store
from mentionvec.io.vectors.origin import Origin
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.baselines import skipgram
from mentionvec.pipeline.completion import scores as ontology_scores
from mentionvec.pipeline.completion.folds import Benchmark
from mentionvec.pipeline.completion.templates import Rule
from mentionvec.pipeline.corpus.shards import read_pages, read_summary
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.datasets.pairs import Pairs
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.chunks import read_chunk
from mentionvec.pipeline.encoding.jobs import gather_vectors
from mentionvec.pipeline.encoding.model_cache import read_part
from mentionvec.pipeline.evaluation.scores import read_scores
from mentionvec.pipeline.filtering.pool import open_pool
from mentionvec.pipeline.filtering.ranks import read_ranks
from mentionvec.pipeline.selection.pmi import Neighbours
from mentionvec.pipeline.selection.selections import read_filled, read_mentions, read_sources, select_mentions
from mentionvec.pipeline.selection.vocabulary import Vocabulary
from mentionvec.suite.report.document import Document, Picture, Table, load_document
from mentionvec.suite.tables import provenance
from tests.support import ROOT

SWEET, CUT = "A fig is a sweet fruit.", "People cut figs with a saw."


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    for path in (ROOT / "tests/formats").iterdir():
        with tarfile.open(path) as archive:
            archive.extractall(folder / path.name.partition(".")[0], filter="data")
    return folder


def record_in(folder):
    return Record.read(folder / "cache/runs/last.json", folder)


def test_every_current_format_has_a_stored_file(stored):
    formats = set()
    for path in stored.rglob("*.h5"):
        with h5py.File(path) as file:
            formats.add((file.attrs["kind"], file.attrs["format_version"]))
    assert formats >= set(store.FORMAT_VERSIONS.items())


def test_version_1_text(stored, tmp_path):
    old = stored / "version-1"
    pages = [Page("Fig", [SWEET, CUT], lead=1), Page("Figs", redirect="Fig")]
    assert list(read_pages(old / "sentences.h5")) == list(enumerate(pages))
    dataset = Dataset.load(old / "dataset.h5")
    test = dataset.classes["tool"]["test"]
    assert (dataset.words, test.words.tolist(), test.labels.tolist()) == (["fig", "saw"], [1, 0], [True, False])
    vocabulary = Vocabulary.load(old / "vocabulary.h5")
    select_mentions(vocabulary, [old / "candidates.h5"], tmp_path / "selection.h5", sentences=5, min_sentences=1)
    expected = {Mention("fig", SWEET, 2, 5), Mention("fig", CUT, 11, 15), Mention("saw", CUT, 23, 26)}
    assert set(read_mentions(old / "selection.h5")) == set(read_mentions(tmp_path / "selection.h5")) == expected
    assert (read_sources(old / "selection.h5"), read_filled(old / "selection.h5").any()) == (["RAND"] * 3, False)
    neighbours = Neighbours.rank([old / "pair-counts.h5"], vocabulary, min_count=1)
    assert neighbours == Neighbours.load(old / "neighbours.h5") == Neighbours([[], ["cut", "figs", "people"]])


def test_version_1_ratings_pairs_and_reports(stored):
    old = stored / "version-1-reports"
    ratings = Ratings.load(old / "ratings.h5")
    assert (ratings.words, ratings.scales) == (["fig", "saw"], ["size"])
    assert (ratings.values.tolist(), ratings.parts.tolist()) == ([[1], [2]], [0, 2])
    assert Pairs.load(old / "pairs.h5").listed() == [("saw", "fig", 0.5)]
    blocks = ["Text.", Table("", ["Word"], [["fig"]]), Picture("fig.svg", "A fig")]
    assert load_document(old / "example.json") == Document("Figs", ["Setup."], blocks)
    (run,) = provenance.documents(old / "provenance.json", ["li2021_table3"]).values()
    assert run.tables[0].rows == [["some/model", "abc"]]


def test_version_1_vectors_and_scores(stored, tmp_path):
    old = stored / "version-1"
    assert Checkpoint.read_pin(old / "model.h5") == Checkpoint("some/model", "abc")
    gather_vectors(old / "selection.h5", old / "cache", old / "cache-receipt.h5", "MASK", tmp_path / "gathered.h5")
    for path in (old / "mention-vectors.h5", tmp_path / "gathered.h5"):
        with open_pool(path) as (words, pool):
            assert (words, pool.rows(slice(None)).tolist()) == (["fig", "saw"], [[4, 0], [4, 2], [0, 4]])
    assert read_ranks(old / "idiosyncrasy.h5", 5).tolist() == [1, 1, 0]
    variants = WordVectors.load(old / "word-vectors.h5").variants
    assert [(v.setting, v.emptied) for v in variants] == [("", 0), ("keep=0.5", 0), ("k=1", 1)]
    np.testing.assert_array_equal(variants[0].vectors, [[4, 1], [0, 4]])
    labels, methods = read_scores(old / "scores.h5")
    assert (labels, [m.per_class["AP"].tolist() for m in methods]) == ({"dataset": "things"}, [[1, 1]] * 3)


def test_resplits(stored):
    _, (scores,) = read_scores(stored / "resplits/scores.h5")
    assert (scores.folds.classes, scores.folds.means("MAP").tolist()) == (["fruit", "tool"], [50, 75])
    assert read_scores(stored / "version-1/scores.h5")[1][0].folds is None


def test_recipes_and_ontologies(stored):
    old = stored / "recipes-and-ontologies"
    parts = [[Rule(("fig",), ("fruit",))], [Rule(("plum",), ("fruit", "fig"))]]
    assert Benchmark.load(old / "ontology.h5") == Benchmark.of_test_rules(parts)
    labels, (scores,) = ontology_scores.read_scores(old / "ontology-scores.h5")
    f1 = ontology_scores.CompletionRepeats([scores]).summary("open", 0)[2]["value"]
    assert (labels, scores.gold_rules, f1) == ({"dataset": "fruits"}, [2], "25.00")
    words, views = read_views(old / "views.h5")
    assert (words, views[0].counts.tolist(), views[0].tokens) == (["fig", "saw"], [1, 2], 9)
    space = Space.load(old / "space.h5")
    np.testing.assert_allclose(space.combine(views), [[5**0.5], [-(5**0.5)]], rtol=1e-6)
    assert record_in(old) == Record(["Fig"], ["fig"], space.recipe, space.encoder, {}, str(old / "cache"))
    view = View("HOME", "LAST", n=3, filter_k=2, fill=False, weight=2, name="a")
    assert Recipe.read(old / "recipe.yaml") == Recipe((view,), centre=False, normalise=False, dimension=5)
    assert (
        WordVectors.load(old / "word-vectors.h5").variants[0].tokens
        == read_scores(old / "scores.h5")[1][0].tokens
        == 4.5
    )


def test_views_and_spaces_with_rarity_and_senses(stored):
    old = stored / "senses"
    words, views = read_views(old / "views.h5")
    space, vectors = Space.load(old / "space.h5"), Vectors.load(old / "vectors.npz")
    assert (words, space.recipe.remove_rarity, vectors.columns) == (["fig", "saw", "owl"], True, {"note": [*"abc"]})
    np.testing.assert_allclose(space.combine(views), vectors.matrix, atol=1e-6)
    np.testing.assert_allclose(Space.load(old / "vectors.npz").combine(views), vectors.matrix, atol=1e-6)


def test_spaces_and_records_with_precisions_and_a_models_part(stored):
    old = stored / "precisions"
    views = View("DEF", "POOLED", senses=2, model="some/model"), View("PROMPT", prompts=["{word} is [MASK]."], weight=2)
    for saved in (Space.load(old / "space.h5"), record_in(old)):
        assert (saved.recipe.views, saved.precisions) == (views, {"some/model": "int8"})
    assert read_part(old / "model-part.h5")["dense/bias"].tolist() == [0, 1, 2]


def test_spaces_and_records_with_relative_paths(stored):
    old = stored / "relative-paths"
    for space in (Space.load(old / "space.h5"), Space.load(old / "vectors.npz")):
        assert (space.inputs["files"], space.encoder["model"]) == ({"corpus": [f"{old}/notes.txt"]}, f"{old}/model")
    record = Record.load(old / "cache", old / "vectors.npz")
    assert (record.selections, record.encoder["model"]) == ({"RAND": f"{old}/cache/selections/a.h5"}, f"{old}/model")


def test_a_pickled_vectorizer_gives_the_vectors_that_it_gave(stored):
    old = stored / "pickled-vectorizer"
    vectorizer = pickle.loads((old / "vectorizer.pickle").read_bytes())
    assert vectorizer.recipe == Recipe.read("fast")
    for copy in (vectorizer, pickle.loads(pickle.dumps(vectorizer))):
        np.testing.assert_allclose(copy.transform(["crane", "owl"]), np.load(old / "crane-and-owl.npy"), atol=1e-5)


def test_pickled_vectors_open_in_a_process_that_has_imported_nothing():
    data = pickle.dumps(Vectors(["fig"], [[1, 2]], origin=Origin({"glosses": {"fig": "A fruit."}}, {})), protocol=0)
    data = data.replace(b"io.vectors.lookup", b"vectors.lookup").replace(b"io.vectors.origin", b"vectors.variants")
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).glosses)"
    assert subprocess.check_output([sys.executable, "-c", program], input=data) == b"{'fig': 'A fruit.'}\n"


def test_a_skipgrams_state(stored):
    model = Word2Vec([["fig"]], vector_size=2, min_count=1)
    assert skipgram._resume(model, stored / "skipgram/state.h5") == 2
    assert (model.wv["fig"].tolist(), model.syn1neg.tolist()) == ([1, 2], [[3, 4]])


def test_version_2_of_the_cache(stored):
    for precision in ("fp32", "bf16", "fp16"):
        (path,) = stored.glob(f"cache-chunks/{precision}/*.h5")
        hits = read_chunk(path, "MASK", lambda keys: keys != b"b" * 16)
        assert (hits.keys.tolist(), hits.vectors.tolist()) == ([b"a" * 16], [[1.5, -2]])


def test_files_with_a_language_and_a_frame(stored):
    old = stored / "documents"
    assert read_summary(old / "sentences.h5").unreadable == ["scan.pdf"]
    vocabulary = Vocabulary.load(old / "vocabulary.h5")
    assert (vocabulary.language, vocabulary.forms["eier"]) == ("de", [0])
    assert Vocabulary.load(stored / "version-1/vocabulary.h5").language == "en"
    view = View("RAND", frame="{word} und andere [MASK]", windows=True)
    space = Space.load(old / "space.h5")
    assert (space.recipe, space.inputs["language"]) == (Recipe.read(old / "recipe.yaml"), "de")
    assert space.recipe.views == Record.load(old / "cache", old / "vectors.npz").recipe.views == (view,)
