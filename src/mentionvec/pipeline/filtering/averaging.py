"""Word vectors from the mentions that each filter keeps."""

from collections.abc import Collection

import numpy as np

from mentionvec.io.vectors.word_vectors import Variant
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS, MEAN
from mentionvec.pipeline.filtering.filters import FILTERS, UNFILTERED, FilterSettings, method_of
from mentionvec.pipeline.filtering.pool import Pool

_NO_SETTINGS = FilterSettings()


def average_variants(
    pool: Pool, sentences: int, filters: Collection[str] = (), settings: FilterSettings = _NO_SETTINGS
) -> list[Variant]:
    """Word vectors from each word's first mentions: of all of them, and for each setting of each filter."""
    pool = pool.first(sentences)
    names = [name for name in FILTERS if name == UNFILTERED or name in filters]
    masks = {(name, setting): mask for name in names for setting, mask in FILTERS[name](pool, settings).items()}
    emptied = {key: ~np.logical_or.reduceat(mask, pool.bounds[:-1]) for key, mask in masks.items()}
    # A word that would lose all its mentions keeps them all.
    matrices = AGGREGATORS[MEAN](pool, [mask | emptied[key][pool.owners] for key, mask in masks.items()])
    return [
        Variant(
            method_of(name),
            setting,
            matrix,
            dropped=float(1 - mask.mean()),
            emptied=int(emptied[name, setting].sum()),
            sentences=sentences,
            filled=pool.filled_share,
        )
        for ((name, setting), mask), matrix in zip(masks.items(), matrices, strict=True)
    ]
