"""What this machine has, as far as that can be told without importing torch."""

import ctypes
import re
import sys
from functools import cache
from pathlib import Path


@cache
def instruction_sets() -> frozenset[str]:
    """The names that Linux gives to an x86 processor's instructions, such as avx2. Empty on any other system."""
    if sys.platform != "linux":
        return frozenset()
    flags = re.search(r"^flags\s*:(.*)", Path("/proc/cpuinfo").read_text("utf-8"), re.MULTILINE)
    return frozenset(flags[1].split() if flags else ())


def may_have_gpu() -> bool:
    """False only on Linux without a driver for CUDA or ROCm."""
    if sys.platform != "linux" or Path("/dev/kfd").exists() or Path("/dev/dxg").exists():
        return True
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    return True


def find_device(name: str) -> str:
    """The name of the device that `resolve_device` gives. On a machine without a GPU, this imports no torch."""
    if name == "cpu" or (name == "auto" and not may_have_gpu()):
        return "cpu"
    from mentionvec.core.devices import resolve_device

    return str(resolve_device(name))
