"""Word vectors from the mentions that each filter keeps."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from mentionvec.io.vectors.word_vectors import Variant
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS, MEAN
from mentionvec.pipeline.filtering.filters import ALL, FILTERS, IDIOSYNCRASY, UNFILTERED, FilterSettings, method_name
from mentionvec.pipeline.filtering.pool import Pool

_NO_SETTINGS = FilterSettings()


def average_variants(
    pool: Pool,
    sentences: int,
    filters: Collection[str] = (),
    settings: FilterSettings = _NO_SETTINGS,
    aggregators: Collection[str] = (MEAN,),
) -> list[Variant]:
    """Word vectors from each word's first mentions, by each aggregator: of all, and for each setting of each filter."""
    pool = pool.first(sentences)
    names = [name for name in FILTERS if name == UNFILTERED or name in filters]
    masks = {(name, setting): mask for name in names for setting, mask in FILTERS[name](pool, settings).items()}
    kept = {key: with_fall_back(mask, pool.counts, settings.fall_back) for key, mask in masks.items()}
    variants = []
    for aggregator in aggregators:
        matrices = AGGREGATORS[aggregator](pool, list(kept.values()), settings.ranks)
        for key, matrix in zip(masks, matrices, strict=True):
            name, setting = key
            variants.append(
                Variant(
                    method_name(name, aggregator),
                    setting,
                    matrix,
                    dropped=float(1 - masks[key].mean()),
                    emptied=int(_emptied(masks[key], pool.counts).sum()),
                    sentences=sentences,
                    filled=pool.filled_share,
                    kept=None if name in (UNFILTERED, IDIOSYNCRASY) else kept[key],
                )
            )
    return variants


def with_fall_back(mask: NDArray[np.bool_], counts: NDArray[np.int64], fall_back: str = ALL) -> NDArray[np.bool_]:
    """The mentions that count, given those that a filter keeps, and how many each word has."""
    restored = np.repeat(_emptied(mask, counts), counts)
    if fall_back != ALL:
        restored &= np.isin(np.arange(len(mask)), counts.cumsum() - counts)
    return mask | restored


def _emptied(mask: NDArray[np.bool_], counts: NDArray[np.int64]) -> NDArray[np.bool_]:
    return ~np.logical_or.reduceat(mask, counts.cumsum() - counts)
