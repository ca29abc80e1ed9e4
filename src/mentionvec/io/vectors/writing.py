"""Writing word vectors, in the format that the file's ending names."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.io.files import replacing
from mentionvec.io.tsv import write_table
from mentionvec.io.vectors import tabular, word2vec
from mentionvec.io.vectors.word_vectors import WordVectors

_HDF5 = (".h5", ".hdf5")


def _npz(file: BinaryIO, stored: WordVectors) -> None:
    def as_array(content: Any) -> Any:
        return np.frombuffer(json.dumps(content).encode(), np.uint8)

    arrays = {"columns.json": as_array(stored.columns)} if stored.columns else {}
    if stored.listing:
        arrays["listing.json"] = as_array(stored.listing)
    origin = stored.origin
    if origin:
        arrays |= {"recipe.json": as_array(origin.metadata)} | {
            f"recipe/{name}": a for name, a in origin.arrays.items()
        }
    np.savez(file, words=np.array(stored.words, np.str_), vectors=stored.variants[0].vectors, **arrays)


def _table(suffix: str, file: BinaryIO, stored: WordVectors) -> None:
    frame = tabular.to_frame(tabular.with_all_rows(stored))
    write_table(frame if suffix == ".parquet" else frame.reset_index(), file, Path(f"vectors{suffix}"))


_WRITERS: dict[str, Callable[[BinaryIO, WordVectors], None]] = {
    ".txt": word2vec.write_text,
    ".vec": word2vec.write_text,
    ".bin": word2vec.write_binary,
    ".npz": _npz,
    **{suffix: partial(_table, suffix) for suffix in (".csv", ".tsv", ".parquet", ".xlsx")},
}


def check_output(path: Path) -> None:
    if path.suffix.lower() not in (*_WRITERS, *_HDF5):
        raise InputError(f"{path}: the name must end in one of {', '.join((*_WRITERS, *_HDF5))}, which sets the format")
    if path.is_dir():
        raise InputError(f"{path}: is a folder")


def write_vectors(path: Path, stored: WordVectors) -> None:
    check_output(path)
    if path.suffix.lower() in _HDF5:
        stored.save(path.resolve(), [], {})
        return
    if stored.origin:
        stored = replace(stored, origin=stored.origin.stored_in(path.resolve().parent))
    with replacing(path.resolve()) as temporary, temporary.open("wb") as file:
        _WRITERS[path.suffix.lower()](file, stored)
