"""Tuning glibc's allocator."""

import ctypes
import platform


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


def release_freed_memory() -> None:
    """Have glibc return the holes in its heap, which passing buffers leave between lasting ones."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
