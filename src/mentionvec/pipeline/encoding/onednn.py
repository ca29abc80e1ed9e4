"""Int8 products through torch's oneDNN, for the x86 processors and the models that our kernels don't serve."""

from collections.abc import Mapping

import torch
from torch import Tensor

from mentionvec.core.devices import has_onednn, has_operators
from mentionvec.pipeline.encoding.description import Description
from mentionvec.pipeline.encoding.kernels.packing import ZERO_POINT
from mentionvec.pipeline.encoding.model_cache import Arrays
from mentionvec.pipeline.encoding.packed import Linear, PackedBert, take_group
from mentionvec.pipeline.encoding.torch_network import TorchNetwork, TorchOperations

_CPU = torch.device("cpu")


def is_supported() -> bool:
    return has_onednn(_CPU) and has_operators("onednn", "qlinear_prepack", "qlinear_pointwise")


def pack_weights(bits: int, weight: Tensor) -> dict[str, Tensor]:
    scales = weight.abs().amax(1).clamp_min(1e-12) / (2 ** (bits - 1) - 1)
    return {"weights": (weight / scales[:, None]).round().to(torch.int8), "scales": scales}


def onednn_network(arrays: Arrays, description: Description) -> TorchNetwork:
    assert description.packing
    weights = {name: torch.from_numpy(values) for name, values in arrays.items()}
    return TorchNetwork(PackedBert(weights, description.layers, _Operations(weights, description.packing)), _CPU)


class _Operations(TorchOperations):
    def linear(self, name: str, *, gelu: bool = False) -> Linear:
        return Product(take_group(self.weights, name), gelu=gelu)


class Product:
    """(x * gain + offset) @ weights.T + bias, as the kernels' product does it, but in several passes."""

    def __init__(self, arrays: Mapping[str, Tensor], *, gelu: bool) -> None:
        self._gain = arrays["gain"]
        self._offset = arrays["offset"]
        self._bias = arrays["bias"]
        self._gelu = gelu
        # Converting truncates, so adding a half rounds. As a row and not a scalar, it is added by vector instructions.
        self._rounding = torch.full_like(self._gain, ZERO_POINT + 0.5)
        packed = torch.ops.onednn.qlinear_prepack(arrays["weights"], None)
        self._weights = (packed, arrays["scales"], torch.zeros(len(self._bias), dtype=torch.long))

    def __call__(self, inputs: Tensor) -> Tensor:
        values = torch.addcmul(self._offset, inputs, self._gain)
        step = torch.maximum(values.amax(1, keepdim=True), -values.amin(1, keepdim=True)).clamp_min_(1e-12) / 127
        integers = torch.addcdiv(self._rounding, values, step, out=values).to(torch.uint8)
        plain_output: tuple[object, ...] = (None, 1.0, 0, torch.float32, "none", [], "")  # no bias or activation
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(integers, 1.0, ZERO_POINT, *self._weights, *plain_output)
        torch.addcmul(self._bias, outputs, step, out=outputs)
        return torch.ops.aten.gelu_(outputs) if self._gelu else outputs
