"""Nearest neighbours among word vectors, in time and memory that grow linearly with their number."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.word_vectors import principal_axes, unit_length

Matrix = NDArray[np.float32]
BLOCK_ROWS = 1024
_EXACT_WORDS = 5000
_INDEX_DIMENSIONS = 96


def lengths_of(matrix: NDArray[Any]) -> NDArray[Any]:
    """Each row's length, or 1 for a row of zeros. This makes no copy of the matrix."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return np.where(lengths > 0, lengths, 1)


def best_first(scores: NDArray[Any], count: int) -> NDArray[np.intp]:
    """The places of the highest scores, without a sort of all. Of equals, the earlier comes first."""
    places = np.arange(len(scores))
    if 0 < count < len(scores):
        stride = max(len(scores) // max(64 * count, 4096), 1)  # a sample's best bound the rest, and spare a partition
        places = np.flatnonzero(scores >= np.partition(scores[::stride], -count)[-count])
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def top_of_rows(scores: Matrix, count: int) -> NDArray[np.intp]:
    """For each row, the columns of its highest scores, in order."""
    columns = np.argpartition(-scores, min(count, scores.shape[1]) - 1, axis=1)[:, :count]
    return np.take_along_axis(columns, np.argsort(-np.take_along_axis(scores, columns, 1), 1, kind="stable"), 1)


def sample_of(count: int, size: int, seed: int = 0) -> NDArray[np.intp]:
    """At most `size` of so many rows, ascending."""
    return np.sort(np.random.default_rng(seed).permutation(count)[:size])


def reduced_to(unit: Matrix, dimension: int) -> Matrix:
    """Unit rows along the main axes of a sample of them."""
    if unit.shape[1] <= dimension:
        return unit
    return unit_length(unit @ principal_axes(unit[sample_of(len(unit), 3000)], dimension))


def nearest_others(unit: Matrix, count: int) -> NDArray[np.intp]:
    """Each unit row's nearest other rows."""
    rows = np.arange(len(unit))
    return nearest_among(unit, rows, rows, min(count, len(unit) - 1), without_self=True)


def nearest_among(
    unit: Matrix, queries: NDArray[np.intp], targets: NDArray[np.intp], count: int, *, without_self: bool = False
) -> NDArray[np.intp]:
    """For some rows, the places of their nearest among others. Among many, HNSW proposes those that are compared."""
    count = min(count, len(targets))
    nearest = np.empty((len(queries), count), np.intp)
    index = None
    if len(targets) > _EXACT_WORDS:
        import hnswlib

        small = reduced_to(unit, _INDEX_DIMENSIONS)
        # Duplicates would ruin the recall of other points too, so they are nudged apart.
        small = small + 1e-3 * np.random.default_rng(0).standard_normal(small.shape, np.float32)
        index = hnswlib.Index("l2", small.shape[1])
        index.init_index(len(targets), M=12, ef_construction=48, random_seed=0)
        index.add_items(small[targets], num_threads=1)  # on one thread, the build repeats
        index.set_ef(3 * count + 20)
    else:
        of_targets = unit[targets]
    for block in blocks_of(len(queries) if count else 0, BLOCK_ROWS // 4):
        rows = queries[block]
        if index:
            candidates = index.knn_query(small[rows], 2 * count + 8)[0].astype(np.intp)
            cosines = np.einsum("id,ijd->ij", unit[rows], unit[targets[candidates]])
        else:
            candidates = np.tile(np.arange(len(targets)), (len(rows), 1))
            cosines = unit[rows] @ of_targets.T
        if without_self:
            cosines[targets[candidates] == rows[:, None]] = -np.inf
        nearest[block] = np.take_along_axis(candidates, top_of_rows(cosines, count), 1)
    return nearest
