"""The network that runs a model in some precision. Each imports torch only if it needs it."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.pipeline.encoding.batching import Array, Batch
from mentionvec.pipeline.encoding.kernel_network import KernelNetwork, KernelOperations, library_for
from mentionvec.pipeline.encoding.model_cache import Arrays, ModelCache
from mentionvec.pipeline.encoding.packed import PackedBert
from mentionvec.pipeline.encoding.precision import most_weight_bits
from mentionvec.pipeline.encoding.settings import EncoderSettings

log = logging.getLogger(__name__)


class Network(Protocol):
    def __call__(self, batch: Batch, spans: Sequence[slice]) -> list[Array]:
        """Each target's mean over each span of the hidden states. Too large a batch raises MemoryError."""

    def fetch(self, vectors: Array) -> NDArray[np.float32]:
        """Bring such means from the device, which waits until they are computed."""


def load_network(model: ModelCache, settings: EncoderSettings, device: str, weight_bits: int) -> Network:
    description = model.description
    if settings.precision != "int8":
        from mentionvec.pipeline.encoding.torch_network import float_network

        return float_network(model.checkpoint, description, settings.precision, device)
    if weight_bits > most_weight_bits():
        raise InputError(
            f"int8 with {weight_bits}-bit weights needs a processor with VNNI, which this one lacks. In the workflow, "
            "delete results/<name>/precision.json to encode everything again on this one"
        )
    library = library_for(description, settings.max_length, weight_bits)
    if library and description.packing:
        weights = model.part(f"int8-{library}", partial(_quantise, model, library, weight_bits))
        operations = KernelOperations(library, weights, description.packing)
        return KernelNetwork(PackedBert(weights, description.layers, operations))
    from mentionvec.pipeline.encoding import onednn

    if not onednn.is_supported():
        raise InputError(f"{model.checkpoint.model}: int8 needs a torch with oneDNN for this model; try fp32")
    weights = model.part(f"int8-onednn-{weight_bits}", partial(_quantise, model, None, weight_bits))
    return onednn.onednn_network(weights, description)


def _quantise(model: ModelCache, library: str | None, weight_bits: int) -> Arrays:
    """For a library of kernels, or else for oneDNN."""
    from mentionvec.pipeline.encoding import int8, onednn
    from mentionvec.pipeline.encoding.kernels import packing

    if model.root:
        log.info("quantising %s, once", model.checkpoint.model)
    pack_weights = partial(packing.pack_weights, library) if library else partial(onednn.pack_weights, weight_bits)
    return int8.quantise(model.checkpoint.load_model(), model.description, pack_weights)
