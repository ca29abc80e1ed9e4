"""Sparse matrices whose size stays linear in the number of concepts."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

Sparse: TypeAlias = Any  # a `csr_array` of float32
Indices = NDArray[np.intp]


def sparse(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1) -> Sparse:
    """The values of repeated places are added."""
    places = np.asarray(rows, np.intp), np.asarray(columns, np.intp)
    return csr_array((np.broadcast_to(np.asarray(values, np.float32), places[0].shape), places), shape=shape)


def pruned(matrix: Sparse, count: int) -> Sparse:
    """Each row with only its highest values."""
    matrix = csr_array(matrix)
    sizes = np.diff(matrix.indptr)
    if sizes.max(initial=0) <= count:
        return matrix
    rows = np.repeat(np.arange(len(sizes)), sizes)
    kept = np.lexsort((-matrix.data, rows))[np.arange(len(rows)) - matrix.indptr[rows] < count]
    return sparse(rows[kept], matrix.indices[kept], matrix.shape, matrix.data[kept])


def shares(matrix: Sparse) -> Sparse:
    """Each row scaled to a sum of 1."""
    return csr_array(matrix.multiply(1 / matrix.sum(1).clip(min=1e-30)[:, None]), dtype=np.float32)


def values_at(matrix: Sparse, rows: Indices, columns: Indices) -> NDArray[np.float32]:
    matrix.sum_duplicates()  # this sorts the rows, so that a look-up can bisect
    return np.asarray(matrix[rows, columns], np.float32)


def row_products(left: Sparse, rows: Indices, right: Sparse, others: Indices) -> NDArray[np.float32]:
    return np.asarray(left[rows].multiply(right[others]).sum(1), np.float32)
