"""The kernels as operations on numpy arrays."""

import ctypes
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mentionvec.pipeline.encoding.kernels.libraries import call

Floats = NDArray[np.float32]
BLOCK = 64  # as in layer.h
COLUMNS = {"amx": 32, "vnni": 32, "avx512": 32, "avx2": 16}  # of a panel of weights, as in each library
HEAD_SIZES = (32, 64)  # as in attention.h
MOST_PIECES = 512  # a passage lies on the stack
_MOST_INPUTS = 8192  # and so does a group of rows
_CACHE_LINE = 64
_ARRAYS = ("gain", "offset", "scales", "bias", "weights", "starts")


class _Layer(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int64) for name in ("inputs", "outputs", "gelu")),
        ("longest", ctypes.c_double),
        *((name, ctypes.c_void_p) for name in _ARRAYS),
    )


def can_multiply(library: str, outputs: int, inputs: int) -> bool:
    return outputs % COLUMNS[library] == 0 and inputs % BLOCK == 0 and inputs <= _MOST_INPUTS


class Product:
    """x -> (x * gain + offset) @ weight.T + bias in int8, and then GELU if asked. `packing.py` makes the arrays."""

    def __init__(self, library: str, arrays: Mapping[str, NDArray[Any]], *, gelu: bool) -> None:
        self._library = library
        self._arrays = [_aligned_copy(arrays[name]) for name in _ARRAYS]  # the kernel holds only their addresses
        addresses = (array.ctypes.data for array in self._arrays)
        self._layer = _Layer(len(arrays["gain"]), len(arrays["bias"]), gelu, float(arrays["longest"]), *addresses)

    def __call__(self, inputs: Floats) -> Floats:
        assert inputs.dtype == np.float32
        assert inputs.shape[1:] == (self._layer.inputs,)
        outputs = _aligned((len(inputs), self._layer.outputs))
        call(self._library, "apply", ctypes.addressof(self._layer), np.ascontiguousarray(inputs), outputs, len(inputs))
        return outputs


def attend(library: str, projected: Floats, boundaries: NDArray[np.int32], heads: int, biases: Floats | None) -> Floats:
    """Self-attention within each passage. A row of `projected` has a token's queries, keys and values."""
    width = projected.shape[1] // 3
    contexts = _aligned((len(projected), width))
    table = (0, 0) if biases is None else (biases, biases.shape[1])
    call(library, "attend", projected, boundaries, contexts, len(boundaries) - 1, width, width // heads, *table)
    return contexts


def add_and_normalise(
    library: str, weight: Floats, bias: Floats, epsilon: float, values: Floats, residuals: Floats
) -> Floats:
    """Layer normalisation of the sum, written over `values`."""
    call(library, "add_and_normalise", values, residuals, weight, bias, *values.shape, float(epsilon))
    return values


def _aligned(shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """An empty array that starts at a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    space = np.empty(size + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + size].view(dtype).reshape(shape)


def _aligned_copy(array: NDArray[Any]) -> NDArray[Any]:
    copy = _aligned(array.shape, array.dtype)
    copy[...] = array
    return copy
