"""The compiled kernels, one library for each instruction set."""

import ctypes
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import torch
from torch import Tensor


@cache
def library(name: str) -> ctypes.CDLL | None:
    """None if the installation could not compile it."""
    path = Path(__file__).with_name(f"{name}.kernel.so")
    return ctypes.CDLL(str(path)) if path.exists() else None


def call(name: str, function: str, *arguments: Tensor | int) -> None:
    """Call a kernel on contiguous tensors and 64-bit integers, with torch's number of threads."""
    words = (ctypes.c_int64(value.data_ptr() if isinstance(value, Tensor) else value) for value in arguments)
    getattr(library(name), function)(*words, torch.get_num_threads())


def best_library() -> str | None:
    """The name of the library for this processor. None where torch has wider instructions than those that would run."""
    has: Mapping[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    match torch.backends.cpu.get_cpu_capability():
        case "AVX512" if has.get("amx_int8") and (amx := library("amx")) and amx.request_registers():
            return "amx"
        case "AVX512" if has.get("avx512_vnni") and library("vnni"):
            return "vnni"
        case "AVX512" if has.get("avx512_bw") and not has.get("avx512_vnni") and library("avx512"):
            return "avx512"
        case "AVX2" if not has.get("avx_vnni") and library("avx2"):
            return "avx2"
    return None
