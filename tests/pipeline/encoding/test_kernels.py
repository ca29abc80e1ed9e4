"""The CPU kernels against plain arithmetic. Each is tested wherever it can run, whichever the processor prefers."""

from functools import partial

import pytest
import torch

from mentionvec.core.processor import instruction_sets
from mentionvec.pipeline.encoding import onednn
from mentionvec.pipeline.encoding.alignment import Passage
from mentionvec.pipeline.encoding.attention import attend_by_kernel, attend_by_runs
from mentionvec.pipeline.encoding.batching import pack
from mentionvec.pipeline.encoding.kernels import operations, packing
from mentionvec.pipeline.encoding.kernels.libraries import best_library
from mentionvec.pipeline.encoding.precision import most_weight_bits

pytestmark = pytest.mark.skipif(not onednn.is_supported(), reason="int8 needs an x86 processor")
NEEDS = {"avx2": "avx2", "avx512": "avx512bw", "vnni": "avx512_vnni"}
KERNELS = [kernel for kernel, instructions in NEEDS.items() if instructions in instruction_sets()]
KERNELS += ["amx"] if best_library() == "amx" else []  # this asks Linux for the registers, which it may refuse
PRODUCTS = [*KERNELS, "onednn"]


def product_of(name, weight, bias, gain, offset, gelu):
    """A function of tensors."""
    arrays = {"bias": bias, "gain": gain, "offset": offset}
    if name == "onednn":
        return onednn.Product(arrays | onednn.pack_weights(most_weight_bits(), weight), gelu=gelu)
    arrays |= packing.pack_weights(name, weight)
    product = operations.Product(name, {key: values.numpy() for key, values in arrays.items()}, gelu=gelu)
    return lambda inputs: torch.from_numpy(product(inputs.numpy()))


def plain(product, weight, gelu=False):
    outputs, inputs = weight.shape
    return product_of(product, weight, torch.zeros(outputs), torch.ones(inputs), torch.zeros(inputs), gelu)


def relative_errors(found, expected):
    return (found - expected).norm(dim=1) / expected.norm(dim=1)


@pytest.mark.parametrize("product", PRODUCTS)
@pytest.mark.parametrize(("rows", "inputs", "outputs"), [(1, 64, 32), (47, 192, 96), (103, 3072, 64), (7, 8192, 32)])
def test_a_product_is_close_and_a_row_does_not_depend_on_the_others(product, rows, inputs, outputs):
    torch.manual_seed(rows)
    weight, bias, gain = torch.randn(outputs, inputs), torch.randn(outputs), torch.rand(inputs) + 0.5
    offset, values = torch.randn(inputs), torch.randn(inputs, rows).T * torch.logspace(0, 3, rows)[:, None]
    multiply = product_of(product, weight, bias, gain, offset, False)
    found = multiply(values)
    assert relative_errors(found, (values * gain + offset) @ weight.T + bias).max() < 0.04
    torch.testing.assert_close(multiply(values[-1:]), found[-1:])


@pytest.mark.parametrize("product", PRODUCTS)
@pytest.mark.parametrize("filled", [1, 2, 3, 5, 9, 17, 64])
def test_no_sum_overflows_when_inputs_and_weights_line_up(product, filled):
    """Each row equals a column's weights or their negative, which is where Cauchy-Schwarz is tight."""
    torch.manual_seed(filled)
    weight = torch.randint(2, (32, 256)) * 2.0 - 1
    weight[:4], weight[4:8] = 1, -1
    weight *= torch.arange(256) % 64 < filled
    values = torch.cat([weight, -weight])
    assert relative_errors(plain(product, weight)(values), values @ weight.T).max() < 0.03


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernel_is_exact_on_integers_within_its_bounds(kernel):
    torch.manual_seed(0)
    weight, values = torch.randint(-15, 16, (32, 768)).float(), torch.randint(-30, 31, (50, 768)).float()
    weight[:, 0], values[:, 0] = (127 if kernel in ("vnni", "amx") else 63), 127  # these make both steps 1
    assert torch.equal(plain(kernel, weight)(values), values @ weight.T)


