"""Choosing a precision, and the network that runs a model in it. Each imports torch only if it needs it."""

import logging
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.encoding.batching import Array, Batch
from mentionvec.encoding.description import Description
from mentionvec.encoding.kernel_network import KernelNetwork, KernelOperations, library_for
from mentionvec.encoding.kernels.libraries import best_library
from mentionvec.encoding.model_cache import Arrays, ModelCache
from mentionvec.encoding.packed import PackedBert
from mentionvec.encoding.predictions import cache_head
from mentionvec.encoding.settings import AUTO, HALF_PRECISION_OF, EncoderSettings

log = logging.getLogger(__name__)


class Network(Protocol):
    def __call__(self, batch: Batch, *, all_layers: bool) -> list[Array]:
        """Each target's mean of the last layer, and if asked of all. Too large a batch raises MemoryError."""

    def fetch(self, vectors: Array) -> NDArray[np.float32]:
        """Bring such means from the device, which waits until they are computed."""


def has_int8(device: str) -> bool:
    if device != "cpu":
        return False
    if best_library():
        return True
    from mentionvec.encoding import onednn

    return onednn.is_supported()


def choose_precision(wanted: str, model: Description, device: str) -> str:
    """`auto` is int8 on an x86 CPU, 16 bits on a GPU, and else fp32."""
    if wanted == AUTO and device != "cpu":
        return HALF_PRECISION_OF[device.partition(":")[0]]
    if wanted not in (AUTO, "int8"):
        return wanted
    if model.packing and has_int8(device):
        return "int8"
    if wanted == "int8":
        raise InputError("precision int8 needs a BERT, RoBERTa or MPNet model on an x86 CPU with oneDNN; try fp32")
    return "fp32"


def load_network(model: ModelCache, settings: EncoderSettings, device: str) -> Network:
    description = model.description
    if settings.precision != "int8":
        from mentionvec.encoding.torch_network import float_network

        return float_network(model.checkpoint.load_model(), description, settings.precision, device)
    library = library_for(description, settings.max_length)
    if library and description.packing:
        weights = model.part(f"int8-{library}", partial(_quantise, model, library))
        operations = KernelOperations(library, weights, description.packing)
        return KernelNetwork(PackedBert(weights, description.layers, operations))
    from mentionvec.encoding import onednn

    if not onednn.is_supported():
        raise InputError(f"{model.checkpoint.model}: int8 needs a torch with oneDNN for this model; try fp32")
    weights = model.part(f"int8-onednn-{onednn.weight_levels()}", partial(_quantise, model, None))
    return onednn.onednn_network(weights, description)


def _quantise(model: ModelCache, library: str | None) -> Arrays:
    """For a library of kernels, or else for oneDNN."""
    from mentionvec.encoding import int8, onednn
    from mentionvec.encoding.kernels import packing

    if model.root:
        log.info("quantising %s, once", model.checkpoint.model)
        cache_head(model)  # now that transformers is loaded, so that no later command has to load it
    pack_weights = partial(packing.pack_weights, library) if library else onednn.pack_weights
    return int8.quantise(model.checkpoint.load_model(), model.description, pack_weights)
