"""The cache by which no mention is encoded twice.

A folder stands for all that changes a vector but the mention itself. It holds write-once chunks, so any number of jobs
can share it, and a killed job loses only the chunk that it had not yet written. A damaged chunk is set aside, and its
mentions are encoded again.
"""

import json
import logging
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
from mentionvec.pipeline.encoding.chunks import KEY_BYTES, Hits, Keys, dimension_in, read_chunk, write_chunk
from mentionvec.pipeline.encoding.origins import Origin, unrecorded
from mentionvec.pipeline.encoding.settings import ENCODER_VERSION, EncoderSettings

log = logging.getLogger(__name__)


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
        return np.fromiter((blake2b(text.encode(), digest_size=KEY_BYTES).digest() for text in texts), "S16")

    def dimension(self, encoding: str) -> int:
        for path in self.folder.glob("*.h5"):
            with _unless_damaged(path):
                if dimension := dimension_in(path, encoding):
                    return dimension
        raise VectorsGone(f"{self.folder}: the cached vectors are gone; encode them again")

    def copy(self, keys: Keys, encoding: str, destination: Any) -> list[Origin]:
        """Write each key's vector to its row of `destination`, an array in memory or on disk, and say whence."""
        return Search(self, encoding, keys, destination).complete()


class Search:
    """Looks for keys chunk by chunk, so its memory depends on the keys and not on the size of the cache."""

    def __init__(self, cache: VectorCache, encoding: str, keys: Keys, destination: Any = None) -> None:
        """Any `destination` gets each key's vector in its row."""
        self._cache = cache
        self._encoding = encoding
        self._destination = destination
        self._origins: list[Origin] = []
        self._seen: set[Path] = set()
        self._order = np.argsort(keys, kind="stable")
        self._keys, self._starts, self._counts = np.unique(keys[self._order], return_index=True, return_counts=True)
        self._found = np.zeros(len(self._keys), np.bool_)

    def missing(self) -> NDArray[np.bool_]:
        """Read any new chunks, and say whether each row is the first with a key that none holds."""
        for path in sorted(set(self._cache.folder.glob("*.h5")) - self._seen):
            if self._found.all():
                break
            self._seen.add(path)
            with _unless_damaged(path):
                if hits := read_chunk(path, self._encoding, self._is_wanted):
                    self._take(hits)
        missing = np.zeros(len(self._order), np.bool_)
        missing[self._order[self._starts[~self._found]]] = True
        return missing

    def complete(self) -> list[Origin]:
        """Find all the rest, and say whence the vectors came."""
        lacking = int(self.missing().sum())
        if lacking:
            raise VectorsGone(f"{self._cache.folder}: {lacking} vectors are gone from the cache; encode them again")
        return store.distinct_encoders(self._origins)

    def add(self, keys: Keys, vectors: NDArray[np.float32], origin: Origin) -> None:
        """Store missing vectors, as a chunk that this search needn't read."""
        self._seen.add(write_chunk(self._cache.folder, self._cache.identity, keys, self._encoding, vectors, origin))

    def _is_wanted(self, keys: Keys) -> NDArray[np.bool_]:
        places = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.asarray((self._keys[places] == keys) & ~self._found[places])

    def _take(self, hits: Hits) -> None:
        places = np.searchsorted(self._keys, hits.keys)
        self._found[places] = True
        self._origins += hits.origins or [unrecorded(self._cache.folder, self._cache.identity["precision"])]
        if self._destination is None:
            return
        counts = self._counts[places]
        rows = self._order[np.repeat(self._starts[places], counts) + count_up(counts)]
        ascending = np.argsort(rows)  # as HDF5 needs them
        self._destination[rows[ascending]] = hits.vectors[np.repeat(np.arange(len(places)), counts)[ascending]]


class Chunk(NamedTuple):
    rows: NDArray[np.intp]  # among the mentions
    lacking: NDArray[np.bool_]  # by search and row


def missing_chunks(searches: Sequence[Search], mentions: Sequence[Mention], size: int) -> tuple[int, Iterator[Chunk]]:
    """How many distinct mentions any of one pass's searches lacks, and those mentions in chunks."""

    def lacking() -> NDArray[np.bool_]:
        return np.array([search.missing() for search in searches])

    def chunks() -> Iterator[Chunk]:
        for rows in by_sentence(mentions, wanted, size):
            still = lacking()[:, rows]  # another job may have encoded some meanwhile
            needed = still.any(0)
            if needed.any():
                yield Chunk(rows[needed], still[:, needed])

    wanted = np.flatnonzero(lacking().any(0)).tolist()
    return len(wanted), chunks()


def by_sentence(mentions: Sequence[Mention], rows: Iterable[int], size: int) -> Iterator[NDArray[np.intp]]:
    """These rows in parts of about this size. A sentence's mentions stay together, since they share a pass."""
    of_sentences: dict[str, list[int]] = {}
    for row in rows:
        of_sentences.setdefault(mentions[row].sentence, []).append(row)
    part: list[int] = []
    for own in of_sentences.values():
        part += own
        if len(part) >= size:
            yield np.array(part)
            part = []
    if part:
        yield np.array(part)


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
