"""The Dense modules with which some sentence encoders end, such as LaBSE and EmbeddingGemma."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.model_cache import ModelCache
from mentionvec.pipeline.encoding.pooling import modules_of

Matrix = NDArray[np.float32]
_ACTIVATIONS: dict[str, Callable[[Matrix], Matrix]] = {
    "Identity": np.asarray,
    "Tanh": np.tanh,
    "ReLU": lambda values: np.maximum(values, 0),
}


@dataclass(frozen=True)
class DenseLayer:
    folder: str
    dimension: int  # of its output
    activation: str

    @classmethod
    def read(cls, checkpoint: Checkpoint, folder: str) -> Self:
        config = checkpoint.read_json(f"{folder}/config.json")
        if config is None:
            raise InputError(f"{checkpoint.model}: its file {folder}/config.json is missing")
        activation = (config.get("activation_function") or "Tanh").rpartition(".")[2]
        if activation not in _ACTIVATIONS or config.get("use_residual"):
            known = ", ".join(_ACTIVATIONS)
            raise InputError(f"{checkpoint.model}: {folder} is no plain Dense module with one of {known}")
        return cls(folder, config["out_features"], activation)


def dense_layers(checkpoint: Checkpoint) -> list[DenseLayer]:
    return [DenseLayer.read(checkpoint, folder) for kind, folder in modules_of(checkpoint) if kind == "Dense"]


def load_projection(model: ModelCache, layers: Sequence[DenseLayer]) -> Callable[[Matrix], Matrix]:
    """The layers are small enough to run in numpy."""
    weights = model.part("dense", lambda: dict(_weights(model.checkpoint, layers)))

    def project(vectors: Matrix) -> Matrix:
        for number, layer in enumerate(layers):
            linear = vectors @ weights[f"{number}/linear.weight"].T + weights.get(f"{number}/linear.bias", 0)
            vectors = _ACTIVATIONS[layer.activation](linear)
        return vectors

    return project


def _weights(checkpoint: Checkpoint, layers: Sequence[DenseLayer]) -> Iterator[tuple[str, Matrix]]:
    for number, layer in enumerate(layers):
        arrays = checkpoint.load_weights(layer.folder)
        yield from ((f"{number}/{name}", values) for name, values in arrays.items())
