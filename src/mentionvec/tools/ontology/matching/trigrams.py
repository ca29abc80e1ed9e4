"""How alike names are spelt: the cosine of their character trigrams, by tf-idf."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix, best_first
from mentionvec.tools.ontology.matching.name_vectors import Indices

_MOST_BEARERS = 100  # of a trigram that proposes candidates, so that the work stays linear


class Trigrams:
    def __init__(self, left: Sequence[str], right: Sequence[str]) -> None:
        weighing = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), sublinear_tf=True, dtype=np.float32)
        both = weighing.fit_transform([*left, *right])
        self._left = both[: len(left)]
        self._right = both[len(left) :]

    def cosines(self, left: Indices, right: Indices) -> Matrix:
        """Of pairs of texts, by their places."""
        cosines = np.empty(len(left), np.float32)
        for block in blocks_of(len(left), 16 * BLOCK_ROWS):
            cosines[block] = self._left[left[block]].multiply(self._right[right[block]]).sum(1).A1
        return cosines

    def nearest(self, count: int) -> Indices:
        """Pairs of places: each left text with the right ones that share most of its rare trigrams."""
        is_rare = self._right.getnnz(axis=0) <= _MOST_BEARERS
        left = self._left[:, is_rare]
        right = self._right[:, is_rare].T.tocsr()
        pairs: list[tuple[int, int]] = []
        for block in blocks_of(left.shape[0], BLOCK_ROWS):
            shared = left[block] @ right
            for place, (start, stop) in enumerate(zip(shared.indptr, shared.indptr[1:], strict=False), block.start):
                best = best_first(shared.data[start:stop], count)
                pairs += [(place, other) for other in shared.indices[start + best].tolist()]
        return np.array(pairs, np.intp).reshape(-1, 2)
