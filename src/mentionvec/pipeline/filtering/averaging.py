"""Word vectors from the mentions that each filter keeps."""

from collections.abc import Collection

import numpy as np

from mentionvec.io.vectors.word_vectors import Variant
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS, MEAN
from mentionvec.pipeline.filtering.filters import FILTERS, IDIOSYNCRASY, UNFILTERED, FilterSettings, method_name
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
    emptied = {key: ~np.logical_or.reduceat(mask, pool.bounds[:-1]) for key, mask in masks.items()}
    # A word that would lose all its mentions keeps them all.
    kept = {key: mask | emptied[key][pool.owners] for key, mask in masks.items()}
    variants = []
    for aggregator in aggregators:
        matrices = AGGREGATORS[aggregator](pool, list(kept.values()))
        for key, matrix in zip(masks, matrices, strict=True):
            name, setting = key
            variants.append(
                Variant(
                    method_name(name, aggregator),
                    setting,
                    matrix,
                    dropped=float(1 - masks[key].mean()),
                    emptied=int(emptied[key].sum()),
                    sentences=sentences,
                    filled=pool.filled_share,
                    kept=None if name in (UNFILTERED, IDIOSYNCRASY) else kept[key],
                )
            )
    return variants
