"""Tuning glibc's allocator and Python's collector."""

import atexit
import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """Python searches for cycles after every 700 new objects, and again as it ends. Importing torch makes a million."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def keep_freed_memory() -> None:
    """Stop glibc from returning each layer's buffers to the system, only to fault them in again for the next.

    This lasts for the whole process, so only mentionvec's own commands call it.
    """
    if platform.libc_ver()[0] == "glibc":
        trim_threshold = -1  # as numbered in malloc.h
        mmap_threshold = -3
        libc = ctypes.CDLL(None)
        libc.mallopt(mmap_threshold, 32 << 20)
        libc.mallopt(trim_threshold, 256 << 20)


@contextmanager
def without_collection() -> Iterator[None]:
    """For work that leaves few cycles. Each search for some stops all threads, for long if there are many objects."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def release_freed_memory() -> None:
    """Have glibc return the holes in its heap, which passing buffers leave between lasting ones."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
