"""A checksum after the end of an HDF5 file's content.

HDF5 reads damaged data without a word, and its own checksums pass a chunk of zeros. It ignores what follows its
content, and cuts that off when it changes a file. So any program can read such a file, or edit it on purpose.
"""

import zlib
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_SIZE_OFFSETS = {b"\0": 40, b"\2": 28, b"\3": 28}  # of the content's size, by the superblock's version
_BLOCK_BYTES = 1 << 20


def add_checksum(path: Path) -> None:
    with path.open("rb+") as file:
        file.write(_checksum_of(file, path.stat().st_size))


def is_intact(path: Path) -> bool:
    """Whether the file's checksum fits its content. A file without a checksum passes."""
    status = path.stat()
    return _is_intact(path, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=4096)  # HOME opens a shard once for each article
def _is_intact(path: Path, size: int, _changed: int) -> bool:
    with path.open("rb") as file:
        head = file.read(48)
        offset = _SIZE_OFFSETS.get(head[8:9])
        if not head.startswith(_SIGNATURE) or offset is None:
            return True  # HDF5 itself will refuse it, or it is not ours
        content = int.from_bytes(head[offset : offset + 8], "little")
        return content == size or (content < size and _checksum_of(file, content) == file.read(64))


def has_checksum(path: Path) -> bool:
    """For a file of another format that ignores what follows its content, as SQLite's does."""
    status = path.stat()
    return _has_checksum(path, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=64)
def _has_checksum(path: Path, size: int, _changed: int) -> bool:
    with path.open("rb") as file:
        return _checksum_of(file, size - len(b"crc32 00000000")) == file.read()


def _checksum_of(file: BinaryIO, size: int) -> bytes:
    file.seek(0)
    checksum = 0
    for start in range(0, size, _BLOCK_BYTES):
        checksum = zlib.crc32(file.read(min(_BLOCK_BYTES, size - start)), checksum)
    return b"crc32 %08x" % checksum
