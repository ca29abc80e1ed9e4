"""Writing word vectors. word2vec's formats end a key at a space, so theirs have `_` instead."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io.files import replacing
from mentionvec.vectors.variants import Origin, WordVectors

Matrix = NDArray[np.float32]
_HDF5 = (".h5", ".hdf5")
WITH_RECIPE = (*_HDF5, ".npz")  # the formats that can carry the fitted recipe


def _key(word: str) -> bytes:
    return "_".join(word.split()).encode()


def _text(file: BinaryIO, words: Sequence[str], matrix: Matrix) -> None:
    file.write(b"%d %d\n" % matrix.shape)
    numbers = b" %.9g" * matrix.shape[1] + b"\n"  # nine digits give a float32 back exactly
    file.writelines(_key(word) + numbers % tuple(row.tolist()) for word, row in zip(words, matrix, strict=True))


def _binary(file: BinaryIO, words: Sequence[str], matrix: Matrix) -> None:
    file.write(b"%d %d\n" % matrix.shape)
    file.writelines(b"%b %b\n" % (_key(w), row.astype("<f4").tobytes()) for w, row in zip(words, matrix, strict=True))


_WRITERS: dict[str, Callable[[BinaryIO, Sequence[str], Matrix], None]] = {
    ".txt": _text,
    ".vec": _text,
    ".bin": _binary,
}


def check_output(path: Path) -> None:
    if path.suffix.lower() not in (*_WRITERS, *WITH_RECIPE):
        raise InputError(
            f"{path}: the name must end in one of {', '.join((*_WRITERS, *WITH_RECIPE))}, which sets the format"
        )
    if path.is_dir():
        raise InputError(f"{path}: is a folder")


def write_vectors(path: Path, words: Sequence[str], matrix: Matrix, origin: Origin | None = None) -> None:
    check_output(path)
    if path.suffix.lower() in _HDF5:
        WordVectors.plain(list(words), matrix).save(path.resolve(), [], {}, origin)
        return
    with replacing(path.resolve()) as temporary, temporary.open("wb") as file:
        if path.suffix.lower() == ".npz":
            arrays: dict[str, Any] = {f"recipe/{name}": a for name, a in origin.arrays.items()} if origin else {}
            arrays |= {"recipe": json.dumps(origin.facts)} if origin else {}
            np.savez(file, words=np.array(words, np.str_), vectors=matrix, **arrays)
        else:
            _WRITERS[path.suffix.lower()](file, words, matrix)
