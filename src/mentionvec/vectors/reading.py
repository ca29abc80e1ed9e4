"""Users' word vectors: word2vec text or binary, GloVe text, npz, or the workflow's own HDF5."""

import json
import re
import unicodedata
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.files import READ_ERRORS, open_binary, read_head
from mentionvec.io.spreadsheets import is_spreadsheet, read_sheet
from mentionvec.io.text import read_lines
from mentionvec.vectors.variants import Origin, WordVectors, require_finite

_HEADER = re.compile(r"\s*(\d+)[ \t]+(\d+)\s*")
_BINARY = re.compile(rb"\d+ \d+\n[^ ]+ [^\x00-\x08\x0e-\x1f]*[\x00-\x08\x0e-\x1f]")
_FIELD = re.compile(r"[^ \t]+")  # other white space may be part of a word


def read_vectors(path: Path) -> WordVectors:
    head = read_head(path)
    if store.is_hdf5(path):
        return WordVectors.load(path)
    words, vectors = (_read_npz if _is_npz(head) else _read_binary if _BINARY.match(head) else _read_text)(path)
    if not words:
        raise InputError(f"{path}: the file holds no vectors")
    require_finite(path, words, vectors)
    return WordVectors.plain([unicodedata.normalize("NFC", word) for word in words], vectors)


def read_origin(path: Path) -> Origin | None:
    """The fitted recipe in an `.h5` or `.npz` file of vectors, if it has one."""
    if store.is_hdf5(path) and store.kind_of(path) == "word-vectors":
        with store.read(path, "word-vectors") as reader:
            return Origin(reader.facts["recipe"], reader.arrays("recipe")) if "recipe" in reader.facts else None
    if not _is_npz(read_head(path)):
        return None
    try:
        with np.load(path) as file:
            arrays = {name.removeprefix("recipe/"): file[name] for name in file if name.startswith("recipe/")}
            return Origin(json.loads(str(file["recipe"])), arrays) if "recipe" in file else None
    except (ValueError, BadZipFile, *READ_ERRORS) as error:
        raise InputError(f"{path}: the file is damaged or cut short ({error})") from error


def _is_npz(head: bytes) -> bool:
    return head.startswith(b"PK") and b".npy" in head


def _read_npz(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    try:
        with np.load(path) as arrays:
            words, vectors = arrays["words"].astype(np.str_), arrays["vectors"].astype(np.float32)
        if vectors.ndim != 2 or words.shape != vectors.shape[:1]:
            raise ValueError(f"their shapes are {words.shape} and {vectors.shape}")
    except (KeyError, ValueError, BadZipFile, *READ_ERRORS) as error:
        raise InputError(f"{path}: expected the arrays `words` and `vectors`, with a row a word ({error})") from error
    return words.tolist(), vectors


def _read_text(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    words: list[str] = []
    rows: list[NDArray[np.float32]] = []
    announced = dimension = None
    lines = ((n, " ".join(cells)) for n, cells in read_sheet(path)) if is_spreadsheet(path) else read_lines(path)
    for number, line in lines:
        fields = _FIELD.findall(line)
        if not fields:
            continue
        if dimension is None:
            if header := _HEADER.fullmatch(line):
                announced, dimension = int(header[1]), int(header[2])
                continue
            dimension = next(count for count, f in enumerate([*fields[:0:-1], ""]) if not _is_number(f))
        name, values = fields[: len(fields) - dimension], fields[len(fields) - dimension :]
        try:
            # A word may hold spaces, but a number at its end is more likely a value too many.
            if not 0 < dimension < len(fields) or (len(name) > 1 and _is_number(name[-1])):
                raise ValueError
            rows.append(np.array(values, np.float32))
        except ValueError:
            raise InputError(
                f"{path}, line {number}: expected a word and {dimension or 'its'} numbers, separated by spaces, "
                f"but found {line[:60]!r}"
            ) from None
        words.append(" ".join(name))
    if announced not in (None, len(words)):
        raise InputError(f"{path}: the first line announces {announced} vectors, but the file has {len(words)}")
    return words, np.array(rows, np.float32)


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _read_binary(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    try:
        with open_binary(path) as file:
            count, dimension = map(int, file.readline().split())
            data = file.read()
    except READ_ERRORS as error:
        raise InputError(f"{path}: the file is damaged or cut short ({error})") from error
    words: list[str] = []
    rows, position = [], 0
    for _ in range(count):
        end = data.find(b" ", position)
        if end < 0 or end + 1 + 4 * dimension > len(data):
            raise InputError(f"{path}: the file is cut short after {len(words)} of its {count} vectors")
        words.append(data[position:end].lstrip(b"\n").decode(errors="replace"))
        rows.append(np.frombuffer(data, "<f4", dimension, end + 1))
        position = end + 1 + 4 * dimension
    return words, np.array(rows, np.float32)
