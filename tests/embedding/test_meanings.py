"""The default recipe: dictionaries, the user's own definitions, the choice of senses, and sentence encoders."""

import io
import pickle
import threading
import zipfile
from dataclasses import replace
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from transformers import AutoModel, AutoTokenizer

import mentionvec
from mentionvec import Encoder, InputError, Mention, Sources, Vectors, embed
from mentionvec.embedding import dictionaries
from mentionvec.io import archives
from tests.support import MINILM, ROOT, TINY_BERT, cosines

MPNET = "sentence-transformers/all-mpnet-base-v2"
FISH = ["trout", "salmon", "carp", "perch", "herring", "cod", "eel"]
MUSIC = ["soprano", "tenor", "violin", "cello", "choir", "trumpet", "piano"]


@pytest.fixture(scope="module")
def encoder():
    return Encoder(TINY_BERT)


def heaviest_sense(vectors, word):
    return max(vectors.record.senses[vectors.words.index(word)], key=lambda sense: sense.weight).gloss


@pytest.mark.parametrize("model", [MINILM, MPNET])
def test_a_sentence_encoder_equals_plain_transformers_within_its_real_length(model):
    texts = ["owl: a bird that hunts at night.", "saw", "very " * 600]
    encoder = Encoder(model, max_length=1000)
    ours = encoder.encode([Mention("", text, 0, len(text)) for text in texts], "POOLED")
    tokenizer, plain = AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model)
    with torch.no_grad():
        theirs = [plain(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0) for text in texts[:2]]
    assert cosines(ours[:2], np.array(theirs)).min() > 0.99999
    assert np.isfinite(ours[2]).all()


def test_the_list_chooses_the_sense_and_a_saved_recipe_keeps_the_choice(encoder, tmp_path):
    among_fish, among_music = (embed(["bass", *others], encoder=encoder) for others in (FISH, MUSIC))
    assert "fish" in heaviest_sense(among_fish, "bass")
    assert "voice" in heaviest_sense(among_music, "bass")
    assert among_fish.matrix.shape[1] == 384 + 768 + 128
    assert len(among_fish.space.dictionaries) == 2
    for name in ("v.h5", "v.npz"):
        among_fish.save(tmp_path / name)
        later = embed(["bass", *MUSIC], recipe=tmp_path / name)
        np.testing.assert_allclose(later["bass"], among_fish["bass"], atol=1e-4)
    nearest = mentionvec.neighbours(["haddock"], tmp_path / "v.h5", n=1)
    assert nearest["word"][0] in ("bass", *FISH)


def test_a_users_definitions_give_one_word_two_vectors_and_reach_every_view(encoder):
    rows = [("b1", "bass", "A kind of beer."), ("b2", "bass", "The bark of a lime tree."), ("o", "owl", None)]
    vectors = embed(pd.DataFrame(rows, columns=["ID", "Word", "Definition"]), encoder=encoder)
    assert vectors.words == ["b1", "b2", "o"]
    texts = [row.mention.sentence for row in vectors.explain("b1")]
    assert len(texts) == 3
    assert all("kind of beer" in text and "fish" not in text for text in texts)
    assert {"night" in row.mention.sentence for row in vectors.explain("o")} == {True, False}
    assert cosines(vectors.matrix[:1], vectors.matrix[1:2]) < 0.9


def test_no_dictionary_is_used_if_none_is_wanted(encoder):
    vectors = embed(["owl"], Sources(dictionary=False), encoder=encoder)
    assert [row.mention.sentence for row in vectors.explain("owl")] == [
        "owl",
        "a kind of thing: owl",
        "An owl is a kind of [MASK].",
    ]


@pytest.mark.parametrize(("recipe", "dimension"), [("fast", 384), ("best-1", 3 * 128)])
def test_the_named_recipes(encoder, recipe, dimension):
    vectors = embed(["owl", "saw"], recipe=recipe, encoder=None if recipe == "fast" else encoder)
    assert vectors.matrix.shape == (2, dimension)


