"""Self-attention within each passage of a packed batch."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from mentionvec.encoding.batching import Batch
from mentionvec.encoding.kernels.libraries import best_library, call

# From queries, keys and values, shaped (tokens, 3, heads, head size), to (tokens, heads x head size).
Attention = Callable[[Tensor, Batch], Tensor]
_KERNEL_HEAD = 64  # as in attention.h
_KERNEL_LENGTH = 512  # a passage lies on the stack


def choose_attention(device: torch.device, dtype: torch.dtype, head_size: int) -> Attention:
    """Our kernel or flash attention where the device, precision and head size allow; otherwise attention by runs."""
    if device.type == "cpu" and dtype == torch.float32 and head_size == _KERNEL_HEAD and (name := best_library()):
        return partial(attend_by_kernel, name)
    flash = (
        device.type == "cuda"
        and torch.version.hip is None
        and dtype != torch.float32
        and head_size % 8 == 0
        and torch.backends.cuda.is_flash_attention_available()
        and torch.cuda.get_device_capability(device) >= (8, 0)
    )
    return attend_variable_length if flash else attend_by_runs


def attend_by_kernel(library: str, projected: Tensor, batch: Batch) -> Tensor:
    if batch.runs[0][1] > _KERNEL_LENGTH:
        return attend_by_runs(projected, batch)
    width = projected.size(2) * _KERNEL_HEAD
    context = projected.new_empty(len(projected), width)
    call(library, "attend", projected.contiguous(), batch.boundaries, context, len(batch.boundaries) - 1, width)
    return context


def attend_by_runs(projected: Tensor, batch: Batch, bias: Tensor | None = None) -> Tensor:
    """Attend within each run of equally long passages, which is a rectangle and needs neither padding nor a mask."""
    contexts = []
    runs = projected.split([count * length for count, length in batch.runs])
    for run, (count, length) in zip(runs, batch.runs, strict=True):
        query, key, value = run.unflatten(0, (count, length)).permute(2, 0, 3, 1, 4)
        context = scaled_dot_product_attention(query, key, value, None if bias is None else bias[..., :length, :length])
        contexts.append(context.transpose(1, 2).reshape(count * length, -1))
    return contexts[0] if len(contexts) == 1 else torch.cat(contexts)


def attend_variable_length(projected: Tensor, batch: Batch) -> Tensor:
    from torch.nn.attention.varlen import varlen_attn  # slow to import, and of no use without a GPU

    query, key, value = projected.unbind(1)
    longest = batch.runs[0][1]
    context = varlen_attn(query, key, value, batch.boundaries, batch.boundaries, longest, longest)
    assert isinstance(context, Tensor)
    return context.flatten(1)
