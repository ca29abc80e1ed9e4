"""The outlier baseline: keep the share of mentions that lies nearest to a mean."""

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import require_choice
from mentionvec.pipeline.filtering.pool import Pool

SCOPES = ("word", "global")


def shares_nearer(pool: Pool, scope: str) -> NDArray[np.float64]:
    """For each mention, the share of mentions that are nearer to the mean: of its word, or of the whole pool.

    Keeping a share s means keeping the values below s, which rounds the number kept up.
    """
    require_choice("outlier scope", scope, SCOPES)
    if scope == "word":
        return np.concatenate([_rank(_distances(rows, rows.mean(0))) for _, rows in pool.words()])
    centroid = np.sum([rows.sum(0, dtype=np.float64) for _, rows in pool.words()], axis=0) / len(pool)
    return _rank(np.concatenate([_distances(rows, centroid.astype(np.float32)) for _, rows in pool.words()]))


def _distances(rows: NDArray[np.float32], centre: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.linalg.norm(rows - centre, axis=1))


def _rank(distances: NDArray[np.float32]) -> NDArray[np.float64]:
    return np.argsort(np.argsort(distances, kind="stable")) / len(distances)
