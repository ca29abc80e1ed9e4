"""The only module that opens HDF5.

A file holds flat arrays and text columns. Its attributes give its kind, its format version, its provenance and the
kind's own metadata. It appears under its name only when it is complete, and is never changed afterwards, so no file
locks are needed (they fail on NFS and Lustre). A checksum shows any later damage.
"""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.version import __version__
from mentionvec.io import checksums
from mentionvec.io.files import replacing
from mentionvec.io.paths import recorded_path, without_absolute_paths
from mentionvec.io.stored_formats import FORMAT_VERSIONS

_CHUNK_BYTES = 1 << 16
_REMEDY = "restore it, or delete it and run again"


class Damaged(InputError):
    pass


class _Disk(io.FileIO):
    """A file that holds back a failed write until `check`, because HDF5 would crash on closing the file."""

    error: OSError | None = None

    def write(self, data: Any) -> int:
        rest = memoryview(data).cast("B")
        try:
            while rest and not self.error:
                rest = rest[super().write(rest) :]
        except OSError as error:
            self.error = error
        return len(data)

    def truncate(self, size: int | None = None) -> int:
        try:
            return super().truncate(size)
        except OSError as error:
            self.error = self.error or error
            return 0

    def check(self) -> None:
        if self.error:
            raise self.error


class Writer:
    def __init__(self, file: h5py.File, disk: _Disk) -> None:
        self._file = file
        self._disk = disk

    def set_metadata(self, **metadata: Any) -> None:
        """Small JSON values that describe the content."""
        self._file.attrs["facts"] = json.dumps(json.loads(self._file.attrs["facts"]) | metadata, sort_keys=True)

    def add_encoders(self, encoders: Sequence[Mapping[str, str]]) -> None:
        """Record which models computed the content, in what precision and where."""
        provenance = json.loads(self._file.attrs["provenance"])
        provenance["encoders"] = distinct_encoders([*provenance["encoders"], *encoders])
        self._file.attrs["provenance"] = json.dumps(provenance, sort_keys=True)

    def put(self, name: str, values: ArrayLike) -> None:
        self._file.create_dataset(name, data=values)
        self._disk.check()

    def allocate(self, name: str, shape: tuple[int, ...]) -> h5py.Dataset:
        """A float32 array on disk, for the caller to fill in any order."""
        return self._file.create_dataset(name, shape, np.float32)

    def append(self, name: str, values: NDArray[Any]) -> None:
        if name not in self._file:
            chunk = _CHUNK_BYTES // values.itemsize
            self._file.create_dataset(name, (0,), values.dtype, maxshape=(None,), chunks=(chunk,))
        column = self._file[name]
        size = len(column)
        column.resize((size + len(values),))
        column[size:] = values
        self._disk.check()

    def append_texts(self, name: str, texts: Sequence[str]) -> None:
        """Texts are stored as their UTF-8 bytes, back to back, and the offset at which each ends."""
        encoded = [text.encode() for text in texts]
        stored = len(self._file[f"{name}/utf8"]) if name in self._file else 0
        self.append(f"{name}/utf8", np.frombuffer(b"".join(encoded), np.uint8))
        self.append(f"{name}/ends", stored + np.cumsum(list(map(len, encoded)), dtype=np.int64))


class Reader:
    def __init__(self, file: h5py.File) -> None:
        self._file = file
        self.path = Path(file.filename)
        self.metadata: dict[str, Any] = json.loads(file.attrs["facts"])
        self.provenance: dict[str, Any] = json.loads(file.attrs["provenance"])

    def __contains__(self, name: str) -> bool:
        return name in self._file

    def array(self, name: str) -> NDArray[Any]:
        return np.asarray(self._file[name][()])

    def arrays(self, group: str = "/") -> dict[str, NDArray[Any]]:
        """All the arrays within a group, by their paths there."""
        names: list[str] = []
        self._file[group].visit(names.append)
        items = {name: self._file[group][name] for name in names}
        return {name: item[()] for name, item in items.items() if isinstance(item, h5py.Dataset)}

    def on_disk(self, name: str) -> h5py.Dataset:
        """An array that is read only where it is sliced."""
        return self._file[name]

    def count_texts(self, name: str) -> int:
        return len(self._file[f"{name}/ends"])

    def texts(self, name: str, start: int = 0, stop: int | None = None) -> list[str]:
        column = self._file[f"{name}/ends"]
        ends = column[start:stop]
        if not len(ends):
            return []
        first = int(column[start - 1]) if start else 0
        data = self._file[f"{name}/utf8"][first : ends[-1]].tobytes()
        return [data[begin:end].decode() for begin, end in pairwise([0, *(ends - first).tolist()])]

    def text_blocks(self, name: str, size: int = 20_000) -> Iterator[list[str]]:
        for start in range(0, self.count_texts(name), size):
            yield self.texts(name, start, start + size)


