"""A corpus file as a stream of decompressed UTF-8 blocks."""

import codecs
import io
import logging
from collections.abc import Iterator
from pathlib import Path

import indexed_bzip2

from mentionvec.core.errors import InputError
from mentionvec.io.files import compression, open_binary
from mentionvec.io.text import checked, encoding_of, log_encoding

BLOCK_BYTES = 1 << 20
log = logging.getLogger(__name__)


def read_blocks(path: Path, threads: int) -> Iterator[bytes]:
    """Yield all that is readable, then raise one of `files.READ_ERRORS` if the file is damaged."""
    blocks = _bzip2_blocks(path, threads) if compression(path) == "bz2" else _serial_blocks(path)
    encoding = encoding_of(path)
    log_encoding(path, encoding)
    try:
        yield from (checked(text, encoding).encode() for text in codecs.iterdecode(blocks, encoding, "surrogateescape"))
    except (InputError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from error


def _serial_blocks(path: Path, skip: int = 0) -> Iterator[bytes]:
    with open_binary(path) as file:
        file.seek(skip, io.SEEK_SET)
        # Unlike `read`, `read1` hands over the bytes that precede a fault.
        while block := file.read1(BLOCK_BYTES):
            yield block


def _bzip2_blocks(path: Path, threads: int) -> Iterator[bytes]:
    """Decompress on several threads, even within a single bzip2 stream."""
    delivered = 0
    try:
        with indexed_bzip2.open(str(path), parallelization=threads) as file:
            while block := file.read(BLOCK_BYTES):
                delivered += len(block)
                yield block
    except (RuntimeError, ValueError):
        # The parallel reader neither says what is wrong nor gives up its last good bytes.
        log.warning("%s seems damaged; reading it again, on one core, to find where", path)
        yield from _serial_blocks(path, skip=delivered)
