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
    landmarks = small[sample_of(len(unit), _LANDMARKS)]
    perplexity = min(30, (len(landmarks) - 1) / 3)
    points = TSNE(perplexity=perplexity, max_iter=500, random_state=0).fit_transform(landmarks)
    if len(unit) > _LANDMARKS:
        nearest = np.vstack([top_of_rows(small[block] @ landmarks.T, 5) for block in blocks_of(len(unit), BLOCK_ROWS)])
        points = _among_neighbours(np.median(points[nearest], axis=1), neighbours)
    return np.asarray((points - points.min(0)) / np.ptp(points, axis=0).clip(min=1e-9))


def _among_neighbours(points: Matrix, neighbours: NDArray[np.intp]) -> Matrix:
    """The sample lacks most of a word's neighbours. A median keeps the word out of the void between two groups."""
    jitter = np.random.default_rng(0).normal(0, _JITTER * np.ptp(points), points.shape)
    with_own = np.column_stack([np.arange(len(points)), neighbours])
    for _ in range(_ROUNDS):
        points = np.median(points[with_own], axis=1)
    return np.asarray(points + jitter, np.float32)
