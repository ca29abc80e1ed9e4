"""Weights as 8-bit integers, in the layout that a library of kernels reads."""

import torch
from torch import Tensor

from mentionvec.pipeline.encoding.kernels.operations import BLOCK, COLUMNS

ZERO_POINT = 128  # of the inputs' bytes
_LEVELS = 63  # without VNNI, two products of a byte and a weight must not saturate 16 bits
_LONGEST_WEIGHTS = 136  # about what BERT's have at 63 levels, so this bound costs little precision
_ROUNDING = 3  # what rounding 32 values can add to their length


def pack_weights(library: str, weight: Tensor) -> dict[str, Tensor]:
    """The integer `weights`, each output's `scales`, the sums' first values, and a bound on the inputs' length."""
    pack = _for_32_bit_sums if library in ("amx", "vnni") else _for_16_bit_sums
    return pack(weight, COLUMNS[library])


def _for_32_bit_sums(weight: Tensor, columns: int) -> dict[str, Tensor]:
    scales = torch.maximum(weight.amax(1), -weight.amin(1)).clamp_min_(1e-12) / 127
    integers = (weight / scales[:, None]).round_()
    return {
        "weights": _in_panels(integers.to(torch.int8), columns, 4),
        "scales": scales,
        "starts": -ZERO_POINT * integers.sum(1).int(),
        "longest": torch.tensor(0.0),
    }


def _for_16_bit_sums(weight: Tensor, columns: int) -> dict[str, Tensor]:
    """Without VNNI, oneDNN widens each pair of products to 32 bits, which takes half of the multipliers' time.

    The kernel first adds 32 products in 16 bits. By Cauchy-Schwarz, such a sum is at most the length of its 32 weights
    times that of its 32 inputs, and both are scaled so that this fits. Sums may wrap on the way, but end up exact.
    """
    # Of each four neighbouring inputs in a block, the first two go to one 16-bit sum and the others to a second.
    by_sum = weight.view(len(weight), -1, BLOCK // 4, 2, 2)
    lengths = by_sum.square().sum(2).sum(-1).amax((1, 2)).sqrt()
    scales = torch.maximum(weight.abs().amax(1) / _LEVELS, lengths / (_LONGEST_WEIGHTS - _ROUNDING)).clamp_min_(1e-12)
    integers = (by_sum / scales.view(-1, 1, 1, 1, 1)).round_()
    starts = (-ZERO_POINT * integers.sum(2).sum(-1)).int().short()
    return {
        "weights": _in_panels(integers.to(torch.int8), columns, 4),
        "scales": scales,
        "starts": _in_panels(starts, columns, 2),
        "longest": torch.tensor(torch.iinfo(torch.int16).max / _LONGEST_WEIGHTS - _ROUNDING, dtype=torch.float64),
    }


def _in_panels(values: Tensor, columns: int, group: int) -> Tensor:
    """Each group has four bytes, and moving them as one number is far quicker."""
    groups = values.reshape(len(values) // columns, columns, -1, group).view(torch.int32)
    return groups.transpose(1, 2).contiguous().view(values.dtype)
