"""The int8 products against plain arithmetic. Each is tested wherever it can run, whichever the processor prefers."""

import pytest
import torch

from mentionvec.encoding import avx2, int8

pytestmark = pytest.mark.skipif(not int8.is_supported(torch.device("cpu")), reason="int8 needs an x86 processor")
PRODUCTS = [avx2.Avx2Product, int8.OnednnProduct]


def plain(product, weight):
    outputs, inputs = weight.shape
    return product(weight, torch.zeros(outputs), torch.ones(inputs), torch.zeros(inputs))


def relative_errors(found, expected):
    return (found - expected).norm(dim=1) / expected.norm(dim=1)


@pytest.mark.parametrize("product", PRODUCTS)
@pytest.mark.parametrize(("rows", "inputs", "outputs"), [(1, 64, 16), (47, 192, 48), (103, 3072, 32), (7, 8192, 16)])
def test_a_product_is_close_and_a_row_does_not_depend_on_the_others(product, rows, inputs, outputs):
    torch.manual_seed(rows)
    weight, bias, gain = torch.randn(outputs, inputs), torch.randn(outputs), torch.rand(inputs) + 0.5
    offset, values = torch.randn(inputs), torch.randn(inputs, rows).T * torch.logspace(0, 3, rows)[:, None]
    multiply = product(weight, bias, gain, offset)
    found = multiply(values)
    assert relative_errors(found, (values * gain + offset) @ weight.T + bias).max() < 0.04
    torch.testing.assert_close(multiply(values[-1:]), found[-1:])


@pytest.mark.parametrize("product", PRODUCTS)
@pytest.mark.parametrize("filled", [1, 2, 3, 5, 9, 17, 64])
def test_no_sum_overflows_when_inputs_and_weights_line_up(product, filled):
    """Each row equals a column's weights or their negative, which is where Cauchy-Schwarz is tight."""
    torch.manual_seed(filled)
    weight = torch.randint(2, (16, 256)) * 2.0 - 1
    weight[:4], weight[4:8] = 1, -1
    weight *= torch.arange(256) % 64 < filled
    values = torch.cat([weight, -weight])
    assert relative_errors(plain(product, weight)(values), values @ weight.T).max() < 0.03


def test_the_kernel_is_exact_on_integers_within_its_bounds():
    torch.manual_seed(0)
    weight, values = torch.randint(-15, 16, (32, 768)).float(), torch.randint(-30, 31, (50, 768)).float()
    weight[:, 0], values[:, 0] = 63, 127  # these make both steps 1
    assert torch.equal(plain(avx2.Avx2Product, weight)(values), values @ weight.T)


@pytest.mark.parametrize("bad", [torch.nan, torch.inf])
def test_the_kernel_keeps_zeros_and_passes_on_what_is_not_finite(bad):
    weight, values = torch.ones(16, 64), torch.zeros(2, 64)
    weight[0], values[1, 37] = 0, bad
    zeros, spoiled = plain(avx2.Avx2Product, weight)(values)
    assert (zeros.any(), spoiled.isfinite().any()) == (False, False)


@pytest.mark.parametrize("shape", [(24, 64), (16, 312), (16, 8256)])
def test_a_layer_that_the_kernel_cannot_tile_still_works(shape):
    torch.manual_seed(0)
    weight, values = torch.randn(shape), torch.randn(40, shape[1])
    assert not avx2.can_multiply(weight)
    found = int8.Int8Linear(weight, torch.zeros(len(weight)), values, gelu=False)(values)
    assert relative_errors(found, values @ weight.T).max() < 0.04
