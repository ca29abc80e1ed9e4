"""An int8 product for processors without VNNI, through the optional kernel `avx2.c`.

There, oneDNN widens each pair of products to 32 bits, which takes half of the multipliers' time. The kernel first adds
32 products in 16 bits. By Cauchy-Schwarz, such a sum is at most the length of its 32 weights times that of its 32
inputs, and both are scaled so that this fits. Sums may wrap on the way, but are exact at the end.
"""

import ctypes
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import torch
from torch import Tensor

_BLOCK, _COLUMNS = 64, 16  # as in the kernel
_MOST_INPUTS = 8192  # a group of rows lies on the stack
_WEIGHT_LEVELS = 63  # two products of a byte and a weight must not saturate 16 bits
_LONGEST_WEIGHTS = 136  # about what BERT's have at 63 levels, so this bound costs little precision
_ROUNDING = 3  # what rounding 32 values can add to their length


class _Layer(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int64) for name in ("inputs", "outputs")),
        ("longest", ctypes.c_double),
        *((name, ctypes.c_void_p) for name in ("gain", "offset", "scales", "bias", "weights", "starts")),
    )


@cache
def _kernel() -> ctypes.CDLL | None:
    """None if the installation could not compile it."""
    path = Path(__file__).with_name("avx2.kernel.so")
    return ctypes.CDLL(str(path)) if path.exists() else None


def can_multiply(weight: Tensor) -> bool:
    outputs, inputs = weight.shape
    return outputs % _COLUMNS == inputs % _BLOCK == 0 and inputs <= _MOST_INPUTS and _kernel() is not None


def suits_processor() -> bool:
    """With VNNI or AVX-512, oneDNN has instructions that the kernel doesn't use."""
    capabilities: Mapping[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return torch.backends.cpu.get_cpu_capability() == "AVX2" and not capabilities.get("avx_vnni")


class Avx2Product:
    """x -> (x * gain + offset) @ weight.T + bias."""

    def __init__(self, weight: Tensor, bias: Tensor, gain: Tensor, offset: Tensor) -> None:
        outputs, inputs = weight.shape
        # Of each four neighbouring inputs in a block, the first two go to one 16-bit sum and the others to a second.
        by_sum = weight.view(outputs, inputs // _BLOCK, _BLOCK // 4, 2, 2)
        longest = by_sum.square().sum(2).sum(-1).amax((1, 2)).sqrt()
        scales = torch.maximum(weight.abs().amax(1) / _WEIGHT_LEVELS, longest / (_LONGEST_WEIGHTS - _ROUNDING))
        integers = (by_sum / scales.clamp_min_(1e-12).view(-1, 1, 1, 1, 1)).round_()
        starts = (-128 * integers.sum(2).sum(-1)).int().short()  # these cancel the inputs' zero point

        def in_panels(values: Tensor, group: int) -> Tensor:
            return values.view(outputs // _COLUMNS, _COLUMNS, -1, group).transpose(1, 2)

        parts = (gain, offset, scales, bias, in_panels(integers.to(torch.int8), 4), in_panels(starts, 2))
        self._parts = [part.contiguous() for part in parts]  # the kernel holds only their addresses
        longest_inputs = torch.iinfo(torch.int16).max / _LONGEST_WEIGHTS - _ROUNDING
        self._layer = _Layer(inputs, outputs, longest_inputs, *(part.data_ptr() for part in self._parts))

    def __call__(self, inputs: Tensor) -> Tensor:
        kernel, inputs = _kernel(), inputs.contiguous()
        assert kernel
        assert (inputs.dtype, inputs.shape[1:]) == (torch.float32, (self._layer.inputs,))
        outputs = inputs.new_empty(len(inputs), self._layer.outputs)
        addresses = (ctypes.c_void_p(tensor.data_ptr()) for tensor in (inputs, outputs))
        kernel.apply(ctypes.byref(self._layer), *addresses, ctypes.c_int64(len(inputs)), torch.get_num_threads())
        return outputs
