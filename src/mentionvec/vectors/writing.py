"""Writing word vectors. word2vec's formats end a key at a space, so theirs have `_` instead."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io.files import replacing
from mentionvec.vectors.variants import WordVectors

Matrix = NDArray[np.float32]
_HDF5 = (".h5", ".hdf5")


def _key(word: str) -> bytes:
    return "_".join(word.split()).encode()


def _text(file: BinaryIO, words: Sequence[str], matrix: Matrix) -> None:
    file.write(b"%d %d\n" % matrix.shape)
    numbers = b" %.9g" * matrix.shape[1] + b"\n"  # nine digits give a float32 back exactly
    file.writelines(_key(word) + numbers % tuple(row.tolist()) for word, row in zip(words, matrix, strict=True))


def _binary(file: BinaryIO, words: Sequence[str], matrix: Matrix) -> None:
    file.write(b"%d %d\n" % matrix.shape)
    file.writelines(b"%b %b\n" % (_key(w), row.astype("<f4").tobytes()) for w, row in zip(words, matrix, strict=True))


def _npz(file: BinaryIO, words: Sequence[str], matrix: Matrix) -> None:
    np.savez(file, words=np.array(words, np.str_), vectors=matrix)


_WRITERS: dict[str, Callable[[BinaryIO, Sequence[str], Matrix], None]] = {
    ".txt": _text,
    ".vec": _text,
    ".bin": _binary,
    ".npz": _npz,
}


def check_output(path: Path) -> None:
    if path.suffix.lower() not in (*_WRITERS, *_HDF5):
        raise InputError(f"{path}: the name must end in one of {', '.join((*_WRITERS, *_HDF5))}, which sets the format")
    if path.is_dir():
        raise InputError(f"{path}: is a folder")


def write_vectors(path: Path, words: Sequence[str], matrix: Matrix) -> None:
    check_output(path)
    if path.suffix.lower() in _HDF5:
        WordVectors.plain(list(words), matrix).save(path.resolve(), [], {})
        return
    with replacing(path.resolve()) as temporary, temporary.open("wb") as file:
        _WRITERS[path.suffix.lower()](file, words, matrix)
