"""The fastest way to multiply many inputs by one fixed matrix."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from mentionvec.core.devices import has_onednn, has_operators
from mentionvec.core.processor import instruction_sets

Linear = Callable[[Tensor], Tensor]
_TYPICAL_ROWS = 1024


def make_linear(weight: Tensor, bias: Tensor | None = None, *, gelu: bool = False) -> Linear:
    """x -> x @ weight.T + bias, followed by GELU if asked for."""
    if weight.dtype == torch.float32 and _onednn_is_faster(weight.device):
        # The operators that torch.compile emits on a CPU, without its need for a compiler.
        packed = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _TYPICAL_ROWS)
        activation: tuple[object, ...] = ("gelu", [], "none") if gelu else ("none", [], "")
        return lambda inputs: torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, *activation)
    if gelu:
        return lambda inputs: torch.ops.aten.gelu_(functional.linear(inputs, weight, bias))
    return lambda inputs: functional.linear(inputs, weight, bias)


def _onednn_is_faster(device: torch.device) -> bool:
    """Only on AMD's processors with AVX-512, which torch's default library, MKL, leaves unused there."""
    is_wide_amd = {"sse4a", "avx512f"} <= instruction_sets()
    return is_wide_amd and has_onednn(device) and has_operators("mkldnn", "_reorder_linear_weight", "_linear_pointwise")
