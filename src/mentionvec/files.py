"""Reading users' files as they come, and writing ours whole or not at all."""

import bz2
import errno
import gzip
import hashlib
import io
import lzma
import os
import unicodedata
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

from mentionvec.decoding import Legacy, text_encoding
from mentionvec.errors import InputError
from mentionvec.spreadsheets import XLS, XLSX, read_sheet

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError)
MAX_LINE = 32_000_000  # characters; for a corpus, the bytes of a page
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


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Numbered lines without their endings, of UTF-8, UTF-16 or Windows-1252 text, or of a spreadsheet."""
    head, legacy, number = read_head(path), Legacy(), 0
    try:
        with cast(IO[bytes], open_binary(path)) as data:
            if head.startswith((XLSX, XLS)):
                yield from read_sheet(path, data, is_xlsx=head.startswith(XLSX))
                return
            lines = io.TextIOWrapper(data, text_encoding(head), errors="surrogateescape")
            for number, line in enumerate(iter(partial(lines.readline, MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InputError(f"{path}, line {number}: longer than {MAX_LINE:,} characters")
                try:
                    text = legacy.mend(line)
                except InputError as error:
                    raise InputError(f"{path}, line {number}: {error}") from None
                yield number, text.rstrip("\n").removeprefix("\ufeff")  # joined files have a mark each
    except (*READ_ERRORS, UnicodeError) as error:
        raise InputError(f"{path}: the file is damaged or cut short after line {number} ({error})") from error


def read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of a tab-separated file, without blank ones. There must be at least one."""
    empty = True
    for number, line in read_lines(path):
        if line.strip():
            empty = False
            yield number, [_unquote(cell) for cell in unicodedata.normalize("NFC", line).split("\t")]
    if empty:
        raise InputError(f"{path}: the file is empty")


def _unquote(cell: str) -> str:
    """Spreadsheets put quotes around a cell that holds commas or quotes, and double those within."""
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    return cell[1:-1].replace('""', '"').strip() if quoted else cell


def find_variant(path: Path) -> Path | None:
    """`path` itself, or else a compressed file of that name."""
    variants = (path.with_name(path.name + suffix) for suffix in COMPRESSED_SUFFIXES)
    return path if path.exists() else next((variant for variant in variants if variant.exists()), None)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name that becomes `path` only if the block completes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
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
