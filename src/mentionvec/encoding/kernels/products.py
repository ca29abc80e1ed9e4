"""Int8 products, which quantise, multiply, rescale and activate in one pass."""

import ctypes
from typing import ClassVar

import torch
from torch import Tensor

from mentionvec.encoding.kernels.libraries import call

ZERO_POINT = 128  # of the inputs' bytes
_BLOCK = 64  # as in layer.h
_MOST_INPUTS = 8192  # a group of rows lies on the stack


class _Layer(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int64) for name in ("inputs", "outputs", "gelu")),
        ("longest", ctypes.c_double),
        *((name, ctypes.c_void_p) for name in ("gain", "offset", "scales", "bias", "weights", "starts")),
    )


class KernelProduct:
    """x -> (x * gain + offset) @ weight.T + bias, and then GELU if asked."""

    name: ClassVar[str]
    columns: ClassVar[int]  # as in the kernel
    longest_inputs: ClassVar[float] = 0

    @classmethod
    def can_multiply(cls, weight: Tensor) -> bool:
        outputs, inputs = weight.shape
        return outputs % cls.columns == inputs % _BLOCK == 0 and inputs <= _MOST_INPUTS

    def __init__(self, weight: Tensor, bias: Tensor, gain: Tensor, offset: Tensor, gelu: bool) -> None:
        outputs, inputs = weight.shape
        scales, integers, starts = self._quantise(weight)
        parts = (gain, offset, scales, bias, self._in_panels(integers.to(torch.int8), 4), starts)
        self._parts = [part.contiguous() for part in parts]  # the kernel holds only their addresses
        self._layer = _Layer(inputs, outputs, gelu, self.longest_inputs, *(part.data_ptr() for part in self._parts))

    def __call__(self, inputs: Tensor) -> Tensor:
        inputs = inputs.contiguous()
        assert (inputs.dtype, inputs.shape[1:]) == (torch.float32, (self._layer.inputs,))
        outputs = inputs.new_empty(len(inputs), self._layer.outputs)
        call(self.name, "apply", ctypes.addressof(self._layer), inputs, outputs, len(inputs))
        return outputs

    def _quantise(self, weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each output's scale, the weights in its units, and the sums' first values."""
        raise NotImplementedError

    def _in_panels(self, values: Tensor, group: int) -> Tensor:
        return values.reshape(len(values) // self.columns, self.columns, -1, group).transpose(1, 2)


class VnniProduct(KernelProduct):
    name, columns = "vnni", 32

    def _quantise(self, weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        scales = weight.abs().amax(1).clamp_min_(1e-12) / 127
        integers = (weight / scales[:, None]).round_()
        return scales, integers, -ZERO_POINT * integers.sum(1).int()


class AmxProduct(VnniProduct):
    name = "amx"


class Avx2Product(KernelProduct):
    """Without VNNI, oneDNN widens each pair of products to 32 bits, which takes half of the multipliers' time.

    The kernel first adds 32 products in 16 bits. By Cauchy-Schwarz, such a sum is at most the length of its 32 weights
    times that of its 32 inputs, and both are scaled so that this fits. Sums may wrap on the way, but end up exact.
    """

    _LEVELS = 63  # two products of a byte and a weight must not saturate 16 bits
    _LONGEST_WEIGHTS = 136  # about what BERT's have at 63 levels, so this bound costs little precision
    _ROUNDING = 3  # what rounding 32 values can add to their length

    name, columns = "avx2", 16
    longest_inputs = torch.iinfo(torch.int16).max / _LONGEST_WEIGHTS - _ROUNDING

    def _quantise(self, weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        # Of each four neighbouring inputs in a block, the first two go to one 16-bit sum and the others to a second.
        by_sum = weight.view(len(weight), -1, _BLOCK // 4, 2, 2)
        longest = by_sum.square().sum(2).sum(-1).amax((1, 2)).sqrt()
        scales = torch.maximum(weight.abs().amax(1) / self._LEVELS, longest / (self._LONGEST_WEIGHTS - self._ROUNDING))
        integers = (by_sum / scales.clamp_min_(1e-12).view(-1, 1, 1, 1, 1)).round_()
        return scales, integers, self._in_panels((-ZERO_POINT * integers.sum(2).sum(-1)).int().short(), 2)


class Avx512Product(Avx2Product):
    name, columns = "avx512", 32


PRODUCTS = (AmxProduct, VnniProduct, Avx512Product, Avx2Product)