@pytest.mark.skipif("amx" not in KERNELS, reason="needs a processor with AMX")
@pytest.mark.parametrize("rows", [1, 31, 33, 128, 300])
def test_amx_and_vnni_agree_to_the_bit(rows):
    torch.manual_seed(rows)
    layer = torch.randn(96, 768), torch.randn(96), torch.rand(768) + 0.5, torch.randn(768), True
    values = torch.randn(rows, 768)
    assert torch.equal(product_of("amx", *layer)(values), product_of("vnni", *layer)(values))


@pytest.mark.parametrize("bad", [torch.nan, torch.inf])
@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernel_keeps_zeros_and_passes_on_what_is_not_finite(kernel, bad):
    weight, values = torch.ones(32, 64), torch.zeros(2, 64)
    weight[0], values[1, 37] = 0, bad
    zeros, spoiled = plain(kernel, weight)(values)
    assert (zeros.any(), spoiled.isfinite().any()) == (False, False)


@pytest.mark.parametrize("shape", [(24, 64), (32, 312), (32, 8256)])
def test_onednn_takes_the_layers_that_the_kernels_cannot_tile(shape):
    torch.manual_seed(0)
    weight, values = torch.randn(shape), torch.randn(40, shape[1])
    assert not any(operations.can_multiply(kernel, *shape) for kernel in KERNELS)
    assert relative_errors(plain("onednn", weight)(values), values @ weight.T).max() < 0.04


@pytest.mark.parametrize("product", PRODUCTS)
def test_the_fused_activation_is_gelu(product):
    torch.manual_seed(0)
    weight, values = torch.randn(64, 64), torch.randn(200, 64) * torch.logspace(-4, 4, 200)[:, None]
    expected = torch.nn.functional.gelu(plain(product, weight)(values).double()).float()
    torch.testing.assert_close(plain(product, weight, gelu=True)(values), expected)


@pytest.mark.parametrize("attend", [attend_by_runs, *(partial(attend_by_kernel, kernel) for kernel in KERNELS)])
@pytest.mark.parametrize(("heads", "longest", "spread"), [(1, 513, 1), (3, 512, 0.01), (2, 100, 6)])
@pytest.mark.parametrize(("size", "is_biased"), [(64, False), (32, False), (64, True), (32, True)])
def test_attention_is_the_textbooks_within_each_passage(attend, heads, longest, spread, size, is_biased):
    torch.manual_seed(heads)
    lengths = [longest, 33, 17, 16, 15, 9, 8, 7, 2, 1]
    batch = pack([Passage([0] * length, [(0, 0, 1)]) for length in lengths]).converted(torch.from_numpy)
    projected = torch.randn(sum(lengths), 3, heads, size)
    projected[:, :2] *= spread
    biases = torch.randn(heads, 1025) * is_biased
    found = attend(heads, biases if is_biased else None, projected.flatten(1), batch)
    for passage, context in zip(projected.double().split(lengths), found.split(lengths), strict=True):
        query, key, value = passage.permute(1, 2, 0, 3)
        distances = torch.arange(len(passage))[:, None] - torch.arange(len(passage))
        scores = query @ key.mT / size**0.5 + biases[:, 512 + distances]
        expected = (scores.softmax(-1) @ value).transpose(0, 1).flatten(1)
        torch.testing.assert_close(context, expected.float(), atol=2e-4, rtol=0)


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_normalisation_is_torchs(kernel):
    torch.manual_seed(0)
    values, residuals = torch.randn(2, 9, 192) * torch.logspace(-3, 3, 9)[:, None] + 1
    weight, bias = torch.randn(2, 192)
    expected = torch.nn.functional.layer_norm(values + residuals, [192], weight, bias, 1e-5)
    found = operations.add_and_normalise(kernel, weight.numpy(), bias.numpy(), 1e-5, values.numpy(), residuals.numpy())
    torch.testing.assert_close(torch.from_numpy(found), expected, atol=1e-3, rtol=0)
