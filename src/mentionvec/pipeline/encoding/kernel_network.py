"""Running a model in int8 with our kernels and numpy alone, since importing torch takes longer than a short job."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from mentionvec.pipeline.encoding.batching import LAST_STATE, Batch
from mentionvec.pipeline.encoding.description import Description, Packing
from mentionvec.pipeline.encoding.kernels import operations
from mentionvec.pipeline.encoding.kernels.libraries import best_library
from mentionvec.pipeline.encoding.kernels.operations import Floats
from mentionvec.pipeline.encoding.packed import Attention, Linear, Norm, PackedBert, Weights, take_group


def library_for(model: Description, max_length: int, weight_bits: int) -> str | None:
    """The library that can run all of the model on this processor, if there is one."""
    library = best_library(weight_bits)
    if not (library and model.packing):
        return None
    inner = model.packing.inner_dimension
    fits = (
        operations.can_multiply(library, inner, model.dimension)
        and operations.can_multiply(library, model.dimension, inner)
        and model.dimension // model.packing.heads in operations.HEAD_SIZES
        and max_length <= operations.MOST_PIECES
    )
    return library if fits else None


@dataclass
class KernelOperations:
    library: str
    weights: Weights
    packing: Packing

    def linear(self, name: str, *, gelu: bool = False) -> Linear:
        return operations.Product(self.library, take_group(self.weights, name), gelu=gelu)

    def norm(self, name: str) -> Norm:
        weight = self.weights[f"{name}/weight"]
        bias = self.weights[f"{name}/bias"]
        return partial(operations.add_and_normalise, self.library, weight, bias, self.packing.epsilon)

    def attention(self) -> Attention:
        heads = self.packing.heads
        biases = self.weights.get("distance_biases")
        return lambda projected, batch: operations.attend(self.library, projected, batch.boundaries, heads, biases)


@dataclass(frozen=True)
class KernelNetwork:
    model: PackedBert

    def __call__(self, batch: Batch, spans: Sequence[slice]) -> list[Floats]:
        states = self.model(batch, all_layers=list(spans) != [LAST_STATE])
        by_piece = [np.mean(states[span], axis=0) for span in spans]
        starts = np.searchsorted(batch.piece_targets, np.arange(len(batch.rows)))
        return [np.add.reduceat(values * batch.piece_weights[:, None], starts) for values in by_piece]

    def fetch(self, vectors: Floats) -> Floats:
        return vectors
