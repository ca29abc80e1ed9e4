"""Running a model with torch, on any device."""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import layer_norm

from mentionvec.core.devices import has_bf16, is_out_of_memory, without_tf32
from mentionvec.core.errors import InputError
from mentionvec.core.linear import make_linear
from mentionvec.pipeline.encoding.attention import choose_attention
from mentionvec.pipeline.encoding.batching import LAST_STATE, Batch
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.description import Description, Packing
from mentionvec.pipeline.encoding.packed import Attention, Linear, Norm, PackedBert, Weights, take_group
from mentionvec.pipeline.encoding.padded import PaddedModel
from mentionvec.pipeline.encoding.weights import packed_weights

log = logging.getLogger(__name__)
_DTYPES = {"fp32": "float32", "bf16": "bfloat16", "fp16": "float16"}
_ROUNDING = 0.01  # of a state's length. Mixtures of experts batch pieces differently for another input
# Without cuDNN's, which torch prefers on an H100: it plans anew for each shape, and a chunk has over a hundred.
_ATTENTION_BACKENDS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@dataclass
class TorchOperations:
    weights: Weights
    packing: Packing

    def linear(self, name: str, *, gelu: bool = False) -> Linear:
        return make_linear(**take_group(self.weights, name), gelu=gelu)

    def norm(self, name: str) -> Norm:
        weight = self.weights[f"{name}/weight"]
        bias = self.weights[f"{name}/bias"]
        epsilon = self.packing.epsilon
        return lambda values, residuals: layer_norm(values.add_(residuals), weight.shape, weight, bias, epsilon)

    def attention(self) -> Attention:
        return choose_attention(self.weights["positions"], self.packing.heads, self.weights.get("distance_biases"))


class _Download(NamedTuple):
    values: Tensor
    arrival: torch.cuda.Event | None = None


def _download(values: Tensor) -> _Download:
    """From CUDA, a copy that takes its place in the queue. A later one would wait until the whole queue had drained."""
    if not values.is_cuda:
        return _Download(values)
    on_host = torch.empty_like(values, device="cpu", pin_memory=True).copy_(values, non_blocking=True)
    arrival = torch.cuda.Event(blocking=True)
    arrival.record()
    return _Download(on_host, arrival)


@dataclass(frozen=True)
class TorchNetwork:
    model: Callable[..., list[Tensor]]  # called as `PackedBert` is
    device: torch.device

    @without_tf32()
    def __call__(self, batch: Batch, spans: Sequence[slice]) -> list[_Download]:
        on_gpu = torch.cuda.device(self.device) if self.device.type == "cuda" else nullcontext()
        try:
            with torch.no_grad(), on_gpu, sdpa_kernel(_ATTENTION_BACKENDS):
                batch = batch.converted(self._to_device)
                states = self.model(batch, all_layers=list(spans) != [LAST_STATE])
                by_piece = [torch.stack(states[span]).mean(0, dtype=torch.float32) for span in spans]
                return [_download(_target_means(values, batch)) for values in by_piece]
        except RuntimeError as error:
            if is_out_of_memory(error):
                raise MemoryError(str(error)) from error
            raise

    def fetch(self, vectors: _Download) -> NDArray[np.float32]:
        if vectors.arrival:
            vectors.arrival.synchronize()
        return vectors.values.cpu().numpy()

    def _to_device(self, values: NDArray[Any]) -> Tensor:
        tensor = torch.from_numpy(values)
        if self.device.type == "cuda":
            # From pinned memory, a copy doesn't wait for the batches that the GPU is still working on.
            return tensor.pin_memory().to(self.device, non_blocking=True)
        return tensor.to(self.device)


def float_network(checkpoint: Checkpoint, description: Description, precision: str, device_name: str) -> TorchNetwork:
    device = torch.device(device_name)
    if device.type == "cuda" and precision == "bf16" and not has_bf16(device_name):
        log.warning("this GPU only emulates bf16, which is several times slower than fp16")
    if device.type == "cpu" and precision != "fp32":
        log.warning("on most processors %s is several times slower than fp32 or int8", precision)
    # Converting after loading would round the rotary positions' frequencies too.
    model = checkpoint.load_model(dtype=_DTYPES[precision]).to(device)
    if description.is_decoder and _looks_ahead(model, device):
        raise InputError(
            f"{checkpoint.model}: it attends both ways, which its config doesn't say; set is_causal: false"
        )
    if not description.packing:
        return TorchNetwork(PaddedModel(model, description.padding_id), device)
    weights = packed_weights(model)
    return TorchNetwork(PackedBert(weights, description.layers, TorchOperations(weights, description.packing)), device)


@torch.no_grad()
def _looks_ahead(model: Any, device: torch.device) -> bool:
    """Whether the first piece's state depends on a later piece."""
    inputs = (torch.tensor([[10, 11, last]], device=device) for last in (12, 13))
    first, second = (model(input_ids=ids).last_hidden_state[0, 0].float() for ids in inputs)
    return bool((first - second).norm() > _ROUNDING * first.norm())


def _target_means(by_piece: Tensor, batch: Batch) -> Tensor:
    sums = by_piece.new_zeros(len(batch.rows), by_piece.shape[1])
    return sums.index_add_(0, batch.piece_targets, by_piece * batch.piece_weights[:, None])
