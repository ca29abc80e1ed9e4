"""Where each word lies on the map. Beyond some thousand words, t-SNE would take minutes, so it gets only a sample."""

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix, reduced_to, sample_of, top_of_rows

_LANDMARKS = 4000
_ROUNDS = 3
_JITTER = 1 / 250  # of the map's width. It keeps words that share their neighbours apart


def lay_out(unit: Matrix, neighbours: NDArray[np.intp]) -> Matrix:
    """Each word's place, within the unit square. `neighbours` are those that the page shows for it."""
    from sklearn.manifold import TSNE

    small = reduced_to(unit, 50)
    if len(unit) < 4 or not small.std(0).any() or small.shape[1] < 2:
        angles = 2 * np.pi * np.arange(len(unit)) / len(unit)
        return np.column_stack([0.5 + 0.4 * np.cos(angles), 0.5 + 0.4 * np.sin(angles)])
    sample = sample_of(len(unit), _LANDMARKS)
    perplexity = min(30, (len(sample) - 1) / 3)
    points = TSNE(perplexity=perplexity, max_iter=500, random_state=0).fit_transform(small[sample])
    if len(unit) > _LANDMARKS:
        points = _with_the_rest(points, sample, small, neighbours)
    return np.asarray((points - points.min(0)) / np.ptp(points, axis=0).clip(min=1e-9))


def _with_the_rest(placed: Matrix, sample: NDArray[np.intp], small: Matrix, neighbours: NDArray[np.intp]) -> Matrix:
    """A word starts among the nearest of the sample, and moves to its own neighbours, most of which the sample lacks.

    A median keeps it out of the void between two groups.
    """
    landmarks = small[sample]
    nearest = np.vstack([top_of_rows(small[block] @ landmarks.T, 5) for block in blocks_of(len(small), BLOCK_ROWS)])
    points = np.median(placed[nearest], axis=1)
    for _ in range(_ROUNDS):
        points[sample] = placed
        points = np.median(points[neighbours], axis=1)
    points += np.random.default_rng(0).normal(0, _JITTER * np.ptp(placed), points.shape)
    points[sample] = placed
    return np.asarray(points)
