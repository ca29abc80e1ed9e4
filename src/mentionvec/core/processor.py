"""What this machine has, as far as that can be found out without importing torch."""

import ctypes
import platform
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path


@cache
def instruction_sets() -> frozenset[str]:
    """The names that Linux gives to an x86 processor's instructions, such as avx2. Empty on any other system."""
    return frozenset(_described("flags").split())


def processor_name() -> str:
    """With its family and model, since a virtual machine's may be as vague as "AMD EPYC"."""
    name = _described("model name")
    return f"{name} (family {_described('cpu family')}, model {_described('model')})" if name else platform.machine()


def is_x86() -> bool:
    return platform.machine().lower() in ("x86_64", "amd64")


@cache
def _described(key: str) -> str:
    if sys.platform != "linux":
        return ""
    line = re.search(rf"^{key}\s*:(.*)", Path("/proc/cpuinfo").read_text("utf-8"), re.MULTILINE)
    return line[1].strip() if line else ""


def may_have_gpu() -> bool:
    """False only on Linux without a driver for CUDA or ROCm."""
    if sys.platform != "linux" or Path("/dev/kfd").exists() or Path("/dev/dxg").exists():
        return True
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    return True


def count_gpus() -> int:
    """Those that CUDA's driver shows to this process."""
    count = ctypes.c_int(0)
    with suppress(OSError):
        driver = ctypes.CDLL("libcuda.so.1")
        driver.cuInit(0)
        driver.cuDeviceGetCount(ctypes.byref(count))
    return count.value


def find_device(name: str) -> str:
    """The name of the device that `resolve_device` gives. On a machine without a GPU, this imports no torch."""
    if name == "cpu" or (name == "auto" and not may_have_gpu()):
        return "cpu"
    from mentionvec.core.devices import resolve_device

    return str(resolve_device(name))
