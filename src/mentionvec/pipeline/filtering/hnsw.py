"""A lower bound on each mention's greatest cosine to another word's mention, found with an HNSW index.

The index only proposes candidates, so it can work in few dimensions. Every mention of a word is then compared exactly
with the candidates of all of them, which also offers the word's mentions to those candidates.
"""

from collections.abc import Callable

import hnswlib
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mentionvec.core.linear import make_linear
from mentionvec.core.progress import progress_bar
from mentionvec.pipeline.filtering.pool import Pool
from mentionvec.pipeline.filtering.similarity import NO_NEIGHBOUR, cut, load_block, shifted, unit_rows

_CPU = torch.device("cpu")
_INDEX_DIMENSIONS = 128
_PROJECTION_SAMPLE = 4096
_LINKS = 16
_CONSTRUCTION_WIDTH = 48
_CANDIDATES = 16
_QUERY_ROWS = 512
_SHARED = -1  # the owner of a vector that several words have
_INDEX_BYTES_PER_ROW = 4 * _INDEX_DIMENSIONS + 8 * _LINKS + 300


def nearest_foreign(pool: Pool, memory_bytes: int, *, progress: bool = False) -> Tensor:
    """A lower bound on each mention's best cosine to another word. Rows are indexed in blocks of `memory_bytes`."""
    nearest = torch.full((len(pool),), NO_NEIGHBOUR)
    project = _principal_projection(pool)
    blocks = cut(0, len(pool), max(memory_bytes // (4 * pool.dimension + _INDEX_BYTES_PER_ROW), 2))
    with progress_bar("HNSW filter", (len(blocks) + 1) * len(pool), " rows", visible=progress) as bar:
        for block in blocks:
            rows = load_block(pool, block, _CPU)
            index = _BlockIndex(rows, pool.owners[block], project, bar.update)
            nearest[block][index.shared_rows] = 1.0
            for slab, words in pool.slabs():
                queries = unit_rows(pool, slab, _CPU)
                projected = project(queries).numpy()
                # Searches first and products after: hnswlib's threads and torch's slow each other down.
                found = [index.search(pool.owners[slab][word.start], projected[word]) for word in words]
                for word, candidates in zip(words, found, strict=True):
                    for part, columns in zip(cut(word.start, word.stop, _QUERY_ROWS), candidates, strict=False):
                        similarities = queries[part] @ rows.index_select(0, columns).T
                        nearest[shifted(part, slab.start)].clamp_min_(similarities.amax(1))
                        nearest[block].scatter_reduce_(0, columns, similarities.amax(0), "amax")
                bar.update(slab.stop - slab.start)
            del rows, index  # before the next block is loaded
    return nearest


def _principal_projection(pool: Pool) -> Callable[[Tensor], Tensor]:
    """A projection onto the pool's main axes, which keep distances, and so cosines of unit vectors, best."""
    if pool.dimension <= _INDEX_DIMENSIONS:
        return lambda rows: rows
    sample = unit_rows(pool, np.arange(0, len(pool), max(len(pool) // _PROJECTION_SAMPLE, 1)), _CPU)
    sample -= sample.mean(0)
    _, axes = torch.linalg.eigh(sample.T @ sample)
    return make_linear(axes[:, -_INDEX_DIMENSIONS:].T)


class _BlockIndex:
    """Indexes each distinct vector once: duplicates ruin the recall of other points too."""

    def __init__(
        self,
        rows: Tensor,
        owners: NDArray[np.int64],
        project: Callable[[Tensor], Tensor],
        advance: Callable[[int], object],
    ) -> None:
        hashes = np.fromiter((hash(row.tobytes()) for row in rows.numpy()), np.int64, len(rows))
        _, firsts, groups = np.unique(hashes, return_index=True, return_inverse=True)
        shared = np.zeros(len(firsts), np.bool_)
        shared[groups[owners != owners[firsts][groups]]] = True
        self.shared_rows = torch.from_numpy(shared[groups])
        label_owners = np.where(shared, _SHARED, owners[firsts])
        by_owner = np.lexsort((firsts, label_owners))
        self._labels = firsts[by_owner]
        self._label_owners = label_owners[by_owner]

        self._index = hnswlib.Index("l2", project(rows[:1]).shape[1])
        self._index.init_index(len(firsts), M=_LINKS, ef_construction=_CONSTRUCTION_WIDTH, random_seed=0)
        self._index.set_ef(_CANDIDATES)
        # Shuffled, since word after word would leave the words poorly linked. One thread makes the build repeatable.
        shuffled = np.random.default_rng(0).permutation(self._labels)
        for piece in cut(0, len(shuffled), 8192):
            self._index.add_items(project(rows[shuffled[piece]]).numpy(), shuffled[piece], num_threads=1)
            advance(piece.stop - piece.start)
        advance(len(rows) - len(firsts))

    def search(self, word: int, queries: NDArray[np.float32]) -> list[Tensor]:
        """Rows of other words that are near the queries: one set for every `_QUERY_ROWS` of them."""
        first, last = np.searchsorted(self._label_owners, [word, word + 1])
        own = self._labels[first:last].tolist()
        wanted = min(_CANDIDATES, len(self._labels) - len(own))
        if not wanted:
            return []
        # A search walks through deleted points but doesn't count them, so it widens until it is past the word's own.
        for label in own:
            self._index.mark_deleted(label)
        try:
            parts = cut(0, len(queries), _QUERY_ROWS)
            found = [self._index.knn_query(queries[part], wanted, torch.get_num_threads())[0] for part in parts]
        except RuntimeError:  # fewer than `wanted` can be reached, so offer them all
            found = [np.delete(self._labels, slice(first, last))] * len(parts)
        for label in own:
            self._index.unmark_deleted(label)
        return [torch.from_numpy(np.unique(labels).astype(np.int64)) for labels in found]
