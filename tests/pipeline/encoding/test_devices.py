"""Hardware and torch builds other than this machine's, by stand-ins."""

import numpy as np
import pytest
import torch

from mentionvec import Encoder, InputError, Mention
from mentionvec.core import devices
from mentionvec.core.linear import make_linear
from mentionvec.pipeline.encoding import precision
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.kernels import libraries
from mentionvec.pipeline.encoding.packed import PackedBert
from tests.support import TINY_BERT, cosines

MENTIONS = [Mention("plum", f"Ripe plums are sweet on day {day}.", 5, 10) for day in range(8)]
without_cuda = pytest.mark.skipif(bool(torch.version.cuda), reason="needs a build of torch without CUDA")


@without_cuda
def test_an_unusable_gpu_is_refused_with_the_reason(monkeypatch):
    with pytest.raises(InputError, match=r"cuda is not available.*not compiled with CUDA"):
        devices.resolve_device("cuda")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    with pytest.raises(InputError, match=r"can't use the GPU.*not compiled with CUDA"):
        devices.resolve_device("auto")


@pytest.mark.parametrize(("capability", "chosen"), [((7, 5), "fp16"), ((8, 0), "bf16")])
def test_auto_follows_the_card_and_a_named_precision_stays(monkeypatch, capability, chosen):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: capability)
    assert [precision.choose_precision(wanted, None, "cuda:1") for wanted in ("auto", "bf16")] == [chosen, "bf16"]


@pytest.mark.skipif(not precision.has_int8("cpu"), reason="int8 needs an x86 processor")
def test_weights_of_7_and_8_bits_are_cached_apart(monkeypatch, tmp_path):
    Encoder(TINY_BERT, "cpu", "int8", weight_bits=7, cache=tmp_path).encode(MENTIONS)
    monkeypatch.setattr(precision, "instruction_sets", lambda: {"avx2", "fma"})
    with pytest.raises(InputError, match="8-bit weights needs a processor with VNNI"):
        Encoder(TINY_BERT, "cpu", "int8", weight_bits=8, cache=tmp_path).encode(MENTIONS)
    monkeypatch.setattr(libraries, "instruction_sets", lambda: {"avx2", "fma", "avx512bw", "avx512_vnni"})
    monkeypatch.setattr(libraries, "library", bool)
    assert [libraries.best_library.__wrapped__(bits) for bits in (7, 8)] == ["avx512", "vnni"]


def test_sixteen_bits_leave_the_rotary_frequencies_exact():
    encoder = Encoder("HuggingFaceTB/SmolLM2-135M-Instruct", "cpu", "bf16")
    model = encoder._runner.network.model._model
    assert (model.dtype, model.rotary_emb.inv_freq.dtype) == (torch.bfloat16, torch.float32)


def test_tf32_and_cudnn_attention_are_off_while_encoding_and_a_full_memory_halves_the_batch(monkeypatch):
    expected, forward, seen = Encoder(TINY_BERT, "cpu").encode(MENTIONS), PackedBert.__call__, set()

    def cramped(network, batch, **options):
        seen.add((torch.backends.cuda.matmul.fp32_precision, torch.backends.cuda.cudnn_sdp_enabled()))
        if len(batch.ids) > 30:
            raise RuntimeError("DefaultCPUAllocator: can't allocate memory")
        return forward(network, batch, **options)

    monkeypatch.setattr(PackedBert, "__call__", cramped)
    with devices.without_tf32():  # which puts the setting back afterwards
        torch.backends.cuda.matmul.fp32_precision = "tf32"
        np.testing.assert_allclose(Encoder(TINY_BERT, "cpu").encode(MENTIONS), expected, atol=1e-4)
        assert (seen, torch.backends.cuda.matmul.fp32_precision) == ({("ieee", False)}, "tf32")


def test_fp32_through_onednn_as_on_amds_wider_processors(monkeypatch):
    expected = Encoder(TINY_BERT, "cpu").encode(MENTIONS)
    monkeypatch.setattr("mentionvec.core.linear.instruction_sets", lambda: {"sse4a", "avx512f"})
    np.testing.assert_allclose(Encoder(TINY_BERT, "cpu").encode(MENTIONS), expected, atol=1e-4)


def test_a_torch_without_its_private_operators(monkeypatch):
    monkeypatch.setattr("mentionvec.core.linear.instruction_sets", lambda: {"sse4a", "avx512f"})
    for library in ("mkldnn", "onednn"):
        monkeypatch.setattr(torch.ops, library, object())
    inputs, weight = torch.rand(3, 8), torch.rand(4, 8)
    torch.testing.assert_close(make_linear(weight)(inputs), inputs @ weight.T)
    monkeypatch.setattr("mentionvec.pipeline.encoding.precision.best_library", lambda: None)
    with pytest.raises(InputError, match="int8 needs"):
        Encoder(TINY_BERT, "cpu", "int8")
    assert Encoder(TINY_BERT, "cpu", "auto").arguments["precision"] == "fp32"


@pytest.mark.skipif(not devices.has_onednn(torch.device("cpu")), reason="int8 needs an x86 processor")
def test_int8_without_our_kernels_runs_on_onednn_and_is_cached_too(monkeypatch, tmp_path):
    monkeypatch.setattr("mentionvec.pipeline.encoding.kernel_network.best_library", lambda _: None)
    Encoder(TINY_BERT, "cpu", "int8", cache=tmp_path).encode(MENTIONS[:1])
    expected = Encoder(TINY_BERT, "cpu").encode(MENTIONS)
    monkeypatch.delattr(Checkpoint, "load_model")
    assert cosines(Encoder(TINY_BERT, "cpu", "int8", cache=tmp_path).encode(MENTIONS), expected).min() > 0.995
    assert len(list(tmp_path.glob("*/int8-onednn-*.h5"))) == 1
