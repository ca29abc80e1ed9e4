"""The filters, which say which of a word's mentions count. The Snakefile imports this, so it is light."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mentionvec.core.registry import Plugin, Registry
from mentionvec.pipeline.filtering.aggregators import MEAN

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mentionvec.pipeline.filtering.pool import Pool

    Masks = dict[str, NDArray[np.bool_]]  # for each setting, the mentions to keep. The first wins a tie

UNFILTERED = "none"
ALL = "all"  # the same, in a method's name
OUTLIER = "outlier"
IDIOSYNCRASY = "filter"
# What a word keeps if it would lose all its mentions. The authors' code keeps a random one, which RAND's first is.
FALL_BACKS = (ALL, "one")


@dataclass(frozen=True)
class FilterSettings:
    """The values to try, among which validation data chooses."""

    ks: Sequence[int] = ()
    keep: Sequence[float] = ()
    scope: str = "word"
    ranks: "NDArray[np.int32] | None" = None  # each mention's idiosyncrasy rank
    fall_back: str = ALL


def _keep_all(pool: "Pool", _: FilterSettings) -> "Masks":
    import numpy as np

    return {"": np.ones(len(pool), np.bool_)}


def _drop_outliers(pool: "Pool", settings: FilterSettings) -> "Masks":
    from mentionvec.pipeline.filtering.outliers import shares_nearer

    nearer = shares_nearer(pool, settings.scope)
    return {f"keep={share:g}": nearer < share for share in sorted(settings.keep, reverse=True)}


def _drop_idiosyncratic(_: "Pool", settings: FilterSettings) -> "Masks":
    assert settings.ranks is not None
    return {f"k={k}": settings.ranks < k for k in sorted(settings.ks, reverse=True)}


Filter = Callable[["Pool", FilterSettings], "Masks"]
FILTERS = Registry[Filter]("filter", reserved=[ALL])
FILTERS.add(UNFILTERED, _keep_all)
FILTERS.add(OUTLIER, _drop_outliers)
FILTERS.add(IDIOSYNCRASY, _drop_idiosyncratic)


def method_name(filter: str | None, aggregator: str | None = None) -> str:
    """A row's name among stored vectors, and in the column `method` of `results.tsv`: `all`, or `filter+MEDIAN`."""
    kept = ALL if filter in (None, UNFILTERED) else filter
    return f"{kept}" if aggregator in (None, MEAN) else f"{kept}+{aggregator}"


def word_by_word(plugin: Plugin) -> Filter:
    """The filter that asks a user's function about each word's vectors."""

    def masks(pool: "Pool", _: FilterSettings) -> "Masks":
        import numpy as np

        return {"": np.concatenate([kept_by(plugin, vectors) for _, vectors in pool.words()])}

    return masks


def kept_by(plugin: Plugin, vectors: "NDArray[np.float32]") -> "NDArray[np.bool_]":
    """Which of a word's mentions a user's filter keeps. It gets a copy, which it may change."""
    import numpy as np

    answer = plugin(vectors.copy())
    kept = np.asarray(answer, dtype=object if isinstance(answer, list) else None)
    if kept.shape != (len(vectors),) or not all(isinstance(value, bool | np.bool_) for value in kept):
        given = f"{type(answer).__name__} of shape {kept.shape}" if kept.ndim else repr(answer)
        raise plugin.fault(f"must give True or False for each of a word's {len(vectors)} vectors, but gave {given}")
    return kept.astype(np.bool_)
