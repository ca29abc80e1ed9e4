"""Handing all of a dataset's mention vectors to a user's aggregator."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.registry import Plugin
from mentionvec.pipeline.filtering.aggregators import MentionPool
from mentionvec.pipeline.filtering.pool import Pool


def aggregated_by(plugin: Plugin, pool: Pool, kept: NDArray[np.bool_]) -> NDArray[np.float32]:
    with _mapped(pool, kept) as vectors:
        answer = plugin(MentionPool(vectors, pool.owners[kept], list(pool.names)))
        with plugin.blamed(), np.errstate(over="ignore"):
            matrix = np.array(answer, np.float32)
    words = len(pool.counts)
    if matrix.ndim != 2 or len(matrix) != words or not matrix.size:
        given = f"the shape {matrix.shape}" if matrix.ndim else repr(answer)
        raise plugin.fault(f"must give a matrix with a row for each of the {words} words, but gave {given}")
    finite = np.isfinite(matrix).all(1)
    if not finite.all():
        raise plugin.fault(f"gave a value that is not a finite number, for {pool.names[int(finite.argmin())]!r}")
    return matrix


@contextmanager
def _mapped(pool: Pool, kept: NDArray[np.bool_]) -> Iterator[NDArray[Any]]:
    """The kept rows, mapped from a file. They are copied on writing, so that the function may change them."""
    shape = (int(kept.sum()), pool.dimension)
    if pool.location and pool.order is None and kept.all():
        path, offset = pool.location
        yield np.asarray(np.memmap(path, np.float32, "c", offset, shape))
        return
    with TemporaryFile(prefix="mentionvec-", dir=pool.location[0].parent if pool.location else None) as file:
        for slab, _ in pool.slabs():
            file.write(pool.rows(slab)[kept[slab]].data)
        file.flush()
        yield np.asarray(np.memmap(file, np.float32, "c", 0, shape))