def test_words_that_the_model_cannot_read_are_named(encoder, caplog):
    embed(["🦉", "🪓", "owl", "Turkey", "turkey"], encoder=encoder, keep_case=True)
    assert "can't tell them apart: 🦉, 🪓" in caplog.text
    assert "can't tell turkey from Turkey" in caplog.text
    embed(["Schraubenzieher", "Eichhörnchen", "Löffel", "Gänseblümchen", "Kühlschrank", "Werkzeug"], encoder=encoder)
    assert "for other languages, give --language" in caplog.text


def test_the_transformer_works_in_a_pipeline_and_pickles(encoder):
    model = make_pipeline(mentionvec.WordVectorizer(encoder=encoder), LogisticRegression(C=100))
    model.fit([*FISH, *MUSIC], ["fish"] * len(FISH) + ["music"] * len(MUSIC))
    assert pickle.loads(pickle.dumps(model)).predict(["tuna", "flute", "tuna"]).tolist() == ["fish", "music", "fish"]


def test_a_vectorizer_loads_its_models_once_and_pickles_none(monkeypatch):
    vectorizer = mentionvec.WordVectorizer("fast").fit(FISH)
    copy = pickle.loads(pickle.dumps(vectorizer))
    assert b"Embedder" not in pickle.dumps(vectorizer)
    expected = copy.transform(["tuna"])
    monkeypatch.delattr("mentionvec.tools.vectorizer.Embedder")
    assert np.array_equal(vectorizer.transform(["tuna"]), expected)
    assert np.array_equal(copy.transform(["tuna"]), expected)


def test_wrong_arguments_are_refused_at_the_door(encoder, tmp_path):
    for words, matrix in ((["a"], [[np.nan]]), (["a"], [[1], [2]])):
        with pytest.raises(InputError):
            Vectors(words, np.array(matrix))
    with pytest.raises(InputError, match="owl"):
        encoder.static("owl")
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cache is not a folder that can be written"):
        embed(["owl"], cache=tmp_path / "file/cache")


def test_a_damaged_model_is_named(tmp_path):
    AutoModel.from_pretrained(TINY_BERT).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="tokenizer"):
        Encoder(tmp_path).static(["owl"])
    AutoTokenizer.from_pretrained(TINY_BERT).save_pretrained(tmp_path)
    weights = tmp_path / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:100_000])
    with pytest.raises(InputError, match=r"^[^\n]*again[^\n]*$"):
        Encoder(tmp_path).static(["owl"])


@pytest.mark.parametrize("damage", ["deleted", "cut"])
def test_a_damaged_shard_of_a_cached_corpus_is_parsed_again(encoder, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "corpus.txt").write_text("She ate a ripe fig for lunch today.\nThe old saw was left on the table.\n")
    making = partial(embed, sources="~/corpus.txt", recipe=mentionvec.View(), encoder=encoder, cache="~/cache")
    making(["fig"])
    (shard,) = (tmp_path / "cache/corpora").rglob("*.h5")
    shard.unlink() if damage == "deleted" else shard.write_bytes(shard.read_bytes()[:500])
    assert making(["saw"]).sentences == {"saw": 1}


def test_a_dictionary_is_downloaded_once_and_checked_and_its_absence_is_told(tmp_path, monkeypatch, caplog):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file in (ROOT / "tests/dictionaries/wordnet").iterdir():
            archive.write(file, f"wordnet/{file.name}")
    (tmp_path / "wordnet.zip").write_bytes(packed.getvalue())
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setattr(dictionaries, "_installed_wordnets", list)

    def found(cache, digest):
        for name, file in ((archives.WORDNET, "wordnet.zip"), (archives.WIKTIONARY, "absent.zip")):
            url = f"http://127.0.0.1:{server.server_port}/{file}"
            monkeypatch.setitem(archives.ARCHIVES, name, replace(archives.ARCHIVES[name], url=url, sha256=digest))
        return [path.name for path in dictionaries.default_dictionaries(tmp_path / "data", tmp_path / cache)]

    assert found("a", sha256(packed.getvalue()).hexdigest()) == ["data.noun"]
    assert "Wiktionary could not be downloaded" in caplog.text
    assert found("b", "0" * 64) == []
    server.shutdown()
    server.server_close()
    assert found("a", "0" * 64) == ["data.noun"]
