"""Users' text files, in any encoding."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, cast

from mentionvec.core.errors import InputError
from mentionvec.io.files import READ_ERRORS, open_binary, read_head

log = logging.getLogger(__name__)
MAX_LINE = 32_000_000  # characters; for a corpus, the bytes of a page
_SAMPLE_BYTES = 1 << 18
_SURROGATE = re.compile("[\ud800-\udfff]")


def encoding_of(path: Path) -> str:
    """Detected from the file's start, which may declare it, and its first block that is more than ASCII."""
    import chardet

    start = sample = b""
    with open_binary(path) as file, suppress(*READ_ERRORS):  # whoever reads the file will report its damage
        while block := file.read1(_SAMPLE_BYTES):
            sample = start + block
            if not block.isascii() or 0 in block:
                break
            start = start or block
    found = chardet.detect(sample, max_bytes=len(sample) + 1, compat_names=False)["encoding"]
    return "utf-8" if found in ("ascii", None) else str(found)


def read_opening(path: Path, size: int = 4096) -> str:
    """The start of a file's text, from which its format is detected."""
    return read_head(path, size).decode(encoding_of(path), errors="ignore").lstrip()


def checked(text: str, encoding: str) -> str:
    """Text that was decoded with `surrogateescape`, unless some of its bytes were no text."""
    if "\0" in text:
        raise InputError("not a text file")
    if not text.isascii() and _SURROGATE.search(text):
        raise InputError(f"not {encoding.upper()} like the text before it; save the whole file as UTF-8")
    return text


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """A file's numbered lines, without their endings."""
    encoding = encoding_of(path)
    log_encoding(path, encoding)
    number = 0
    try:
        with io.TextIOWrapper(cast(IO[bytes], open_binary(path)), encoding, errors="surrogateescape") as lines:
            for number, line in enumerate(iter(partial(lines.readline, MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InputError(f"longer than {MAX_LINE:,} characters")
                yield number, checked(line, encoding).rstrip("\n").removeprefix("\ufeff")  # joined files have marks
    except InputError as error:
        raise InputError(f"{path}, line {number}: {error}") from None
    except (*READ_ERRORS, UnicodeError) as error:
        raise InputError(f"{path}: the file is damaged or cut short after line {number} ({error})") from error


@lru_cache  # a file may be read several times
def log_encoding(path: Path, encoding: str) -> None:
    if not encoding.startswith("utf") and path.suffix != ".part":  # which is our own output, read back
        log.warning("%s: read as %s; if any letter comes out wrong, save the file as UTF-8", path, encoding)


def replace_surrogates(text: str) -> str:
    """JSON can name half of a character, as where a text was cut within an emoji. UTF-8 can't."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
