"""Full disks, damaged files, shared caches and numbers that aren't finite. tests/slow has them in whole runs."""

import errno
import random
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import h5py
import numpy as np
import pytest

from benchmarks.synthetic import random_mentions, save_random_bert
from mentionvec import Encoder, InputError
from mentionvec.encoding import encoder as encoder_module
from mentionvec.io import store
from mentionvec.io.files import write_text
from mentionvec.vectors.variants import WordVectors

MENTIONS = random_mentions(30)
VECTORS = np.random.default_rng(0).normal(size=(500, 32)).astype(np.float32)
WORDS = [f"w{number}" for number in range(len(VECTORS))]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return save_random_bert(tmp_path_factory.mktemp("model"), "tiny")


@pytest.fixture
def encoder(model, tmp_path, monkeypatch):
    monkeypatch.setitem(encoder_module._CHUNK_MENTIONS, "cpu", 10)
    return Encoder(model, "cpu", cache=tmp_path)


@pytest.fixture
def stored(tmp_path):
    WordVectors.plain(WORDS, VECTORS).save(tmp_path / "words.h5", [], {})
    return tmp_path / "words.h5"


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("share", [0, 0.01, 0.1, 0.5, 0.99, 0.99999])
def test_a_full_disk_names_the_file_and_leaves_the_earlier_one(stored, share):
    earlier = stored.read_bytes()
    writers = (lambda: WordVectors.plain(WORDS, -VECTORS).save(stored, [], {}), lambda: write_text(stored, "x" * 10**6))
    for write in writers:
        with pytest.raises(OSError, match=r"/words\.h5'$") as caught, room_for(int(share * len(earlier))):
            write()
        assert caught.value.errno == errno.EFBIG
        assert [path.read_bytes() for path in stored.parent.iterdir()] == [earlier]


def test_a_full_disk_leaves_the_cache_usable(encoder, model):
    encoder.encode(MENTIONS[:10])
    with pytest.raises(OSError, match=r"\.h5'$"), room_for(1000):
        encoder.encode(MENTIONS)
    np.testing.assert_allclose(encoder.encode(MENTIONS), Encoder(model).encode(MENTIONS), atol=1e-4)


def damaged(data, chance):
    place = chance.choice([chance.randrange(100), chance.randrange(len(data)), len(data) - 1 - chance.randrange(10)])
    flipped = data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :]
    return chance.choice([data[:place], flipped, data[:place].ljust(len(data), b"\0")])


def test_any_damage_to_a_file_is_named(stored):
    data, chance = stored.read_bytes(), random.Random(0)
    for number in range(300):
        path = stored.with_name(f"{number}.h5")
        path.write_bytes(damaged(data, chance))
        with pytest.raises(InputError, match=rf"/{number}\.h5: .*damaged"):
            WordVectors.load(path)


def test_another_program_can_read_and_edit_a_sealed_file(stored):
    with h5py.File(stored, "r+") as file:
        file["vectors/0"][0] = 2 * file["vectors/0"][0]
    np.testing.assert_array_equal(WordVectors.load(stored).variants[0].vectors[0], 2 * VECTORS[0])


def test_a_damaged_chunk_never_gives_a_wrong_vector(encoder, tmp_path):
    expected, chance = encoder.encode(MENTIONS), random.Random(0)
    for _ in range(30):
        chunk = chance.choice(sorted(tmp_path.glob("*/*.h5")))
        chunk.write_bytes(damaged(chunk.read_bytes(), chance))
        np.testing.assert_allclose(encoder.encode(MENTIONS), expected, atol=1e-4)
    assert list(tmp_path.glob("*/*.damaged"))


def test_a_newer_releases_chunks_are_refused_and_kept(encoder, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(store.FORMAT_VERSIONS, "cache-chunk", 99)
        encoder.encode(MENTIONS)
    with pytest.raises(InputError, match=r"\.h5: has version 99 .*upgrade"):
        encoder.encode(MENTIONS)
    assert [path.suffix for path in tmp_path.glob("*/*")] == [".h5"] * 3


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
    encoder.encode(MENTIONS)
    for path, name in ((stored, "vectors/0"), (next(tmp_path.glob("*/*.h5")), "MASK")):
        with h5py.File(path, "r+") as file:
            file[name][3, 0] = value
    with pytest.raises(InputError, match=r"words\.h5: .*'w3' .* not a finite number"):
        WordVectors.load(stored)
    with pytest.raises(InputError, match=r"\.h5: .* not a finite number"):
        encoder.encode(MENTIONS)


def test_a_model_that_overflows_caches_nothing(encoder, tmp_path):
    encoder._input_embeddings[:] = np.inf
    with pytest.raises(InputError, match="overflows"):
        encoder.encode(MENTIONS)
    assert not list(tmp_path.glob("*/*"))
