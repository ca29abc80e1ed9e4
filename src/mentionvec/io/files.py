"""Opening files that may be compressed, and writing files whole or not at all."""

import bz2
import errno
import gzip
import hashlib
import io
import json
import lzma
import os
import shutil
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from mentionvec.core.errors import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError)
_QUICK_BYTES = 1 << 20
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MAGIC = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\x00": "xz"} | {b"BZh%d" % level: "bz2" for level in range(1, 10)}
_OPENERS: dict[str | None, Callable[..., Any]] = {"gzip": gzip.open, "bz2": bz2.open, "xz": lzma.open, None: open}


def compression(path: Path) -> str | None:
    """The file's compression, by its content rather than its name."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: not a regular file")
        with path.open("rb") as file:
            head = file.read(6)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    return next((name for magic, name in _MAGIC.items() if head.startswith(magic)), None)


def open_binary(path: Path) -> io.BufferedIOBase:
    """The file's content, decompressed if need be."""
    return cast(io.BufferedIOBase, _OPENERS[compression(path)](path, "rb"))


def read_head(path: Path, size: int = 4096) -> bytes:
    try:
        with open_binary(path) as file:
            return file.read1(size)
    except READ_ERRORS as error:
        raise InputError(f"{path}: the file is damaged or cut short ({error})") from error


def find_variant(path: Path) -> Path | None:
    """`path` if it exists, or else a file of that name with the suffix of a compression, or else None."""
    variants = (path.with_name(path.name + suffix) for suffix in COMPRESSED_SUFFIXES)
    return path if path.exists() else next((variant for variant in variants if variant.exists()), None)


def nearest_existing(path: Path) -> Path:
    """The path itself, or the folder in which making it would start."""
    resolved = path.resolve()
    return next(folder for folder in (resolved, *resolved.parents) if folder.exists())


def digest(*parts: Any) -> str:
    """A name for a cached file, from the JSON values that decide its content."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).hexdigest()


def stamps(files: Iterable[Path]) -> list[tuple[str, int, int]]:
    """What shows that a file has changed, without reading it. Unlike mtime, ctime moves with any replacement."""
    return [(str(file.resolve()), file.stat().st_size, file.stat().st_ctime_ns) for file in files]


def sha256(path: Path) -> str:
    """A process reads a large file again only if it has changed."""
    ((name, size, changed),) = stamps([path])
    return _sha256(name, size, changed) if size > _QUICK_BYTES else _sha256.__wrapped__(name)


@lru_cache(maxsize=256)
def _sha256(name: str, *_stamp: int) -> str:
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def protect_inputs(output: Path, inputs: Iterable[Path | None]) -> None:
    """An input may be a folder."""
    if output.exists() and any(output.resolve().is_relative_to(source.resolve()) for source in inputs if source):
        raise InputError(f"{output}: the output would overwrite an input")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name that becomes `path` only if the block completes. A file that it replaces keeps its mode."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    is_replacement = path.is_file()
    try:
        if is_replacement:
            temporary.touch(0o600)
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        if is_replacement:
            with suppress(OSError):  # another job removed it, or the file system has no modes
                shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        if error.errno in _NO_ROOM and error.filename in (None, str(temporary)):
            error.filename = str(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")
