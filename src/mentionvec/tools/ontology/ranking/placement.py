"""Further evidence for a new term's parent, which must be the best of the candidates and no mere ancestor."""

import numpy as np

from mentionvec.io.vectors.nearest import Matrix
from mentionvec.tools.ontology.ranking.concepts import Concepts
from mentionvec.tools.ontology.ranking.evidence import Evidence, Pairs, Templates
from mentionvec.tools.ontology.ranking.sparse import Indices, Sparse, pruned, values_at

_WIDTH = 40


class PlacementEvidence(Evidence):
    def __init__(self, concepts: Concepts, templates: Templates, known: Pairs) -> None:
        super().__init__(concepts, templates, known)
        filled = pruned(self.known, _WIDTH)
        self._votes = [*self._votes, (concepts.near_by_words.power(8) @ filled).power(1 / 8)]
        self._pointers = [*self._pointers, concepts.is_headed_by]
        # Whether a child of the anchor is as near, or is named too. Then the anchor may be too general.
        self._below = [
            (links.power(8) @ self._parents).power(1 / 8) for links in (concepts.is_headed_by, concepts.mentions)
        ]
        self._best = [_row_maxima(matrix) for matrix in (*self._votes, *self._pointers)]

    def _features(self, rows: Indices, columns: Indices) -> Matrix:
        anchors = self._templates.anchors[columns]
        values = [values_at(votes, rows, columns) for votes in self._votes]
        values += [values_at(pointers, rows, anchors) for pointers in self._pointers]
        behind_best = [own - best[rows] for own, best in zip(values, self._best, strict=True)]
        below = [values_at(matrix, rows, anchors) for matrix in self._below]
        return np.column_stack([super()._features(rows, columns), *behind_best, *below])


def _row_maxima(matrix: Sparse) -> Matrix:
    return np.asarray(matrix.max(1).toarray(), np.float32).ravel()
