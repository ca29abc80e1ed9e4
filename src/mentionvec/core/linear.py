"""The fastest way to multiply many inputs by one fixed matrix."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from mentionvec.core.devices import has_onednn, has_operators

Linear = Callable[[Tensor], Tensor]
_TYPICAL_ROWS = 1024


def make_linear(weight: Tensor, bias: Tensor | None = None, *, gelu: bool = False) -> Linear:
    """x -> x @ weight.T + bias, followed by GELU if asked for."""
    can_pack = has_onednn(weight.device) and has_operators("mkldnn", "_reorder_linear_weight", "_linear_pointwise")
    if can_pack and weight.dtype == torch.float32:
        # The operators that torch.compile emits on a CPU, without its need for a compiler.
        packed = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _TYPICAL_ROWS)
        activation, approximation = ("gelu", "none") if gelu else ("none", "")
        return lambda inputs: torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, activation, [], approximation)
    if gelu:
        return lambda inputs: functional.gelu(functional.linear(inputs, weight, bias))
    return lambda inputs: functional.linear(inputs, weight, bias)
