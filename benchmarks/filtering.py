"""The idiosyncrasy filter, on real pools."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import print_table, race
from benchmarks.inputs import Inputs
from mentionvec.core.parallel import available_cores

MAX_K = 100
Work = Callable[[], np.ndarray]


def load_pool(path: Path) -> tuple[np.ndarray, np.ndarray]:
    with np.load(path) as pool:
        return pool["vectors"], pool["owners"]


def ranks_from_neighbours(neighbours: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """The number of own-word neighbours before the first foreign one, not counting the mention itself."""
    leading = np.logical_and.accumulate(owners[neighbours] == owners[:, None], axis=1)
    return (leading & (neighbours != np.arange(len(owners))[:, None])).sum(1).clip(max=MAX_K)


def faiss_flat(path: Path) -> Work:
    import faiss

    vectors, owners = load_pool(path)

    def work() -> np.ndarray:
        faiss.normalize_L2(vectors)
        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors)
        return ranks_from_neighbours(index.search(vectors, MAX_K + 1)[1], owners)

    return work


def plain_hnswlib(path: Path) -> Work:
    import hnswlib

    vectors, owners = load_pool(path)

    def work() -> np.ndarray:
        index = hnswlib.Index("cosine", vectors.shape[1])
        index.init_index(len(vectors), M=16, ef_construction=200)
        index.set_num_threads(available_cores())
        index.add_items(vectors)
        return ranks_from_neighbours(index.knn_query(vectors, MAX_K + 1)[0].astype(np.int64), owners)

    return work


def ours(path: Path, backend: str) -> Work:
    from mentionvec import idiosyncrasy

    return partial(idiosyncrasy, *load_pool(path), backend, MAX_K, device="cpu")


def least_agreement(ranks: np.ndarray, exact: np.ndarray) -> float:
    """The share of equal verdicts, at the k where it is lowest."""
    return min(float(np.mean((ranks >= k) == (exact >= k))) for k in range(1, MAX_K + 1))


def real_pools(inputs: Inputs) -> dict[str, Path]:
    pools = {}
    # The deep pool is no part of the workflow's run, and int8 encodes it in under half the time.
    for mentions, precision in ((inputs.mentions(), "fp32"), (inputs.deep_mentions(100, 250), "int8")):
        words, owners, counts = np.unique([m.word for m in mentions], return_inverse=True, return_counts=True)
        for encoding in ("MASK", "LAST"):
            path = inputs.scratch / f"pool-{len(pools)}.npz"
            np.savez(path, vectors=inputs.encode(mentions, encoding, precision), owners=owners)
            pools[f"{len(words)} x {counts.max()}, {encoding}"] = path
    return pools


def run(inputs: Inputs) -> None:
    rows: dict[str, list[tuple[str, ...]]] = {"exact": [], "hnsw": []}
    peers = {"exact": faiss_flat, "hnsw": plain_hnswlib}
    for name, path in real_pools(inputs).items():
        contestants = {f"{backend} peer": partial(peer, path) for backend, peer in peers.items()}
        results = race(contestants | {backend: partial(ours, path, backend) for backend in peers}, inputs.repeats)
        for backend in peers:
            pair = results[f"{backend} peer"], results[backend]
            rows[backend].append(
                (
                    name,
                    *(f"{m.seconds:.2f}" for m in pair),
                    f"{pair[0].seconds / pair[1].seconds:.2f}",
                    ", ".join(f"{m.peak_mb:,.0f}" for m in pair),
                    ", ".join(f"{least_agreement(m.result, results['exact'].result):.3%}" for m in pair),
                )
            )
    header = ("Pool", "Peer, s", "Ours, s", "Speed ratio", "Peak MB: peer, ours", "Equal to exact: peer, ours")
    print_table("Exact filter, beside faiss's flat index", header, rows["exact"])
    print_table("HNSW filter, beside plain hnswlib", header, rows["hnsw"])
