"""The idiosyncrasy filter: a mention is idiosyncratic when its k nearest neighbours all belong to its own word.

Its rank r counts the own-word neighbours that come strictly before the first foreign one, so the test is r >= k, and
the only search needed is for that foreign mention.
"""

import logging
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from mentionvec.core.devices import resolve_device
from mentionvec.core.errors import InputError, require_choice
from mentionvec.pipeline.filtering import exact
from mentionvec.pipeline.filtering.pool import Pool
from mentionvec.pipeline.filtering.similarity import NO_NEIGHBOUR, cut, unit_rows

log = logging.getLogger(__name__)
BACKENDS = ("auto", "exact", "hnsw")
DEFAULT_MEMORY_MB = 4500
# Exact search gains from every thread, while the index is built on one. `benchmarks.large_pools` measures it.
_CROSSOVER_PER_THREAD = 15_000
_CHECKED_MENTIONS = 1000
_POOR_AGREEMENT = 0.99
_IDENTICAL = 1 - 1e-6  # a cosine of 1, as far as float32 can tell
_OWN_ROWS = 1024


@dataclass(frozen=True)
class Ranking:
    ranks: NDArray[np.int32]
    backend: str
    # For HNSW, the share of a sample's verdicts that equal exact search's, for k = 1..max_k.
    agreement: list[float] | None = None


def idiosyncrasy(
    vectors: ArrayLike,
    owners: ArrayLike,
    backend: str = "auto",
    max_k: int = 100,
    *,
    device: str = "auto",
    memory_mb: float = DEFAULT_MEMORY_MB,
) -> NDArray[np.int32]:
    """Rank each mention by how many of its own word's mentions are nearer to it than any other word's.

    Args:
        vectors: one row a mention.
        owners: the word of each row, as strings or numbers, in any order.
        backend: "exact"; "hnsw", which can only err towards a larger rank; or "auto".
        max_k: the largest k of interest.
        device: where exact search runs.
        memory_mb: the memory for the search, beside `vectors`. A larger pool is searched in blocks. On CUDA, the
            limit is the GPU's free memory instead.

    Returns:
        Each mention's rank, capped at `max_k`. For any k up to that, the filter keeps the ranks below k.

    Raises:
        InputError: if the shapes don't fit, a value is not finite, or the backend or device is unknown.

    Example:
        >>> idiosyncrasy([[1, 0], [1, 0.1], [0, 1]], ["fig", "fig", "saw"]).tolist()
        [1, 1, 0]
    """
    pool = Pool.of(vectors, owners)
    ranks = np.empty(len(pool), np.int32)
    ranks[pool.order] = rank_pool(pool, backend, max_k, device=device, memory_mb=memory_mb).ranks
    return ranks


def choose_backend(mentions: int, device: torch.device, *, repeatable: bool = False) -> str:
    threads = 1 if repeatable else torch.get_num_threads()
    return "exact" if device.type != "cpu" or mentions < _CROSSOVER_PER_THREAD * threads else "hnsw"


def rank_pool(
    pool: Pool,
    backend: str,
    max_k: int,
    *,
    device: str,
    memory_mb: float,
    repeatable: bool = False,
    progress: bool = False,
) -> Ranking:
    """Each mention's rank. With `repeatable`, the backend `auto` chooses alike on any number of cores."""
    require_choice("backend", backend, BACKENDS)
    if max_k < 1:
        raise InputError(f"max_k must be at least 1, not {max_k}")
    place = resolve_device("cpu" if backend == "hnsw" else device)
    backend = choose_backend(len(pool), place, repeatable=repeatable) if backend == "auto" else backend
    memory_bytes = int(memory_mb * 1e6)
    if not len(pool):
        return Ranking(np.empty(0, np.int32), backend)
    if backend == "exact":
        if place.type == "cuda":
            memory_bytes = int(0.85 * torch.cuda.mem_get_info(place)[0])
        nearest = exact.nearest_foreign(pool, place, memory_bytes, progress=progress)
        return Ranking(_count_closer(pool, nearest[None], max_k)[0], backend)

    from mentionvec.pipeline.filtering import hnsw  # the exact filter must work without hnswlib

    bound = hnsw.nearest_foreign(pool, memory_bytes, progress=progress)
    sample = np.sort(np.random.default_rng(0).choice(len(pool), min(len(pool), _CHECKED_MENTIONS), replace=False))
    checked = bound.clone()
    checked[sample] = exact.nearest_foreign_of(pool, sample)
    ranks, true_ranks = _count_closer(pool, torch.stack([bound, checked]), max_k)
    agreement = [float(np.mean((ranks[sample] >= k) == (true_ranks[sample] >= k))) for k in range(1, max_k + 1)]
    level = logging.WARNING if min(agreement) < _POOR_AGREEMENT else logging.INFO
    log.log(level, "HNSW and exact search agree on at least %.1f%% of a sample's verdicts", 100 * min(agreement))
    return Ranking(ranks, backend, agreement)


def _count_closer(pool: Pool, thresholds: Tensor, max_k: int) -> NDArray[np.int32]:
    """For each row of `thresholds`, the number of each mention's own-word neighbours above its threshold."""
    # Masking makes stub sentences identical across words. A mention with such a foreign twin is never strictly
    # closer than that twin, whatever rounding says.
    has_twin = thresholds >= _IDENTICAL
    counts = torch.zeros_like(thresholds, dtype=torch.int32)
    for slab, words in pool.slabs():
        rows = unit_rows(pool, slab, thresholds.device)
        limits = thresholds[:, slab]
        twins = has_twin[:, slab]
        slab_counts = counts[:, slab]
        for word in words:
            for part in cut(word.start, word.stop, _OWN_ROWS):
                similarities = rows[part] @ rows[word].T
                similarities.diagonal(part.start - word.start).fill_(NO_NEIGHBOUR)
                closer = (similarities > limits[:, part, None]) & ~twins[:, None, word]
                slab_counts[:, part] = closer.sum(2)
    return counts.masked_fill_(has_twin, 0).clamp_max_(max_k).cpu().numpy()
