"""The compiled kernels, one library for each instruction set."""

import ctypes
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.processor import instruction_sets


@cache
def library(name: str) -> ctypes.CDLL | None:
    """None if the installation could not compile it."""
    path = Path(__file__).with_name(f"{name}.kernel.so")
    return ctypes.CDLL(str(path)) if path.exists() else None


def call(name: str, function: str, *arguments: NDArray[Any] | int | float) -> None:
    """Call a kernel on contiguous arrays, 64-bit integers and doubles. It takes OpenMP's number of threads."""
    getattr(library(name), function)(*map(_as_c, arguments))


def _as_c(value: NDArray[Any] | int | float) -> object:
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        return ctypes.c_void_p(value.ctypes.data)
    return ctypes.c_double(value) if isinstance(value, float) else ctypes.c_int64(value)


@cache
def best_library(weight_bits: int = 8) -> str | None:
    """The name of the library for this processor. None where torch has better instructions than ours would use."""
    has = instruction_sets()
    if not {"avx2", "fma"} <= has:
        return None
    if "amx_int8" in has and weight_bits == 8:
        amx = library("amx")
        if amx and amx.request_registers():
            return "amx"
    if "avx512_vnni" in has and weight_bits == 8:
        name = "vnni"
    elif "avx512bw" in has:
        name = "avx512"
    elif "avx_vnni" in has:
        return None
    else:
        name = "avx2"
    return name if library(name) else None
