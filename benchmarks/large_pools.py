"""The filter on generated pools too large to encode on a CPU: the back ends' crossover, and a million mentions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.filtering import MAX_K, least_agreement
from benchmarks.harness import print_table, race
from benchmarks.inputs import Inputs
from benchmarks.synthetic import random_pool
from mentionvec.io import store
from mentionvec.pipeline.filtering.idiosyncrasy import DEFAULT_MEMORY_MB, Ranking, rank_pool
from mentionvec.pipeline.filtering.pool import open_pool

_DIMENSION = 768
_MENTIONS_A_WORD = 250


def _write_pool(path: Path, mentions: int) -> Path:
    words = mentions // _MENTIONS_A_WORD
    with store.write(path, "mention-vectors") as writer:
        writer.append_texts("words", [str(word) for word in range(words)])
        writer.put("counts", np.full(words, _MENTIONS_A_WORD))
        writer.put("filled", np.zeros(words * _MENTIONS_A_WORD, np.bool_))
        writer.put("vectors", random_pool(words, _MENTIONS_A_WORD, _DIMENSION)[0])
    return path


def ranking(path: Path, backend: str, memory_mb: int = DEFAULT_MEMORY_MB) -> Callable[[], Ranking]:
    def work() -> Ranking:
        with open_pool(path) as (_, pool):
            return rank_pool(pool, backend, MAX_K, device="cpu", memory_mb=memory_mb)

    return work


def run(inputs: Inputs) -> None:
    rows = []
    for mentions in (12_500, 25_000, 50_000, 100_000):
        path = _write_pool(inputs.scratch / "pool.h5", mentions)
        exact, hnsw = race({backend: partial(ranking, path, backend) for backend in ("exact", "hnsw")}, 1).values()
        agreement = least_agreement(hnsw.result.ranks, exact.result.ranks)
        rows.append((f"{mentions:,}", f"{exact.seconds:.1f}", f"{hnsw.seconds:.1f}", f"{agreement:.2%}"))
    print_table("The crossover", ("Mentions", "Exact, s", "HNSW, s", "Verdicts equal"), rows)

    path = _write_pool(inputs.scratch / "pool.h5", 1_000_000)
    results = race({f"{limit:,}": partial(ranking, path, "auto", limit) for limit in (DEFAULT_MEMORY_MB, 2000)}, 1)
    rows = [
        (limit, f"{m.seconds:.0f}", f"{m.peak_mb:,.0f}", f"{min(m.result.agreement):.1%}")
        for limit, m in results.items()
    ]
    print_table("1,000,000 x 768 on disk", ("memory_mb", "Seconds", "Peak MB", "Sampled verdicts equal"), rows)
