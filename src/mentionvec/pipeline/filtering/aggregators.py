"""The aggregators, which make one vector of a word's mentions. The Snakefile imports this, so it is light."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mentionvec.core.registry import Plugin, Registry

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mentionvec.pipeline.filtering.pool import Pool

MEAN = "mean"


class MentionPool(NamedTuple):
    """All the mentions of a dataset's words, word after word. `vectors` is mapped from a file, so it may be huge."""

    vectors: "NDArray[np.float32]"  # a row for each mention
    word_ids: "NDArray[np.int64]"  # for each mention, its word's place in `words`
    words: list[str]


def _means(pool: "Pool", masks: "Sequence[NDArray[np.bool_]]") -> "list[NDArray[np.float32]]":
    """All masks share one reading of the pool."""
    import numpy as np

    means = np.empty((len(masks), len(pool.counts), pool.dimension), np.float32)
    for word, (place, vectors) in enumerate(pool.words()):
        for number, mask in enumerate(masks):
            means[number, word] = vectors[mask[place]].mean(0)
    return list(means)


# From a pool, and several masks that each keep a mention of every word, to a matrix of word vectors for each mask.
Aggregator = Callable[["Pool", "Sequence[NDArray[np.bool_]]"], "list[NDArray[np.float32]]"]
AGGREGATORS = Registry[Aggregator]("aggregator")
AGGREGATORS.add(MEAN, _means)


def on_whole_pool(plugin: Plugin) -> Aggregator:
    def aggregate(pool: "Pool", masks: "Sequence[NDArray[np.bool_]]") -> "list[NDArray[np.float32]]":
        from mentionvec.pipeline.filtering.whole_pool import aggregated_by

        return [aggregated_by(plugin, pool, kept) for kept in masks]

    return aggregate
