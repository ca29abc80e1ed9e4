"""Users' text files, in UTF-8, UTF-16 or Windows-1252."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, cast

from mentionvec.core.errors import InputError
from mentionvec.io.files import READ_ERRORS, open_binary, read_head

MAX_LINE = 32_000_000  # characters; for a corpus, the bytes of a page
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SAMPLE_BYTES = 1 << 18
# What another alphabet, or a stretch of UTF-8, looks like when it is read as Windows-1252.
_GARBLED = re.compile("[^\0-\x7f]{5}|[ÂÃ][\xa0-\xbf]|â€|[\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def encoding_of(path: Path) -> str:
    """Judged by the file's first block that is more than ASCII, since ASCII fits several encodings."""
    import chardet

    sample = b""
    with open_binary(path) as file, suppress(*READ_ERRORS):  # whoever reads the file will report its damage
        while block := file.read1(_SAMPLE_BYTES):
            sample = sample[-100:] + block
            if not sample.isascii() or 0 in block:
                break
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS, compat_names=False)
    return "utf-8" if found["encoding"] in ("ascii", None) else str(found["encoding"])


def read_opening(path: Path) -> str:
    """The start of a file's text, by which its format is told."""
    return read_head(path).decode(encoding_of(path), errors="ignore").lstrip()


def checked(text: str, encoding: str) -> str:
    """The text itself, unless it shows that the file is in none of the supported encodings."""
    if "\0" in text:
        raise InputError("not a text file in UTF-8, UTF-16 or Windows-1252")
    if not text.isascii() and (_GARBLED if encoding == "cp1252" else _SURROGATE).search(text):
        raise InputError("not UTF-8 or Windows-1252 throughout, or the two are mixed; save the file as UTF-8")
    return text


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """A file's numbered lines, without their endings."""
    encoding = encoding_of(path)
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


def replace_surrogates(text: str) -> str:
    """JSON can name half of a character, as where a text was cut within an emoji. UTF-8 can't."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
