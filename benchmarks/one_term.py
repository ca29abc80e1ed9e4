"""A loaded `Embedder`'s milliseconds for one term, beside plain mpnet's. They take turns, term by term."""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import torch
from transformers import AutoModel, AutoTokenizer

from benchmarks.harness import hardware, print_table
from mentionvec import Embedder

_MPNET = "sentence-transformers/all-mpnet-base-v2"
_FITTED = 100  # of the terms; as many again are timed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.one_term", description=__doc__)
    parser.add_argument("terms", type=Path, help=f"{2 * _FITTED} or more, one a line")
    terms = parser.parse_args().terms.read_text("utf-8").splitlines()
    tokenizer = AutoTokenizer.from_pretrained(_MPNET)
    model = AutoModel.from_pretrained(_MPNET)

    @torch.inference_mode()
    def plain(words: list[str]) -> torch.Tensor:
        return model(**tokenizer(words, return_tensors="pt")).last_hidden_state.mean(1)

    times = defaultdict(list)
    with TemporaryDirectory() as cache:
        embedder = Embedder(cache=cache).fit(terms[:_FITTED])
        before = len(list(Path(cache).rglob("*")))
        contestants = {"mpnet": plain, "a new term": embedder.transform, "the same again": embedder.transform}
        for term in terms[_FITTED : 2 * _FITTED]:
            for name, embed in contestants.items():
                time.sleep(0.05)  # for the other's threads to stop spinning
                start = time.perf_counter()
                embed([term])
                times[name].append(1000 * (time.perf_counter() - start))
        left = len(list(Path(cache).rglob("*"))) - before
    rows = [(name, f"{median(milliseconds):.2f}") for name, milliseconds in times.items()]
    print_table(f"{hardware()}. The terms left {left} files", ("Call", "Median ms"), rows)


if __name__ == "__main__":
    main()
