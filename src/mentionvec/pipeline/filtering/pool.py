"""All mention vectors of a dataset, grouped by word, in memory or on disk."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mentionvec.core.errors import InputError
from mentionvec.io import store

_SLAB_ROWS = 8192


@dataclass(frozen=True)
class Pool:
    vectors: Any  # an array, or an HDF5 dataset
    counts: NDArray[np.int64]  # of each word's mentions
    order: NDArray[np.intp] | None = None  # the rows of `vectors` word by word, unless they already are
    filled: NDArray[np.bool_] | None = None  # for each row of `vectors`, whether RAND filled it in
    names: Sequence[str] = ()  # of the words
    location: tuple[Path, int] | None = None  # the file that has `vectors` in one piece, and their offset there

    @classmethod
    def of(cls, vectors: ArrayLike, owners: ArrayLike) -> Self:
        vectors = np.asarray(vectors)
        owners = np.asarray(owners)
        if vectors.ndim != 2 or owners.shape != vectors.shape[:1]:
            raise InputError(f"need one owner for each row of a matrix, got shapes {vectors.shape} and {owners.shape}")
        _, codes, counts = np.unique(owners, return_inverse=True, return_counts=True)
        return cls(vectors, counts, np.argsort(codes, kind="stable"))

    def __len__(self) -> int:
        return len(self.vectors if self.order is None else self.order)

    def first(self, sentences: int) -> Self:
        """The pool of each word's first few mentions."""
        if sentences >= self.counts.max():
            return self
        rows = np.flatnonzero(np.arange(len(self)) - np.repeat(self.bounds[:-1], self.counts) < sentences)
        order = rows if self.order is None else self.order[rows]
        return replace(self, counts=np.minimum(self.counts, sentences), order=order)

    @property
    def filled_share(self) -> float:
        if self.filled is None:
            return 0.0
        return float((self.filled if self.order is None else self.filled[self.order]).mean())

    @property
    def dimension(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def owners(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def bounds(self) -> list[int]:
        """Where each word's rows start, and then their total: word w has bounds[w]:bounds[w + 1]."""
        return [0, *np.cumsum(self.counts).tolist()]

    def rows(self, which: slice | NDArray[np.intp]) -> NDArray[np.float32]:
        """A fresh copy of a range of rows, or of ascending rows."""
        rows = np.asarray(self.vectors[which if self.order is None else self.order[which]], np.float32)
        if not np.isfinite(rows).all():
            raise InputError("the mention vectors hold a value that is not a finite number")
        return rows if rows.flags.owndata else rows.copy()

    def slabs(self) -> Iterator[tuple[slice, list[slice]]]:
        """Ranges of whole words that are worth one read, each with its words' places inside it."""
        start = 0
        words = []
        for first, last in zip(self.bounds, self.bounds[1:], strict=False):
            words.append(slice(first - start, last - start))
            if last - start >= _SLAB_ROWS or last == len(self):
                yield slice(start, last), words
                start = last
                words = []

    def words(self) -> Iterator[tuple[slice, NDArray[np.float32]]]:
        """Each word's range of rows, and its vectors."""
        for slab, words in self.slabs():
            rows = self.rows(slab)
            for word in words:
                yield slice(slab.start + word.start, slab.start + word.stop), rows[word]


@contextmanager
def open_pool(path: Path) -> Iterator[tuple[list[str], Pool]]:
    with store.read(path, "mention-vectors") as reader:
        words = reader.texts("words")
        vectors = reader.on_disk("vectors")
        location = path, vectors.id.get_offset()
        yield words, Pool(vectors, reader.array("counts"), None, reader.array("filled"), words, location)
