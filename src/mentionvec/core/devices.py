"""Choosing where to compute, and what that place is good at."""

import ctypes
import os
import platform
import tempfile
from functools import cache
from pathlib import Path

import torch

from mentionvec.core.errors import InputError


def resolve_device(name: str) -> torch.device:
    """`auto` is CUDA, else MPS, else the CPU. `cuda` is a GPU that no other mentionvec process is using."""
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(kind for kind, present in available.items() if present)
    kind, _, index = name.partition(":")
    if kind not in available or (index and not index.isdecimal()):
        raise InputError(f"unknown device {name!r}: choose auto, cpu, mps, cuda or cuda:N")
    if not available[kind] or (kind == "cuda" and int(index or 0) >= torch.cuda.device_count()):
        raise InputError(f"the device {name} is not available to torch {torch.__version__} on this machine")
    if name == "cuda" and (count := torch.cuda.device_count()) > 1:
        return torch.device("cuda", claim_gpu(count))
    return torch.device(name)


@cache
def claim_gpu(count: int) -> int:
    """Lock the first free GPU for the life of this process: Snakemake counts GPUs, but assigns none."""
    if os.name != "posix":
        return 0
    import fcntl

    visible = os.environ.get("CUDA_VISIBLE_DEVICES", "").replace("/", "-").split(",")
    for index in range(count):
        gpu = visible[index] if len(visible) >= count else index
        lock_file = Path(tempfile.gettempdir(), f"mentionvec-{os.getuid()}-gpu-{gpu}.lock")
        descriptor = os.open(lock_file, os.O_CREAT | os.O_RDWR | os.O_NOFOLLOW, 0o600)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
        else:
            return index
    return os.getpid() % count


def has_onednn(device: torch.device) -> bool:
    """Whether oneDNN's x86 kernels apply. They beat torch's default matrix product, above all on AMD processors."""
    return (
        device.type == "cpu"
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    )


def keep_freed_memory() -> None:
    """Stop glibc from returning each layer's buffers to the system, only to fault them in again for the next."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3  # from malloc.h
        libc = ctypes.CDLL(None)
        libc.mallopt(mmap_threshold, 32 << 20)
        libc.mallopt(trim_threshold, 256 << 20)
