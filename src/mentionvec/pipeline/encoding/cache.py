"""The cache by which no mention is encoded twice.

A folder stands for all that changes a vector but the mention itself. It holds write-once chunks, so any number of jobs
can share it, and a killed job loses only the chunk that it had not yet written. A damaged chunk is set aside, and its
mentions are encoded again.
"""

import json
import logging
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import Mention
from mentionvec.io import store
from mentionvec.pipeline.encoding.batching import count_up
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.origins import Origin, unrecorded
from mentionvec.pipeline.encoding.settings import ENCODER_VERSION, EncoderSettings

log = logging.getLogger(__name__)
ByEncoding = dict[str, NDArray[np.float32]]
Keys = NDArray[np.bytes_]
_KEY_BYTES = 16


class VectorsGone(InputError):
    pass


@dataclass(frozen=True)
class VectorCache:
    folder: Path
    identity: dict[str, Any]

    @classmethod
    def for_model(
        cls, root: Path, checkpoint: Checkpoint, settings: EncoderSettings, pass_name: str, **further: Any
    ) -> Self:
        """That of the last layer. `further` is all else that changes these vectors."""
        identity = asdict(settings) | {"revision": checkpoint.revision, "encoder": ENCODER_VERSION, "pass": pass_name}
        identity["mask_repeats"] = settings.mask_repeats and pass_name == "masked"
        identity |= further
        digest = blake2b(json.dumps(identity, sort_keys=True).encode(), digest_size=8).hexdigest()
        return cls(root / checkpoint.folder_name(settings.precision, pass_name, digest), identity)

    def at_layer(self, layer: int | None) -> Self:
        """From the last layer's cache, that of an earlier hidden state."""
        if layer is None:
            return self
        return type(self)(self.folder.with_name(f"{self.folder.name}-layer{layer}"), self.identity | {"layer": layer})

    def keys(self, mentions: Iterable[Mention]) -> Keys:
        # The word matters only where its other occurrences are masked too.
        by_word = self.identity["mask_repeats"]
        texts = (f"{m.start} {m.end} {m.word if by_word else ''}\0{m.sentence}" for m in mentions)
        return np.fromiter((blake2b(text.encode(), digest_size=_KEY_BYTES).digest() for text in texts), "S16")

    def add(self, mentions: Sequence[Mention], vectors: ByEncoding, origin: Origin) -> None:
        path = self.folder / f"{uuid.uuid4().hex}.h5"
        with store.write(path, "cache-chunk", settings=self.identity) as writer:
            writer.add_encoders([origin])
            writer.put("keys", self.keys(mentions).view(np.uint8).reshape(-1, _KEY_BYTES))
            for encoding, values in vectors.items():
                writer.put(encoding, values)

    def dimension(self, encoding: str) -> int:
        for path in self.folder.glob("*.h5"):
            with _unless_damaged(path), store.read(path, "cache-chunk") as reader:
                return int(reader.on_disk(encoding).shape[1])
        raise VectorsGone(f"{self.folder}: the cached vectors are gone; encode them again")

    def copy(self, keys: Keys, encoding: str, destination: Any) -> list[Origin]:
        """Write each key's vector to its row of `destination`, an array in memory or on disk, and say whence."""
        origins: list[Origin] = []
        search = _Search(self.folder, keys)
        for reader, rows, chunk_rows in search.new_hits():
            vectors = reader.array(encoding)[chunk_rows]
            if not np.isfinite(vectors).all():
                raise InputError(f"{reader.path}: holds a value that is not a finite number; delete it and run again")
            destination[rows] = vectors
            origins += reader.provenance.get("encoders") or [unrecorded(self.folder, self.identity["precision"])]
        lacking = int(search.missing().sum())
        if lacking:
            raise VectorsGone(f"{self.folder}: {lacking} vectors are gone from the cache; encode them again")
        return store.distinct_encoders(origins)


class Chunk(NamedTuple):
    mentions: list[Mention]
    lacking: NDArray[np.bool_]  # by cache and mention


def missing_chunks(
    caches: Sequence[VectorCache], mentions: Sequence[Mention], size: int
) -> tuple[int, Iterator[Chunk]]:
    """How many distinct mentions any of one pass's caches lacks, and those mentions in chunks of whole sentences."""
    keys = caches[0].keys(mentions)
    searches = [_Search(cache.folder, keys) for cache in caches]

    def lacking() -> NDArray[np.bool_]:
        return np.array([search.missing() for search in searches])

    wanted = sorted(np.flatnonzero(lacking().any(0)).tolist(), key=lambda row: mentions[row].sentence)

    def chunks() -> Iterator[Chunk]:
        start = 0
        while start < len(wanted):
            stop = min(start + size, len(wanted))
            while stop < len(wanted) and mentions[wanted[stop]].sentence == mentions[wanted[stop - 1]].sentence:
                stop += 1
            rows = np.array(wanted[start:stop])
            still = lacking()[:, rows]  # another job may have encoded some meanwhile
            needed = still.any(0)
            if needed.any():
                yield Chunk([mentions[row] for row in rows[needed]], still[:, needed])
            start = stop

    return len(wanted), chunks()


class _Search:
    """Looks for keys chunk by chunk, so its memory depends on the keys and not on the size of the cache."""

    def __init__(self, folder: Path, keys: Keys) -> None:
        self._folder = folder
        self._seen: set[Path] = set()
        self._order = np.argsort(keys, kind="stable")
        self._keys, self._starts, self._counts = np.unique(keys[self._order], return_index=True, return_counts=True)
        self._found = np.zeros(len(self._keys), np.bool_)

    def new_hits(self) -> Iterator[tuple[store.Reader, NDArray[np.intp], NDArray[np.intp]]]:
        """For each unseen chunk: the rows that it newly supplies, ascending, and their places in the chunk."""
        for path in sorted(set(self._folder.glob("*.h5")) - self._seen):
            if self._found.all():
                return
            self._seen.add(path)
            with _unless_damaged(path):
                # Only a chunk that seems to be of use is worth reading whole, to check it.
                if not len(self._match(store.peek(path, "keys"))[0]):
                    continue
                with store.read(path, "cache-chunk") as reader:
                    hits, places = self._match(reader.array("keys"))
                    self._found[places[hits]] = True
                    starts = self._starts[places[hits]]
                    counts = self._counts[places[hits]]
                    rows = self._order[np.repeat(starts, counts) + count_up(counts)]
                    ascending = np.argsort(rows)
                    yield reader, rows[ascending], np.repeat(hits, counts)[ascending]

    def _match(self, keys: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Those of a chunk's rows that are still wanted, and each row's place among the wanted keys."""
        held = np.frombuffer(keys.tobytes(), "S16", keys.nbytes // _KEY_BYTES)
        places = np.searchsorted(self._keys, held).clip(max=len(self._keys) - 1)
        return np.flatnonzero((self._keys[places] == held) & ~self._found[places]), places

    def missing(self) -> NDArray[np.bool_]:
        """Whether each row is the first with a key that no chunk holds."""
        for _ in self.new_hits():
            pass
        missing = np.zeros(len(self._order), np.bool_)
        missing[self._order[self._starts[~self._found]]] = True
        return missing


@contextmanager
def _unless_damaged(chunk: Path) -> Iterator[None]:
    try:
        yield
    except store.Damaged:
        log.warning("%s is damaged, and is set aside", chunk)
        with suppress(FileNotFoundError):
            chunk.rename(chunk.with_suffix(".damaged"))
    except (FileNotFoundError, InputError):
        if chunk.exists():  # or else another job has just set it aside
            raise
