"""The aggregators, which make one vector of a word's mentions. The Snakefile imports this, so it is light."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mentionvec.core.registry import Plugin, Registry

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mentionvec.pipeline.filtering.pool import Pool

    Masks = Sequence[NDArray[np.bool_]]
    Ranks = NDArray[np.int32] | None
    Matrices = list[NDArray[np.float32]]

MEAN = "mean"
SOFT = "soft"  # the only one that needs the idiosyncrasy ranks


class MentionPool(NamedTuple):
    """All the mentions of a dataset's words, word after word. `vectors` is mapped from a file, so it may be huge."""

    vectors: "NDArray[np.float32]"  # a row for each mention
    word_ids: "NDArray[np.int64]"  # for each mention, its word's place in `words`
    words: list[str]


def _means(pool: "Pool", masks: "Masks", _: "Ranks") -> "Matrices":
    """All masks share one reading of the pool."""
    import numpy as np

    means = np.empty((len(masks), len(pool.counts), pool.dimension), np.float32)
    for word, (place, vectors) in enumerate(pool.words()):
        for number, mask in enumerate(masks):
            means[number, word] = vectors[mask[place]].mean(0)
    return list(means)


def _soft_means(pool: "Pool", masks: "Masks", ranks: "Ranks") -> "Matrices":
    """A mention weighs 1 / (1 + its rank). The means are centred, and scaled to unit length."""
    import numpy as np

    from mentionvec.io.vectors.word_vectors import unit_length

    assert ranks is not None
    weights = np.array(masks) / (1 + ranks)
    means = np.empty((len(masks), len(pool.counts), pool.dimension), np.float32)
    for word, (place, vectors) in enumerate(pool.words()):
        means[:, word] = weights[:, place] @ vectors / weights[:, place].sum(1, keepdims=True)
    return [unit_length(matrix - matrix.mean(0)) for matrix in means]


# From a pool, several masks that each keep a mention of every word, and any ranks, to word vectors for each mask.
Aggregator = Callable[["Pool", "Masks", "Ranks"], "Matrices"]
AGGREGATORS = Registry[Aggregator]("aggregator")
AGGREGATORS.add(MEAN, _means)
AGGREGATORS.add(SOFT, _soft_means)


def on_whole_pool(plugin: Plugin) -> Aggregator:
    def aggregate(pool: "Pool", masks: "Masks", _: "Ranks") -> "Matrices":
        from mentionvec.pipeline.filtering.whole_pool import aggregated_by

        return [aggregated_by(plugin, pool, kept) for kept in masks]

    return aggregate
