"""Candidate sentences on disk, in one form for all sources: a key, a priority and a sentence.

The key is a word, or for PMI a word and a neighbour. Smaller priorities come first, and under one key equal priorities
mean equal sentences. So files merge as numbers, and only the winners' text is read.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.io import store

Candidate = tuple[int, int, str]
_STORED = np.dtype([("keys", np.int32), ("priorities", np.uint64), ("rows", np.int32)])
_MERGED = np.dtype([*_STORED.descr, ("files", np.int32)])


def in_order(lists: Mapping[int, Sequence[str]]) -> Iterable[Candidate]:
    """The candidates of a source that has ranked each word's sentences itself."""
    return ((word, rank, sentence) for word, sentences in lists.items() for rank, sentence in enumerate(sentences))


def save_candidates(
    path: Path, by_source: Mapping[str, Iterable[Candidate]], inputs: Sequence[Path], settings: Mapping[str, Any]
) -> None:
    rows: dict[str, int] = {}  # a sentence is stored once, however many keys it serves
    with store.write(path, "candidates", inputs=inputs, settings=settings) as writer:
        for source, candidates in by_source.items():
            numbered = ((key, priority, rows.setdefault(text, len(rows))) for key, priority, text in candidates)
            table = np.fromiter(numbered, _STORED)
            for column in ("keys", "priorities", "rows"):
                writer.put(f"{source}/{column}", table[column])
        writer.append_texts("sentences", list(rows))
        writer.set_metadata(sources=list(by_source))


def merge_candidates(paths: Sequence[Path], size: int, output: Path) -> None:
    """One file with the best `size` for each key, which selects as all of these do."""
    with store.read(paths[0], "candidates") as reader:
        sources = reader.metadata["sources"]
        settings = reader.provenance["settings"]

    def best_of(source: str) -> Iterator[Candidate]:
        best = Candidates.merge(paths, source, size)
        (sentences,) = best.sentences([range(len(best.table))])
        yield from zip(best.table["keys"].tolist(), best.table["priorities"].tolist(), sentences, strict=True)

    save_candidates(output, {source: best_of(source) for source in sources}, [], settings)


@dataclass(frozen=True)
class Candidates:
    """A source's best candidates from several files, sorted by key and then by priority."""

    paths: Sequence[Path]
    table: NDArray[np.void]

    @classmethod
    def merge(cls, paths: Sequence[Path], source: str, size: int) -> Self:
        """Merge the files, keeping the best `size` distinct sentences for each key."""
        best = np.empty(0, _MERGED)
        for number, path in enumerate(paths):
            with store.read(path, "candidates") as reader:
                if source not in reader.metadata["sources"]:
                    continue
                more = np.full(len(reader.on_disk(f"{source}/keys")), number, _MERGED)
                for column in ("keys", "priorities", "rows"):
                    more[column] = reader.array(f"{source}/{column}")
            best = _best_of_each_key(np.concatenate([best, more]), size)
        return cls(paths, best)

    def places(self, key_count: int) -> list[range]:
        """Each key's places in the table."""
        bounds = np.searchsorted(self.table["keys"], np.arange(key_count + 1))
        return [range(start, stop) for start, stop in pairwise(bounds.tolist())]

    def sentences(self, lists: Sequence[Sequence[int]]) -> list[list[str]]:
        """The same lists, with each place replaced by its sentence."""
        wanted = self.table[np.fromiter((place for places in lists for place in places), np.intp)]
        texts = np.empty(len(wanted), object)
        for number in np.unique(wanted["files"]).tolist():
            here = wanted["files"] == number
            with store.read(self.paths[number], "candidates") as reader:
                texts[here] = np.array(reader.texts("sentences"), object)[wanted["rows"][here]]
        bounds = np.cumsum([0, *map(len, lists)]).tolist()
        return [texts[start:stop].tolist() for start, stop in pairwise(bounds)]


def _best_of_each_key(table: NDArray[np.void], size: int) -> NDArray[np.void]:
    table = table[np.lexsort((table["priorities"], table["keys"]))]
    distinct = np.ones(len(table), np.bool_)
    distinct[1:] = (np.diff(table["keys"]) != 0) | (np.diff(table["priorities"]) != 0)
    table = table[distinct]
    keys = np.ascontiguousarray(table["keys"])
    return table[np.arange(len(keys)) - np.searchsorted(keys, keys) < size]
