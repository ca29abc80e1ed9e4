"""Word vectors as the plain means of the mentions that each filter keeps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mentionvec.core import plugin_files
from mentionvec.io.vectors.word_vectors import Variant
from mentionvec.pipeline.filtering.outliers import shares_nearer
from mentionvec.pipeline.filtering.pool import Pool


def average_variants(
    pool: Pool,
    sentences: int,
    ranks: NDArray[np.int32] | None = None,
    *,
    ks: Sequence[int] = (),
    keep: Sequence[float] = (),
    scope: str = "word",
    plugins: Sequence[str] = (),
) -> list[Variant]:
    """Word vectors from each word's first mentions: the plain mean, and one for each share, k and plug-in."""
    pool = pool.first(sentences)
    kept = {("all", ""): np.ones(len(pool), np.bool_)}
    if keep:  # the mildest setting comes first, and so wins a tie
        nearer = shares_nearer(pool, scope)
        kept |= {("outlier", f"keep={share:g}"): nearer < share for share in sorted(keep, reverse=True)}
    if ranks is not None:
        kept |= {("filter", f"k={k}"): ranks < k for k in sorted(ks, reverse=True)}
    for plugin in plugin_files.among(plugin_files.FILTER, plugins):
        kept[plugin.name, ""] = np.concatenate([kept_by(plugin, rows) for _, rows in pool.words()])

    means = np.empty((len(kept), len(pool.counts), pool.dimension), np.float32)
    emptied = np.zeros(len(kept), np.int64)
    for word, (place, rows) in enumerate(pool.words()):
        for variant, mask in enumerate(kept.values()):
            survivors = rows[mask[place]]
            emptied[variant] += not len(survivors)
            means[variant, word] = (survivors if len(survivors) else rows).mean(0)
    return [
        Variant(
            method,
            setting,
            means[index],
            dropped=float(1 - mask.mean()),
            emptied=int(emptied[index]),
            sentences=sentences,
            filled=pool.filled_share,
        )
        for index, ((method, setting), mask) in enumerate(kept.items())
    ]


def kept_by(plugin: plugin_files.Plugin, vectors: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Which of a word's mentions a user's filter keeps. It gets a copy, which it may change."""
    answer = plugin(vectors.copy())
    kept = np.asarray(answer, dtype=object if isinstance(answer, list) else None)
    if kept.shape != (len(vectors),) or not all(isinstance(value, bool | np.bool_) for value in kept):
        given = f"{type(answer).__name__} of shape {kept.shape}" if kept.ndim else repr(answer)
        raise plugin.fault(f"must give True or False for each of a word's {len(vectors)} vectors, but gave {given}")
    return kept.astype(np.bool_)
