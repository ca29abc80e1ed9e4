"""Linear layers in 8-bit integers, for x86 processors.

A few of BERT's channels are far larger than the rest, so one scale for all inputs leaves the others nothing. Here each
channel is centred, part of its size is moved into the weights (Xiao et al. 2023, SmoothQuant), and each token has its
own scale. The channels are measured on fixed sentences, so a vector doesn't depend on what else is being encoded.
"""

from importlib.resources import files
from typing import Any

import torch
from torch import Tensor

from mentionvec.core.devices import discard, has_onednn, has_operators, release_freed_memory
from mentionvec.core.linear import Linear, make_linear
from mentionvec.core.records import Mention
from mentionvec.encoding.batching import Batch
from mentionvec.encoding.kernels.libraries import best_library
from mentionvec.encoding.kernels.products import PRODUCTS, ZERO_POINT
from mentionvec.encoding.packed import PackedBert

_SMOOTHING = 0.5  # the share of a channel's size that moves into the weights


def is_supported(device: torch.device) -> bool:
    return has_onednn(device) and has_operators("onednn", "qlinear_prepack", "qlinear_pointwise")


def calibration_mentions() -> list[Mention]:
    """Model-written sentences, with the target between asterisks."""
    lines = files(__package__).joinpath("calibration.txt").read_text(encoding="utf-8").splitlines()
    parts = (line.split("*") for line in lines)
    return [Mention(word, left + word + right, len(left), len(left + word)) for left, word, right in parts]


def quantise(model: Any, calibration: Batch) -> PackedBert:
    """The model in int8. This uses up its float32 layers, which must not be read afterwards."""

    def calibrating(weight: Tensor, bias: Tensor, *, gelu: bool = False) -> Linear:
        return _CalibratedOnFirstUse(weight, bias, gelu)

    network = PackedBert(model, calibrating)
    network(calibration)
    return network


class _CalibratedOnFirstUse:
    """A linear layer whose first call is exact, and sets the scales of all later ones."""

    _forward: Linear

    def __init__(self, weight: Tensor, bias: Tensor, gelu: bool) -> None:
        def calibrate(inputs: Tensor) -> Tensor:
            self._forward = int8_linear(weight, bias, inputs, gelu)
            outputs = make_linear(weight, bias, gelu=gelu)(inputs)
            discard(weight)  # it lies in the mapped checkpoint, which would otherwise stay in memory to the last layer
            release_freed_memory()
            return outputs

        self._forward = calibrate

    def __call__(self, inputs: Tensor) -> Tensor:
        return self._forward(inputs)


def int8_linear(weight: Tensor, bias: Tensor, sample: Tensor, gelu: bool) -> Linear:
    centre = sample.mean(0)
    input_size = (sample - centre).square().mean(0).sqrt()
    input_size += 0.1 * input_size.median() + 1e-8  # a channel that the sample leaves quiet may still fire
    weight_size = weight.square().mean(0).sqrt().clamp_min(1e-8)
    moved = input_size**_SMOOTHING / weight_size ** (1 - _SMOOTHING)
    kernels = (kind for kind in PRODUCTS if kind.name == best_library() and kind.can_multiply(weight))
    product = next(kernels, OnednnProduct)
    return product(weight * moved, bias + weight @ centre, 1 / moved, -centre / moved, gelu)


class OnednnProduct:
    """What a `KernelProduct` does, in several passes, for any shape and any x86 processor."""

    def __init__(self, weight: Tensor, bias: Tensor, gain: Tensor, offset: Tensor, gelu: bool) -> None:
        self._bias, self._gain, self._offset, self._gelu = bias, gain, offset, gelu
        # Converting truncates, so adding a half rounds. As a row and not a scalar, it is added by vector instructions.
        self._rounding = torch.full_like(gain, ZERO_POINT + 0.5)
        # Without VNNI, pairs of products are summed in 16 bits, which full-range weights would overflow.
        levels = 127 if getattr(torch.cpu, "_is_vnni_supported", bool)() else 63
        self._scales = weight.abs().amax(1).clamp_min(1e-12) / levels
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        integers = (weight / self._scales[:, None]).round().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(integers, None)

    def __call__(self, inputs: Tensor) -> Tensor:
        values = torch.addcmul(self._offset, inputs, self._gain)
        step = torch.maximum(values.amax(1, keepdim=True), -values.amin(1, keepdim=True)).clamp_min_(1e-12) / 127
        integers = torch.addcdiv(self._rounding, values, step, out=values).to(torch.uint8)
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            integers,
            1.0,
            ZERO_POINT,
            self._packed,
            self._scales,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        torch.addcmul(self._bias, outputs, step, out=outputs)
        return torch.ops.aten.gelu_(outputs) if self._gelu else outputs
