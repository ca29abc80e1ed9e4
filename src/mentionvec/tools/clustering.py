"""`cluster`: groups of words, with their most typical members first."""

import logging
from typing import Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.core.errors import InputError, require_count
from mentionvec.embedding.options import EmbedOptions
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.naming import group_names
from mentionvec.tools.smoothing import Smoother
from mentionvec.vectors import GivenVectors
from mentionvec.vectors.nearness import BLOCK_ROWS, Matrix, sample_of
from mentionvec.vectors.variants import unit_length

log = logging.getLogger(__name__)
Groups = NDArray[np.intp]
_SAMPLE = 3000  # words from which the groups are first formed
_MOST_CHOSEN = 60  # groups, unless more are asked for
_ROUNDS = 10  # of k-means
_NAMING_MEMBERS = 20


def cluster(
    words: GivenWords = None,
    *,
    vectors: GivenVectors = None,
    k: int | None = None,
    names: bool = True,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Sort words into groups of one kind.

    Args:
        words: a list, a path or a DataFrame.
        vectors: ready `Vectors` or their file, in place of `words`.
        k: the number of groups. By default, the one that separates them best.
        names: whether the language model names the groups. Otherwise their most typical members do.
        **options: as for `embed`.

    Returns:
        The columns `word`, `cluster`, `name` and `typicality`, and any of the word list's own. The largest group is
        number 1, and each starts with its most typical members.

    Raises:
        InputError: if there are no words, or fewer than `k`.

    Example:
        >>> vectors = Vectors(["fig", "saw", "plum"], [[1, 0], [0, 1], [0.9, 0.2]])
        >>> sorted(cluster(vectors=vectors, k=2, names=False).query("cluster == 1")["word"])
        ['fig', 'plum']
    """
    if k is not None:
        require_count("k", k)
    lexicon = Lexicon.of(words, vectors, options)
    smooth = Smoother(lexicon.vectors.matrix)
    table = clusters_of(lexicon, smooth(lexicon.vectors.matrix), k, options if names else None)
    return table.reset_index(drop=True)


def clusters_of(lexicon: Lexicon, unit: Matrix, k: int | None, options: EmbedOptions | None) -> pd.DataFrame:
    """`cluster`'s table, indexed by the words' rows. Without `options`, no model is asked for names."""
    if k and k > len(unit):
        raise InputError(f"{len(unit)} words can't make {k} groups")
    groups, typicality = find_groups(unit, k)
    order = np.lexsort((-typicality, groups))
    rows_by_group = np.split(order, np.cumsum(np.bincount(groups))[:-1])
    members = [[lexicon.words[row] for row in rows[:_NAMING_MEMBERS]] for rows in rows_by_group]
    if len(members) < (k or 0):
        log.warning("there are only %d different vectors, and so as many groups", len(members))
    names = np.array(group_names(members, lexicon.vectors.origin, options), object)
    columns = {
        "cluster": groups[order] + 1,
        "name": names[groups[order]],
        "typicality": typicality[order].astype(float),
    }
    return lexicon.table(order, columns).set_axis(order)


def find_groups(unit: Matrix, k: int | None) -> tuple[Groups, Matrix]:
    """Each word's group, numbered by size, and its cosine to the group's centre.

    Ward's method groups a sample, and spherical k-means then takes in all words.
    """
    from scipy.cluster.hierarchy import fcluster, ward
    from sklearn.metrics import pairwise_distances, silhouette_score

    sample = unit[sample_of(len(unit), max(_SAMPLE, 2 * (k or 0)))]
    if len(sample) < 3 and not (k and k > 1):
        return _numbered(unit, np.zeros(len(unit), np.intp))
    distances = pairwise_distances(sample)
    tree = ward(distances[np.triu_indices(len(sample), 1)])

    def separation(count: int) -> float:
        groups = fcluster(tree, count, "maxclust")
        return float(silhouette_score(distances, groups, metric="precomputed")) if groups.max() > 1 else -1

    if not k:
        most = max(min(len(sample) // 3, _MOST_CHOSEN), 2)
        k = max(range(2, most + 1), key=separation)
    groups = fcluster(tree, k, "maxclust") - 1
    centres = _centres(sample, groups)
    for _ in range(_ROUNDS):
        nearest = np.concatenate([(unit[rows] @ centres.T).argmax(1) for rows in blocks_of(len(unit), BLOCK_ROWS)])
        loses_a_group = len(np.unique(nearest)) < len(centres)
        if len(groups) == len(unit) and (np.array_equal(nearest, groups) or loses_a_group):
            break
        groups = np.unique(nearest, return_inverse=True)[1]
        centres = _centres(unit, groups)
    return _numbered(unit, groups)


def _centres(unit: Matrix, groups: Groups) -> Matrix:
    from scipy.sparse import csr_array

    return unit_length(csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups))))) @ unit)


def _numbered(unit: Matrix, groups: Groups) -> tuple[Groups, Matrix]:
    groups = np.argsort(np.argsort(-np.bincount(groups), kind="stable"))[groups]
    centres = _centres(unit, groups)
    blocks = blocks_of(len(unit), BLOCK_ROWS)
    return groups, np.concatenate([np.einsum("id,id->i", unit[rows], centres[groups[rows]]) for rows in blocks])
