"""Sorting unit vectors into groups, and choosing how many."""

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix, sample_of
from mentionvec.io.vectors.word_vectors import unit_length

Groups = NDArray[np.intp]
_SAMPLE = 3000  # words from which the groups are first formed
_MOST_CHOSEN = 100  # groups, unless more are asked for
_TIGHT = 0.6  # the mean cosine of a word to its group's centre
_APART = 0.15  # a silhouette; lists of all sorts of words have under 0.1
_ROUNDS = 10  # of k-means


def find_groups(unit: Matrix, k: int | None) -> Groups:
    """Each word's group, numbered by size. Ward's method groups a sample, and spherical k-means takes in all words."""
    from scipy.cluster.hierarchy import fcluster, ward
    from sklearn.metrics import pairwise_distances, silhouette_score

    sample = unit[sample_of(len(unit), max(_SAMPLE, 2 * (k or 0)))]
    if len(sample) < 3 and not (k and k > 1):
        return np.zeros(len(unit), np.intp)
    distances = pairwise_distances(sample)
    tree = ward(distances[np.triu_indices(len(sample), 1)])

    def merit(count: int) -> tuple[bool, float]:
        """Groups that are neither tight nor well apart can't be named, so of those the finest are best."""
        groups = fcluster(tree, count, "maxclust") - 1
        if not groups.any():
            return False, -np.inf
        silhouette = silhouette_score(distances, groups, metric="precomputed")
        typicality = np.linalg.norm(_sums(sample, groups), axis=1).sum() / len(sample)
        if typicality < _TIGHT and silhouette < _APART:
            return False, count
        return True, silhouette - count * _price_of_group(len(sample))

    if not k:
        most = max(min(len(sample) // 3, _MOST_CHOSEN), 2)
        k = max(range(2, most + 1), key=merit)
    groups = fcluster(tree, k, "maxclust") - 1
    centres = _centres(sample, groups)
    for _ in range(_ROUNDS):
        nearest = np.concatenate([(unit[rows] @ centres.T).argmax(1) for rows in blocks_of(len(unit), BLOCK_ROWS)])
        loses_a_group = len(np.unique(nearest)) < len(centres)
        if len(groups) == len(unit) and (np.array_equal(nearest, groups) or loses_a_group):
            break
        groups = np.unique(nearest, return_inverse=True)[1]
        centres = _centres(unit, groups)
    return _by_size(groups)


def merged(unit: Matrix, groups: Groups, k: int) -> Groups:
    """Whole groups, joined by Ward's criterion until k are left."""
    sizes = np.bincount(groups).astype(float)
    means = _sums(unit, groups) / sizes[:, None]
    owners = np.arange(len(sizes))

    def costs_of(group: int) -> NDArray[np.float64]:
        costs = np.square(means - means[group]).sum(1) * sizes * sizes[group] / (sizes + sizes[group])
        return np.where((sizes > 0) & (np.arange(len(sizes)) != group), costs, np.inf)

    costs = np.array([costs_of(group) for group in range(len(sizes))])
    for _ in range(len(sizes) - k):
        kept, gone = np.unravel_index(costs.argmin(), costs.shape)
        means[kept] = np.average(means[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        sizes[kept] += sizes[gone]
        sizes[gone] = 0
        owners[owners == gone] = kept
        costs[gone] = costs[:, gone] = np.inf
        costs[kept] = costs[:, kept] = costs_of(int(kept))
    return _by_size(np.unique(owners, return_inverse=True)[1][groups])


def typicality_in(unit: Matrix, groups: Groups) -> Matrix:
    """Each word's cosine to its group's centre."""
    centres = _centres(unit, groups)
    blocks = blocks_of(len(unit), BLOCK_ROWS)
    return np.concatenate([np.einsum("id,id->i", unit[rows], centres[groups[rows]]) for rows in blocks])


def _price_of_group(words: int) -> float:
    """What one more group must add to the silhouette, which alone rises until every few near words are one."""
    return float(0.05 / np.sqrt(words) + 0.5 / words)


def _sums(unit: Matrix, groups: Groups) -> Matrix:
    from scipy.sparse import csr_array

    return np.asarray(csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups))))) @ unit)


def _centres(unit: Matrix, groups: Groups) -> Matrix:
    return unit_length(_sums(unit, groups))


def _by_size(groups: Groups) -> Groups:
    return np.argsort(np.argsort(-np.bincount(groups), kind="stable"))[groups]
