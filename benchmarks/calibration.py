"""How often the interval of a paired difference excludes zero: between equal methods, and between unequal ones.

A method is a noisy copy of some vectors, or with --mentions the mean of a random half of each word's mentions. Each
draw of the folds scores a few such methods, and each pair of them is a trial. For the power, one of the pair has more
noise or fewer mentions.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from pathlib import Path

import numpy as np

from mentionvec.core.parallel import available_cores
from mentionvec.io.vectors.reading import read_vectors
from mentionvec.io.vectors.word_vectors import Variant, WordVectors
from mentionvec.pipeline.datasets import jobs as datasets
from mentionvec.pipeline.evaluation.classifiers import LINEAR_SVM
from mentionvec.pipeline.evaluation.folds import Folds, cross_validation
from mentionvec.pipeline.evaluation.intervals import Mean
from mentionvec.pipeline.evaluation.jobs import score_resplits
from mentionvec.pipeline.evaluation.settings import DEFAULT_C, DEFAULT_RESPLITS, FOR_DATASET
from mentionvec.pipeline.filtering.pool import open_pool

Method = Callable[[np.random.Generator, float], np.ndarray]  # the number says how much worse it is; 1 for no worse
Scored = list[list[Folds]]  # by method, and then by seed
_EQUAL = 7  # methods for each draw of the folds, which make 21 trials
_WORSE = (1.25, 1.5, 2)


def noisy_copies(vectors: np.ndarray) -> Method:
    return lambda generator, worse: vectors + generator.normal(0, worse * vectors.std(0) / 2, vectors.shape)


def random_halves(vectors: np.ndarray, counts: np.ndarray) -> Method:
    by_word = np.split(vectors, counts.cumsum()[:-1])

    def draw(generator: np.random.Generator, worse: float) -> np.ndarray:
        sizes = np.maximum(counts / 2 / worse**2, 1).round().astype(int)
        drawn = (generator.choice(own, size, replace=False) for own, size in zip(by_word, sizes, strict=True))
        return np.array([mentions.mean(0) for mentions in drawn])

    return draw


def score(
    data: datasets.AnyDataset,
    words: list[str],
    method: Method,
    levels: Sequence[float],
    seeds: range,
    grid: Sequence[float] = DEFAULT_C,
    threads: int = 1,
) -> Scored:
    """A method for each of the `levels`, drawn anew under each seed. Ratings count by their first scale."""
    by_seed = []
    for seed in seeds:
        generator = np.random.default_rng(seed)
        variants = [Variant(str(n), "", method(generator, level).astype(np.float32)) for n, level in enumerate(levels)]
        settings = {"classifier": LINEAR_SVM, "C": grid, "choose": FOR_DATASET, "resplits": DEFAULT_RESPLITS}
        runs = score_resplits(data, WordVectors(words, variants), words, settings | {"seed": seed}, threads)
        by_seed.append([run.folds for run in runs if run.scale == runs[0].scale])
    return list(map(list, zip(*by_seed, strict=True)))


def differences(pairs: Iterator[tuple[list[Folds], list[Folds]]]) -> list[Mean]:
    gaps = ([own - other for own, other in zip(*pair, strict=True)] for pair in pairs)
    return [cross_validation(by_seed, next(iter(by_seed[0].scores))).mean for by_seed in gaps]


def share_decided(means: Sequence[Mean]) -> float:
    return float(np.mean([mean.excludes_zero for mean in means]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("dataset", type=Path, help="a run's dataset.h5 or in-domain.h5")
    parser.add_argument("vectors", type=Path, help="a file of word vectors, or with --mentions a run's mentions.h5")
    parser.add_argument("--mentions", action="store_true")
    parser.add_argument("--draws", type=int, default=10, help="of the folds")
    parser.add_argument("--seeds", type=int, default=1, help="of each trial")
    parser.add_argument("-C", type=float, action="append", help="by default the whole grid")
    options = parser.parse_args()
    data = datasets.load(options.dataset)
    if options.mentions:
        with open_pool(options.vectors) as (words, pool):
            method = random_halves(pool.rows(slice(None)), pool.counts)
    else:
        loaded = read_vectors(options.vectors)
        rows = np.isin(loaded.words, data.words)
        words = np.array(loaded.words)[rows].tolist()
        method = noisy_copies(loaded.variants[0].vectors[rows])
    trials: dict[float, list[Mean]] = {level: [] for level in (1, *_WORSE)}
    for draw in range(options.draws):
        seeds = range(draw * options.seeds, (draw + 1) * options.seeds)
        scored = score(data, words, method, [1] * _EQUAL + [*_WORSE], seeds, options.C or DEFAULT_C, available_cores())
        trials[1] += differences(combinations(scored[:_EQUAL], 2))
        for level, worse in zip(_WORSE, scored[_EQUAL:], strict=True):
            trials[level] += differences(product(scored[:_EQUAL], [worse]))
    print("| Noise | Trials | Mean difference | Half width | Excludes zero |\n| --- | --- | --- | --- | --- |")
    for level, means in trials.items():
        figures = np.mean([(mean.value, mean.margin) for mean in means], axis=0)
        print(f"| ×{level} | {len(means)} | {figures[0]:+.1f} | {figures[1]:.1f} | {share_decided(means):.1%} |")


if __name__ == "__main__":
    main()
