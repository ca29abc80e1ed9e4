"""Self-attention on tensors, within each passage of a packed batch."""

from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from mentionvec.pipeline.encoding.batching import Batch
from mentionvec.pipeline.encoding.kernels import operations
from mentionvec.pipeline.encoding.kernels.libraries import best_library
from mentionvec.pipeline.encoding.packed import Attention


def choose_attention(like: Tensor, heads: int, biases: Tensor | None) -> Attention:
    """Our kernel or flash attention where they suit hidden states `like` these; otherwise attention by runs."""
    head_size = like.shape[1] // heads
    library = best_library()
    if like.is_cpu and like.dtype == torch.float32 and head_size in operations.HEAD_SIZES and library:
        return partial(attend_by_kernel, library, heads, biases)
    has_flash = (
        like.is_cuda
        and torch.version.hip is None
        and like.dtype != torch.float32
        and head_size % 8 == 0
        and biases is None
        and torch.backends.cuda.is_flash_attention_available()
        and torch.cuda.get_device_capability(like.device) >= (8, 0)
    )
    return partial(attend_variable_length, heads) if has_flash else partial(attend_by_runs, heads, biases)


def attend_by_kernel(library: str, heads: int, biases: Tensor | None, projected: Tensor, batch: Batch) -> Tensor:
    if batch.longest > operations.MOST_PIECES:
        return attend_by_runs(heads, biases, projected, batch)
    table = None if biases is None else biases.numpy()
    return torch.from_numpy(operations.attend(library, projected.numpy(), batch.boundaries.numpy(), heads, table))


def attend_by_runs(heads: int, biases: Tensor | None, projected: Tensor, batch: Batch) -> Tensor:
    """Attend within each run of equally long passages, which is a rectangle and needs neither padding nor a mask."""
    by_pair = None
    if biases is not None:
        positions = torch.arange(batch.longest, device=biases.device)
        by_pair = biases[None, :, positions[:, None] - positions + biases.shape[1] // 2]
    contexts = []
    runs = projected.split([count * length for count, length in batch.runs])
    for run, (count, length) in zip(runs, batch.runs, strict=True):
        query, key, value = run.view(count, length, 3, heads, -1).permute(2, 0, 3, 1, 4)
        bias = None if by_pair is None else by_pair[..., :length, :length]
        context = scaled_dot_product_attention(query, key, value, bias)
        contexts.append(context.transpose(1, 2).reshape(count * length, -1))
    return contexts[0] if len(contexts) == 1 else torch.cat(contexts)


def attend_variable_length(heads: int, projected: Tensor, batch: Batch) -> Tensor:
    from torch.nn.attention.varlen import varlen_attn  # slow to import, and of no use without a GPU

    query, key, value = projected.view(len(projected), 3, heads, -1).unbind(1)
    context = varlen_attn(query, key, value, batch.boundaries, batch.boundaries, batch.longest, batch.longest)
    assert isinstance(context, Tensor)
    return context.flatten(1)
