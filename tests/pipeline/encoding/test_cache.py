import h5py
import numpy as np
import pytest

from benchmarks.synthetic import random_mentions, save_random_bert
from mentionvec import Encoder, Mention
from mentionvec.io import checksums
from mentionvec.pipeline.encoding import encoder as encoder_module
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.packed import PackedBert
from mentionvec.pipeline.encoding.settings import Readout

MENTIONS = random_mentions(30)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return save_random_bert(tmp_path_factory.mktemp("model"), "tiny")


@pytest.fixture
def passages(monkeypatch):
    """The number of passages in each batch that reaches the model."""
    counts, forward = [], PackedBert.__call__

    def counting(self, batch, **options):
        counts.append(len(batch.boundaries) - 1)
        return forward(self, batch, **options)

    monkeypatch.setattr(PackedBert, "__call__", counting)
    return counts


def test_only_new_mentions_are_encoded(model, tmp_path, passages):
    wanted = MENTIONS[::-1] + MENTIONS[:5]
    Encoder(model, cache=tmp_path).encode(MENTIONS[:20])
    cached = Encoder(model, cache=tmp_path, batch_tokens=100).encode(wanted)
    assert sum(passages) == 30
    np.testing.assert_allclose(cached, Encoder(model).encode(wanted), atol=1e-4)


def test_one_unmasked_pass_serves_both_encodings_and_all_targets(model, tmp_path, passages):
    targets = [Mention("w1", "w1 w2 w3", 0, 2), Mention("w3", "w1 w2 w3", 6, 8)]
    encoder = Encoder(model, cache=tmp_path)
    last, average = encoder.encode(targets, "LAST"), encoder.encode(targets, "AVG")
    assert passages == [1]
    assert len(np.unique(np.concatenate([last, average]), axis=0)) == 4


@pytest.mark.parametrize("change", [{"precision": "bf16"}, {"max_length": 16}, {"mask_repeats": True}])
def test_settings_that_change_vectors_are_cached_apart(model, tmp_path, passages, change):
    Encoder(model, cache=tmp_path).encode(MENTIONS[:3])
    Encoder(model, cache=tmp_path, **change).encode(MENTIONS[:3])
    assert sum(passages) == 6


def test_a_retrained_model_is_cached_apart(tmp_path):
    first, second = (
        Encoder(save_random_bert(tmp_path / "model", "tiny", seed), cache=tmp_path / "cache").encode(MENTIONS[:3])
        for seed in (1, 2)
    )
    assert np.abs(first - second).max() > 0.1


def test_an_interrupted_job_keeps_its_finished_chunks(model, tmp_path, passages, monkeypatch):
    monkeypatch.setitem(encoder_module._CHUNK_MENTIONS, "cpu", 10)
    counting = PackedBert.__call__

    def failing(self, batch, **options):
        if sum(passages) == 20:
            raise KeyboardInterrupt
        return counting(self, batch, **options)

    with monkeypatch.context() as patch:
        patch.setattr(PackedBert, "__call__", failing)
        with pytest.raises(KeyboardInterrupt):
            Encoder(model, "cpu", cache=tmp_path).encode(MENTIONS)
    Encoder(model, "cpu", cache=tmp_path).encode(MENTIONS)
    assert passages == [10, 10, 10]


def test_no_model_is_loaded_when_all_is_cached(model, tmp_path, monkeypatch):
    expected = Encoder(model, cache=tmp_path).encode(MENTIONS)
    monkeypatch.delattr(Checkpoint, "_loading")
    np.testing.assert_array_equal(Encoder(model, cache=tmp_path).encode(MENTIONS), expected)


def test_only_the_readouts_that_a_job_asks_for_are_stored(model, tmp_path, passages):
    encoder = Encoder(model, cache=tmp_path)
    encoder.fill(MENTIONS, [Readout("LAST")])
    (chunk,) = tmp_path.glob("*-unmasked-*/*.h5")
    with h5py.File(chunk) as file:
        assert set(file) == {"keys", "LAST", "checksums"}
    encoder.encode(MENTIONS, "LAST")
    assert sum(passages) == 30
    np.testing.assert_allclose(encoder.encode(MENTIONS, "AVG"), Encoder(model).encode(MENTIONS, "AVG"), atol=1e-4)


@pytest.mark.parametrize(("precision", "error"), [("bf16", 2**-8), ("fp16", 2**-11)])
def test_half_precision_takes_half_the_room(model, tmp_path, precision, error):
    cached = Encoder(model, "cpu", precision, cache=tmp_path).encode(MENTIONS, "AVG")
    np.testing.assert_allclose(cached, Encoder(model, "cpu", precision).encode(MENTIONS, "AVG"), rtol=error, atol=1e-7)
    for chunk in tmp_path.glob("*-unmasked-*/*.h5"):
        with h5py.File(chunk) as file:
            assert [file[name].dtype.itemsize for name in ("LAST", "AVG") if name in file] == [2]


def test_a_few_vectors_are_read_without_the_rest(model, tmp_path, monkeypatch):
    encoder = Encoder(model, cache=tmp_path)
    expected = encoder.encode(MENTIONS)
    read, get = [], h5py.Dataset.__getitem__
    monkeypatch.setattr(h5py.Dataset, "__getitem__", lambda *given: read.append(get(*given)) or read[-1])
    monkeypatch.delattr(checksums, "is_intact")
    np.testing.assert_array_equal(encoder.encode(MENTIONS[7:9]), expected[7:9])
    assert [array.shape for array in read if array.dtype == np.float32] == [(2, 64)]
