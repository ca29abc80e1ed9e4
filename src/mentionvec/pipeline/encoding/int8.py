"""Quantising a model's linear layers to 8-bit integers, for x86 processors.

A few of BERT's channels are far larger than the rest, so one scale for all inputs leaves the others nothing. Here each
channel is centred, part of its size is moved into the weights (Xiao et al. 2023, SmoothQuant), and each token has its
own scale. The channels are measured on fixed sentences, so a vector doesn't depend on what else is being encoded.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from mentionvec.core.devices import discard
from mentionvec.core.linear import make_linear
from mentionvec.core.memory import release_freed_memory
from mentionvec.pipeline.encoding.alignment import Aligner
from mentionvec.pipeline.encoding.batching import pack
from mentionvec.pipeline.encoding.calibration import calibration_mentions
from mentionvec.pipeline.encoding.description import Description
from mentionvec.pipeline.encoding.model_cache import Arrays
from mentionvec.pipeline.encoding.packed import Linear, PackedBert, take_group
from mentionvec.pipeline.encoding.pooling import Pooling
from mentionvec.pipeline.encoding.torch_network import TorchOperations
from mentionvec.pipeline.encoding.weights import packed_weights

PackWeights = Callable[[Tensor], dict[str, Tensor]]  # to integers and their scales, as one kind of product needs them
_SMOOTHING = 0.5  # the share of a channel's size that moves into the weights
_CALIBRATION_LENGTH = 128  # which cuts none of the sentences


def quantise(model: Any, description: Description, pack_weights: PackWeights) -> Arrays:
    """The model's weights, with the linear layers in int8. This uses up the model, which must not run afterwards."""
    assert description.packing
    aligner = Aligner(description, _CALIBRATION_LENGTH, mask_repeats=False)
    mentions = calibration_mentions()
    if description.mask_id is None:
        passages = aligner.whole_passages([mention.sentence for mention in mentions], Pooling())
    else:
        passages = aligner.passages(mentions, masked=True) + aligner.passages(mentions, masked=False)
    weights = packed_weights(model)
    network = PackedBert(weights, description.layers, _Calibrating(weights, description.packing, pack_weights))
    network(pack(passages).converted(torch.from_numpy), all_layers=False)
    release_freed_memory()
    return {name: values.numpy() for name, values in weights.items()}


@dataclass
class _Calibrating(TorchOperations):
    """Each linear layer runs once, in float32, and then leaves its int8 arrays in `weights`."""

    pack_weights: PackWeights

    def linear(self, name: str, *, gelu: bool = False) -> Linear:
        def calibrate(inputs: Tensor) -> Tensor:
            exact = take_group(self.weights, name)
            for part, values in quantise_layer(exact["weight"], exact["bias"], inputs, self.pack_weights).items():
                self.weights[f"{name}/{part}"] = values
            outputs = make_linear(**exact, gelu=gelu)(inputs)
            discard(exact["weight"])  # the mapped checkpoint would otherwise stay in memory to the last layer
            return outputs

        return calibrate


def quantise_layer(weight: Tensor, bias: Tensor, sample: Tensor, pack_weights: PackWeights) -> dict[str, Tensor]:
    """The layer as (x * gain + offset) @ weights.T + bias, with channels of similar size for inputs like `sample`."""
    centre = sample.mean(0)
    input_size = (sample - centre).square().mean(0).sqrt()
    input_size += 0.1 * input_size.median() + 1e-8  # a channel that the sample leaves quiet may still fire
    weight_size = weight.square().mean(0).sqrt().clamp_min(1e-8)
    moved = input_size**_SMOOTHING / weight_size ** (1 - _SMOOTHING)
    return {"gain": 1 / moved, "offset": -centre / moved, "bias": bias + weight @ centre} | pack_weights(weight * moved)