@contextmanager
def write(path: Path, kind: str, *, inputs: Sequence[Path] = (), settings: Mapping[str, Any] = {}) -> Iterator[Writer]:
    """Create `path` atomically, recording the inputs and settings that it was made from, and the inputs' encoders."""
    provenance = {
        "mentionvec": __version__,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "inputs": [{"path": recorded_path(source, path.parent), "bytes": source.stat().st_size} for source in inputs],
        "settings": without_absolute_paths(dict(settings), path.parent),
        "encoders": encoders_behind(*inputs),
    }
    with replacing(path) as temporary:
        with _Disk(temporary, "w+") as disk:
            try:
                with h5py.File(disk, "w") as file:
                    file.attrs["kind"] = kind
                    file.attrs["format_version"] = FORMAT_VERSIONS[kind]
                    file.attrs["provenance"] = json.dumps(provenance, sort_keys=True)
                    file.attrs["facts"] = "{}"
                    yield Writer(file, disk)
            finally:
                disk.check()
        checksums.add_checksum(temporary)


@contextmanager
def read(path: Path, kind: str) -> Iterator[Reader]:
    with _open(path) as file:
        with _decoding(path):
            reader = _reader_of(path, file, kind)
        yield reader


@contextmanager
def skim(path: Path, kind: str) -> Iterator[Reader]:
    """As `read`, without verifying the checksum, which reads the whole file. Any error inside counts as damage."""
    try:
        with _decoding(path), h5py.File(path, "r", locking=False) as file:
            yield _reader_of(path, file, kind)
    except InputError:
        verify(path)  # another kind or version may be damage too
        raise


def verify(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if not checksums.is_intact(path):
        raise Damaged(f"{path}: the file is damaged or cut short; {_REMEDY}")


def encoders_behind(*paths: Path) -> list[dict[str, str]]:
    """The encoders that these files record, each once. A file of another program has none."""
    encoders = []
    for path in (path for path in paths if path.suffix == ".h5" and is_hdf5(path)):
        with _decoding(path), h5py.File(path, "r", locking=False) as file:
            encoders += json.loads(file.attrs.get("provenance", "{}")).get("encoders", ())
    return distinct_encoders(encoders)


def distinct_encoders(encoders: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    return [dict(items) for items in dict.fromkeys(tuple(sorted(encoder.items())) for encoder in encoders)]


def kind_of(path: Path) -> str:
    with _open(path) as file, _decoding(path):
        return str(file.attrs["kind"])


def _open(path: Path) -> h5py.File:
    verify(path)
    with _decoding(path):
        return h5py.File(path, "r", locking=False)


def _reader_of(path: Path, file: h5py.File, kind: str) -> Reader:
    found = file.attrs.get("kind")
    if found != kind:
        raise InputError(f"{path}: expected mentionvec's {kind} format, found {found or 'other HDF5 data'}")
    _check_version(path, file, kind)
    return Reader(file)


@contextmanager
def _decoding(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, KeyError, RuntimeError, TypeError, ValueError, MemoryError) as error:
        if isinstance(error, InputError) or getattr(error, "errno", None):  # such as a refused permission
            raise
        raise Damaged(f"{path}: not an HDF5 file, or a damaged one ({error}); {_REMEDY}") from error


def _check_version(path: Path, file: h5py.File, kind: str) -> None:
    version = file.attrs.get("format_version")
    if version not in range(1, FORMAT_VERSIONS[kind] + 1):
        raise InputError(
            f"{path}: has version {version} of the {kind} format, but mentionvec {__version__} reads up to "
            f"{FORMAT_VERSIONS[kind]}; upgrade mentionvec"
        )


def is_hdf5(path: Path) -> bool:
    return bool(h5py.is_hdf5(path))
