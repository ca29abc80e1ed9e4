"""The cache under a full disk, damage, sharing and numbers that aren't finite. tests/slow has whole runs."""

import random
from concurrent.futures import ThreadPoolExecutor

import h5py
import numpy as np
import pytest
import torch
from transformers import AutoModel

from benchmarks.synthetic import random_mentions, save_random_bert
from mentionvec import Encoder, InputError
from mentionvec.io import store
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.encoding import encoder as encoder_module
from tests.faults import damaged, room_for
from tests.support import TINY_BERT

VECTORS = np.random.default_rng(0).normal(size=(500, 32)).astype(np.float32)
WORDS = [f"w{number}" for number in range(len(VECTORS))]


@pytest.fixture
def stored(tmp_path):
    WordVectors.plain(WORDS, VECTORS).save(tmp_path / "words.h5", [], {})
    return tmp_path / "words.h5"


MENTIONS = random_mentions(30)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return save_random_bert(tmp_path_factory.mktemp("model"), "tiny")


@pytest.fixture
def encoder(model, tmp_path, monkeypatch):
    monkeypatch.setitem(encoder_module._CHUNK_MENTIONS, "cpu", 10)
    return Encoder(model, "cpu", cache=tmp_path)


def test_a_full_disk_leaves_the_cache_usable(encoder, model):
    encoder.encode(MENTIONS[:10])
    with pytest.raises(OSError, match=r"\.h5'$"), room_for(1000):
        encoder.encode(MENTIONS)
    np.testing.assert_allclose(encoder.encode(MENTIONS), Encoder(model).encode(MENTIONS), atol=1e-4)


def test_a_damaged_chunk_never_gives_a_wrong_vector(encoder, tmp_path):
    expected, numbers = encoder.encode(MENTIONS), random.Random(0)
    for _ in range(30):
        chunk = numbers.choice(sorted(tmp_path.glob("*-masked-*/*.h5")))
        chunk.write_bytes(damaged(chunk.read_bytes(), numbers))
        np.testing.assert_allclose(encoder.encode(MENTIONS), expected, atol=1e-4)
    assert list(tmp_path.glob("*-masked-*/*.damaged"))


def test_a_newer_releases_chunks_are_refused_and_kept(encoder, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(store.FORMAT_VERSIONS, "cache-chunk", 99)
        encoder.encode(MENTIONS)
    with pytest.raises(InputError, match=r"\.h5: has version 99 .*upgrade"):
        encoder.encode(MENTIONS)
    assert [path.suffix for path in tmp_path.glob("*-masked-*/*")] == [".h5"] * 3


def test_encoders_share_a_cache_at_once(encoder, model, tmp_path):
    parts, encoders = (MENTIONS, MENTIONS[:4:-1]), (encoder, Encoder(model, "cpu", cache=tmp_path))
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(Encoder.encode, encoders, parts))
    for part, vectors in zip(parts, results, strict=True):
        np.testing.assert_allclose(vectors, Encoder(model).encode(part), atol=1e-4)


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_vectors_that_are_not_finite_are_neither_stored_nor_read(stored, encoder, tmp_path, value):
    with pytest.raises(InputError, match=r"'fig' .* not a finite number"):
        WordVectors.plain(["fig"], np.full((1, 2), value, np.float32)).save(stored, [], {})
    expected = encoder.encode(MENTIONS)
    for path, name in ((stored, "vectors/0"), (next(tmp_path.glob("*-masked-*/*.h5")), "MASK")):
        with h5py.File(path, "r+") as file:
            file[name][3, 0] = value
    with pytest.raises(InputError, match=r"words\.h5: .*'w3' .* not a finite number"):
        WordVectors.load(stored)
    np.testing.assert_allclose(encoder.encode(MENTIONS), expected, atol=1e-4)


def test_a_model_that_overflows_caches_no_vector(tmp_path):
    folder = save_random_bert(tmp_path / "model", "tiny")
    broken = AutoModel.from_pretrained(folder).requires_grad_(False)
    broken.embeddings.LayerNorm.bias.data = torch.full((64,), torch.inf)
    broken.save_pretrained(folder)
    with pytest.raises(InputError, match="overflows"):
        Encoder(folder, cache=tmp_path).encode(MENTIONS)
    assert not list(tmp_path.glob("*-masked-*/*"))


def test_a_damaged_or_half_written_part_of_a_model_is_made_again(tmp_path):
    def results():
        for chunk in tmp_path.glob("*-masked-*/*"):
            chunk.unlink()
        encoder = Encoder(TINY_BERT, "cpu", "auto", cache=tmp_path)
        return encoder.encode(MENTIONS[:3]).tolist(), encoder.predict(MENTIONS[:3], 5)

    expected, numbers = results(), random.Random(0)
    parts = sorted(tmp_path.glob("*-model-*/*.h5"))
    assert {"description", "head"} < {part.stem.partition("-")[0] for part in parts}
    for part in parts * 2:
        part.write_bytes(damaged(part.read_bytes(), numbers))
        assert results() == expected
    for part in parts:
        part.rename(part.with_name(f".{part.name}.0.part"))  # as a kill leaves it
    assert results() == expected
