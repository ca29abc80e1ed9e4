"""Running a model with torch, on any device."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import layer_norm

from mentionvec.core.devices import is_out_of_memory, suited_dtype, without_tf32
from mentionvec.core.linear import make_linear
from mentionvec.encoding.attention import choose_attention
from mentionvec.encoding.batching import Batch
from mentionvec.encoding.description import Description, Packing
from mentionvec.encoding.packed import Attention, Linear, Norm, PackedBert, Weights, take_group
from mentionvec.encoding.padded import PaddedModel
from mentionvec.encoding.weights import packed_weights

log = logging.getLogger(__name__)
_DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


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


@dataclass(frozen=True)
class TorchNetwork:
    model: Callable[..., list[Tensor]]  # called as `PackedBert` is
    device: torch.device

    @without_tf32()
    def __call__(self, batch: Batch, *, all_layers: bool) -> list[Tensor]:
        on_gpu = torch.cuda.device(self.device) if self.device.type == "cuda" else nullcontext()
        try:
            with torch.no_grad(), on_gpu:
                batch = batch.converted(self._to_device)
                states = self.model(batch, all_layers=all_layers)
                by_piece = [states[-1].float()]
                if all_layers:
                    by_piece.append(torch.stack(states).mean(0, dtype=torch.float32))
                return [_target_means(values, batch) for values in by_piece]
        except RuntimeError as error:
            if is_out_of_memory(error):
                raise MemoryError(str(error)) from error
            raise

    def fetch(self, vectors: Tensor) -> NDArray[np.float32]:
        return vectors.cpu().numpy()

    def _to_device(self, values: NDArray[Any]) -> Tensor:
        tensor = torch.from_numpy(values)
        if self.device.type == "cuda":
            # From pinned memory, a copy doesn't wait for the batches that the GPU is still working on.
            return tensor.pin_memory().to(self.device, non_blocking=True)
        return tensor.to(self.device)


def float_network(model: Any, description: Description, precision: str, device_name: str) -> TorchNetwork:
    device = torch.device(device_name)
    dtype = suited_dtype(device, _DTYPES[precision])
    if dtype != _DTYPES[precision]:
        log.warning("this GPU has no bf16, so the model runs in fp16")
    if device.type == "cpu" and dtype != torch.float32:
        log.warning("on most processors %s is several times slower than fp32 or int8", precision)
    model = model.to(device, dtype)
    if not description.packing:
        return TorchNetwork(PaddedModel(model, description.padding_id), device)
    weights = packed_weights(model)
    return TorchNetwork(PackedBert(weights, description.layers, TorchOperations(weights, description.packing)), device)


def _target_means(by_piece: Tensor, batch: Batch) -> Tensor:
    sums = by_piece.new_zeros(len(batch.rows), by_piece.shape[1])
    return sums.index_add_(0, batch.piece_targets, by_piece * batch.piece_weights[:, None])
