"""The GPU path, on random weights and generated input.

Needs only torch, transformers, numpy and h5py: `PYTHONPATH=src python -m benchmarks.gpu`.
"""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch

from benchmarks.contestants import Work, cosine_summary, ours, sorted_transformers
from benchmarks.harness import Contestant, hardware, print_race, print_table, race
from benchmarks.synthetic import random_mentions, random_pool, save_random_bert
from mentionvec import Mention, idiosyncrasy
from mentionvec.core.devices import resolve_device

_MENTIONS_A_WORD = 500
_CHECKED = 200


def ours_with_cache(model: str, mentions: list[Mention], device: str) -> Work:
    """As in the workflow, vectors are also written to the cache; here they are read back too."""
    return ours(model, mentions, device=device, precision="bf16", cache=tempfile.mkdtemp(dir=Path(model).parent))


def exact_filter(mentions: int, dimension: int, device: str) -> Callable[[], tuple[np.ndarray, np.ndarray]]:
    """Gives a sample's ranks, and the same by brute force."""
    vectors, owners = random_pool(mentions // _MENTIONS_A_WORD, _MENTIONS_A_WORD, dimension)
    sample = np.random.default_rng(0).choice(len(owners), _CHECKED, replace=False)
    norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    expected = []
    for rows in np.array_split(sample, 10):
        for row, similarities in zip(rows, vectors[rows] @ vectors.T / norms, strict=True):
            own = owners == owners[row]
            expected.append(min((similarities[own] > similarities[~own].max()).sum() - 1, 100))
    return lambda: (idiosyncrasy(vectors, owners, "exact", device=device)[sample], np.array(expected))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["encoding", "filter"])
    parser.add_argument("--mentions", type=int, default=200_000, help="to encode")
    parser.add_argument("--pool", type=int, default=9_000_000, help="mentions to filter; each takes 4 kB of memory")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--smoke", action="store_true", help="tiny sizes, which also run on a CPU")
    options = parser.parse_args(arguments)
    size, count, pool, dimension = (
        ("tiny", 100, 1500, 32) if options.smoke else ("large", options.mentions, options.pool, 1024)
    )
    place = resolve_device("auto")
    if place.type == "cpu" and not options.smoke:
        parser.error("there is no GPU here; --smoke runs the same code on the CPU")
    device = str(place)
    print(
        torch.cuda.get_device_name(place) if place.type == "cuda" else device, hardware(), torch.__version__, sep="; "
    )

    if options.only != "filter":
        with tempfile.TemporaryDirectory() as folder:
            model = str(save_random_bert(Path(folder, "model"), size))
            mentions = random_mentions(count)
            contestants: dict[str, Contestant] = {
                f"transformers, bf16, sorted batches of {batch}": partial(
                    sorted_transformers, model, mentions, device, torch.bfloat16, batch
                )
                for batch in ((32,) if options.smoke else (512, 32))
            }
            contestants["mentionvec, bf16"] = partial(ours_with_cache, model, mentions, device)
            results = race(contestants, options.repeats)
        check = partial(cosine_summary, reference=next(iter(results.values())).result)
        print_race(f"Masked encoding of {count:,} mentions with BERT-{size}", results, "Mean (least) cosine", check)
        print(f"\n{count / results['mentionvec, bf16'].seconds:,.0f} mentions a second")

    if options.only != "encoding":
        (measured,) = race({"exact filter": partial(exact_filter, pool, dimension, device)}, options.repeats).values()
        row = f"{pool:,} x {dimension}", f"{measured.seconds:.1f}", f"{np.equal(*measured.result).mean():.1%}"
        print_table("Exact filter", ("Pool", "Seconds", "Sampled ranks equal to brute force"), [row])


if __name__ == "__main__":
    main()
