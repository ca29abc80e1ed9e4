"""The candidates for the corpus method, each less AVG_filter; and for each dataset the one that the others choose.

It reads a run that has made the target `corpus_method`, and encodes a few unmasked mentions besides.
"""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.harness import print_table
from mentionvec import Encoder
from mentionvec.core.parallel import available_cores
from mentionvec.io.vectors.word_vectors import Variant, WordVectors, unit_length
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL
from mentionvec.pipeline.evaluation.classifiers import LINEAR_SVM
from mentionvec.pipeline.evaluation.folds import cross_validation
from mentionvec.pipeline.evaluation.intervals import Mean
from mentionvec.pipeline.evaluation.jobs import score_resplits
from mentionvec.pipeline.evaluation.settings import DEFAULT_C, DEFAULT_RESPLITS, FOR_DATASET
from mentionvec.pipeline.filtering.aggregators import MEAN, SOFT
from mentionvec.pipeline.filtering.averaging import average_variants
from mentionvec.pipeline.filtering.filters import IDIOSYNCRASY, FilterSettings
from mentionvec.pipeline.filtering.idiosyncrasy import DEFAULT_MEMORY_MB, rank_pool
from mentionvec.pipeline.filtering.pool import Pool
from mentionvec.pipeline.selection.selections import read_lists, read_words

_KS = (3, 5, 10, 20, 50, 100)
_UNMASKED = (2, 5)  # mentions, in the place of as many masked ones
_WEIGHTS = (0.5, 1)  # of their mean
_SETTINGS = {"classifier": LINEAR_SVM, "C": DEFAULT_C, "choose": FOR_DATASET, "resplits": DEFAULT_RESPLITS, "seed": 0}


def _pool(selection: Path, size: int, encoding: str, encoder: Encoder) -> Pool:
    lists = read_lists(selection, size, filled=True).values()
    vectors = encoder.encode([mention for listed in lists for mention in listed], encoding)
    return Pool(vectors, np.array(list(map(len, lists))))


def _averages(pool: Pool, filters: list[str], aggregators: list[str]) -> list[Variant]:
    ranks = rank_pool(pool, "auto", max(_KS), device="auto", memory_mb=DEFAULT_MEMORY_MB).ranks
    return average_variants(pool, int(pool.counts.max()), filters, FilterSettings(_KS, ranks=ranks), aggregators)


def _scaled(variant: Variant) -> np.ndarray:
    is_scaled = variant.method.endswith(SOFT)
    return variant.vectors if is_scaled else unit_length(variant.vectors - variant.vectors.mean(0))


def candidates(selections: dict[str, Path], encoder: Encoder) -> Iterator[Variant]:
    """AVG_filter comes first. All others are centred and scaled, and cost as many passes."""
    size = int(read_words(selections["RAND"])[1].max())
    pools = {strategy: _pool(selection, size, "MASK", encoder) for strategy, selection in selections.items()}
    _, *filtered = _averages(pools["RAND"], [IDIOSYNCRASY], [MEAN])
    yield from filtered
    yield from (Variant("RAND, filter", variant.setting, _scaled(variant)) for variant in filtered)
    for strategy, pool in pools.items():
        for name, variant in zip((MEAN, SOFT), _averages(pool, [], [MEAN, SOFT]), strict=True):
            yield Variant(f"{strategy}, {name}", "", _scaled(variant))
    for count in _UNMASKED:
        (shown,) = average_variants(_pool(selections["COMMON"], count, "LAST", encoder), count)
        hidden = zip((MEAN, SOFT), _averages(pools["COMMON"].first(size - count), [], [MEAN, SOFT]), strict=True)
        for (name, variant), weight in product(hidden, _WEIGHTS):
            joined = unit_length(np.hstack([_scaled(variant), weight * _scaled(shown)]))
            yield Variant(f"COMMON, {name}, {count} unmasked × {weight}", "", joined)


def gains(run: Path, dataset: str, encoder: Encoder) -> dict[str, Mean]:
    folders = {"RAND": run / "li2021" / dataset, "COMMON": run / "corpus-method" / dataset}
    selections = {strategy: folder / strategy / "selection.h5" for strategy, folder in folders.items()}
    words, _ = read_words(selections["RAND"])
    vectors = WordVectors(words, list(candidates(selections, encoder)))
    data = Dataset.load(folders["RAND"] / "dataset.h5")
    baseline, *others = score_resplits(data, vectors, words, _SETTINGS, available_cores())
    return {scores.method: cross_validation([scores.folds - baseline.folds], "MAP").mean for scores in others}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corpus_method", description=__doc__)
    parser.add_argument("run", type=Path, help="such as results/sample")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    options = parser.parse_args()
    encoder = Encoder(options.model, precision="auto", cache=options.run.parent / "cache")
    datasets = sorted(folder.name for folder in (options.run / "corpus-method").iterdir())
    by_dataset = [gains(options.run, dataset, encoder) for dataset in datasets]
    by_name = {name: [found[name] for found in by_dataset] for name in by_dataset[0]}
    values = np.array([[gain.value for gain in row] for row in by_name.values()])
    chosen = [list(by_name)[np.delete(values, place, 1).mean(1).argmax()] for place in range(len(datasets))]
    by_name["chosen on the others"] = [by_name[name][place] for place, name in enumerate(chosen)]
    rows = [
        (name, *(f"{gain.value:+.1f} ± {gain.margin:.1f}" for gain in (*row, Mean.of_independent(row))))
        for name, row in by_name.items()
    ]
    print_table("MAP less AVG_filter's", ("", *datasets, "Mean"), [*rows, ("which is", *chosen, "")])


if __name__ == "__main__":
    main()
