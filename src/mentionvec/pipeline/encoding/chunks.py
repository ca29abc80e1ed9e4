"""One file of the cache: keys, their vectors, and a checksum for each vector, so that a few can be read alone."""

import uuid
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.pipeline.encoding.origins import Origin

KEY_BYTES = 16
Keys = NDArray[np.bytes_]
_KIND = "cache-chunk"
_SPARSE = 8  # where fewer than one row in so many is wanted, they are read one by one


class Hits(NamedTuple):
    keys: Keys
    vectors: NDArray[np.float32]
    origins: list[Origin]


def write_chunk(
    folder: Path, identity: Mapping[str, Any], keys: Keys, encoding: str, vectors: NDArray[np.float32], origin: Origin
) -> Path:
    path = folder / f"{uuid.uuid4().hex}.h5"
    stored = _narrowed(vectors, identity["precision"])
    with store.write(path, _KIND, settings=identity) as writer:
        writer.add_encoders([origin])
        writer.put("keys", keys.view(np.uint8).reshape(-1, KEY_BYTES))
        writer.put(encoding, stored)
        writer.put("checksums", _checksums(stored))
    return path


def read_chunk(path: Path, encoding: str, is_wanted: Callable[[Keys], NDArray[np.bool_]]) -> Hits | None:
    """The wanted vectors, if it has any."""
    with store.skim(path, _KIND) as reader:
        if encoding not in reader:
            return None
        held = reader.array("keys").tobytes()
        keys = np.frombuffer(held, f"S{KEY_BYTES}", len(held) // KEY_BYTES)
        rows = np.flatnonzero(is_wanted(keys))
        if not len(rows):
            return None
        if "checksums" not in reader:  # version 1 has only the whole file's
            store.verify(path)
        stored = reader.on_disk(encoding)[rows] if _SPARSE * len(rows) < len(keys) else reader.array(encoding)[rows]
        if "checksums" in reader and (_checksums(stored) != reader.array("checksums")[rows]).any():
            raise store.Damaged(f"{path}: a vector is damaged")
        vectors = _widened(stored)
        if not np.isfinite(vectors).all():
            raise InputError(f"{path}: holds a value that is not a finite number; delete it and run again")
        return Hits(keys[rows], vectors, reader.provenance.get("encoders", []))


def dimension_in(path: Path, encoding: str) -> int | None:
    with store.skim(path, _KIND) as reader:
        if encoding not in reader:
            return None
        store.verify(path)
        return int(reader.on_disk(encoding).shape[1])


def _checksums(rows: NDArray[Any]) -> NDArray[np.uint32]:
    return np.fromiter(map(zlib.crc32, rows), np.uint32, len(rows))


def _narrowed(vectors: NDArray[np.float32], precision: str) -> NDArray[Any]:
    """In as many bits as they were computed in. numpy has no bf16, which is the upper half of a float32."""
    if precision == "bf16":
        halves = vectors.view("<u2")
        return np.asarray(halves[:, 1::2] + (halves[:, ::2] >> 15))
    return vectors.astype(np.float16) if precision == "fp16" else vectors


def _widened(stored: NDArray[Any]) -> NDArray[np.float32]:
    if stored.dtype == np.uint16:
        return (stored.astype(np.uint32) << 16).view(np.float32)
    return stored.astype(np.float32, copy=False)
