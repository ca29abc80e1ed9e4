"""word2vec's text and binary formats, and GloVe's text, which has no header. A key ends at a space, so we write `_`."""

import io
import logging
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import median_low, multimode
from typing import IO, BinaryIO, cast

import numpy as np

from mentionvec.core.errors import InputError, some_of
from mentionvec.io.files import READ_ERRORS, open_binary
from mentionvec.io.text import MAX_LINE, encoding_of
from mentionvec.io.vectors.non_vectors import require_words_and_vectors
from mentionvec.io.vectors.word_vectors import WordVectors

log = logging.getLogger(__name__)
_HEADER = re.compile(r"\s*(\d+)[ \t]+(\d+)\s*")
_FIELD = re.compile(r"[^ \t]+")  # other white space may be part of a word
_SAMPLE_ROWS = 100
# The C tool cuts a long word after so many bytes, even within a character.
_CUT_UTF8 = re.compile(rb"[\xc2-\xdf]$(?<=[a-z\x80-\xbf].)|[\xc2-\xf4][\x80-\xbf]")


def is_binary(path: Path) -> bool:
    """Whether a header is followed by a word and something other than numbers in text."""
    try:
        with open_binary(path) as file:
            header = re.fullmatch(rb"\d+ (\d+)\n", file.readline(50))
            first = file.read(1 << 16)
    except READ_ERRORS as error:
        raise InputError(f"{path}: the file is damaged or cut short ({error})") from error
    row = first.lstrip(b"\r\n").partition(b"\n")[0].split()
    if not header or not row:
        return False
    values = row[-int(header[1]) : -1 if b"\n" not in first else None]
    is_text = len(row) > min(int(header[1]), 100) - 1 and all(
        _is_number(value.decode("latin-1")) for value in values[-100:]
    )
    return not is_text and bool(re.search(rb"[\x00-\x08\x0e-\x1f\x80-\xff]", first.partition(b" ")[2]))


def read_binary(path: Path) -> WordVectors:
    try:
        with open_binary(path) as file:
            count, dimension = map(int, file.readline().split())
            data = file.read()
    except READ_ERRORS as error:
        raise InputError(f"{path}: the file is damaged or cut short ({error})") from error
    words: list[str] = []
    values = bytearray()
    view = memoryview(data)
    position = 0
    for _ in range(count):
        end = data.find(b" ", position)
        if end < 0 or end + 1 + 4 * dimension > len(data):
            raise InputError(f"{path}: the file is cut short after {len(words)} of its {count} vectors")
        words.append(data[position:end].lstrip(b"\n").decode(errors="replace"))
        position = end + 1 + 4 * dimension
        values += view[end + 1 : position]
    return WordVectors.plain(words, np.frombuffer(values, "<f4").reshape(count, dimension))


def read_text(path: Path) -> WordVectors:
    """A row's word is all that precedes its last numbers. Their count is the header's, or else the usual one."""
    encoding = encoding_of(path)
    rows = ((number, line, _FIELD.findall(line)) for number, line in _lines(path, encoding) if line.strip(" \t"))
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        raise InputError(f"{path}: the file holds no vectors")
    header = _HEADER.fullmatch(sample[0][1])
    if header:
        del sample[0]
    dimension = int(header[2]) if header else min(multimode(_count_numbers(fields) for _, _, fields in sample))
    words: list[str] = []
    values = bytearray()
    blank = 0
    numbered: list[str] = []
    for number, line, fields in chain(sample, rows):
        name = fields[: len(fields) - dimension]
        try:
            if not dimension or not (len(fields) > dimension or (len(fields) == dimension and line[0] in " \t")):
                raise ValueError
            row = np.array(fields[len(name) :], np.float32)
            if len(name) > 1 and _is_like_a_value(name[-1], fields[len(name) :]):
                raise ValueError
        except ValueError:
            raise InputError(
                f"{path}, line {number}: expected a word and {dimension or 'its'} numbers, separated by spaces, "
                f"but found {_decoded(line[:60], encoding)!r}"
            ) from None
        word = _decoded(" ".join(name), encoding)
        if not word.strip(" \r"):
            blank += 1
            continue
        if len(name) > 1 and _is_number(name[-1]):
            numbered.append(word)
        words.append(word)
        values += row.data
    if header and int(header[1]) != len(words) + blank:
        raise InputError(f"{path}: the first line announces {header[1]} vectors, but the file has {len(words) + blank}")
    if blank:
        log.warning("%s: skipped %d rows whose word is empty or blank", path, blank)
    if numbered:
        log.warning(
            "%s: %d words end in a number, or else have a value too many: %s", path, len(numbered), some_of(numbered)
        )
    stored = WordVectors.plain(words, np.frombuffer(values, np.float32).reshape(len(words), dimension))
    if not header:
        require_words_and_vectors(path, stored)
    return stored


def write_text(file: BinaryIO, stored: WordVectors) -> None:
    matrix = stored.variants[0].vectors
    file.write(b"%d %d\n" % matrix.shape)
    numbers = b" %.9g" * matrix.shape[1] + b"\n"  # nine digits give a float32 back exactly
    file.writelines(_key(word) + numbers % tuple(row.tolist()) for word, row in zip(stored.words, matrix, strict=True))


def write_binary(file: BinaryIO, stored: WordVectors) -> None:
    matrix = stored.variants[0].vectors
    file.write(b"%d %d\n" % matrix.shape)
    rows = zip(stored.words, matrix, strict=True)
    file.writelines(b"%b %b\n" % (_key(word), row.astype("<f4").tobytes()) for word, row in rows)


def _key(word: str) -> bytes:
    return "_".join(word.split()).encode()


def _lines(path: Path, detected: str) -> Iterator[tuple[int, str]]:
    """Unlike in other text, a word may hold any byte but a line feed, and so is decoded on its own."""
    encoding = detected if detected.startswith(("utf-16", "utf-32")) else "utf-8-sig"
    try:
        with open_binary(path) as file:
            newline = "\n" if b"\n" in file.read(1 << 20) else "\r"
        with io.TextIOWrapper(cast(IO[bytes], open_binary(path)), encoding, "surrogateescape", newline) as lines:
            yield from enumerate((line.rstrip("\r\n") for line in iter(lambda: lines.readline(MAX_LINE), "")), 1)
    except (*READ_ERRORS, UnicodeError) as error:
        raise InputError(f"{path}: the file is damaged or cut short ({error})") from error


def _decoded(word: str, encoding: str) -> str:
    data = word.encode(errors="surrogateescape")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        is_cut = error.end == len(data) and _CUT_UTF8.search(data)
        return data.decode("utf-8" if is_cut else encoding, "replace")


def _count_numbers(fields: list[str]) -> int:
    """How many numbers end a row, after its first field."""
    return next(count for count, field in enumerate([*fields[:0:-1], ""]) if not _is_number(field))


def _is_like_a_value(text: str, values: list[str]) -> bool:
    """The end of "route 66" or "web 2.0" has fewer decimals than the values; a value too many has not."""
    return _is_number(text) and len(text.partition(".")[2]) >= median_low(len(v.partition(".")[2]) for v in values)


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True
