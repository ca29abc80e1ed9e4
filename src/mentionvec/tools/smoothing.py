"""Moving each word towards its nearest listed neighbours, which draws the members of a category together."""

import numpy as np

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix, sample_of, top_of_rows
from mentionvec.io.vectors.word_vectors import unit_length

_ANCHORS = 2000  # neighbours are sought among so many words, so that the time grows linearly
_NEIGHBOURS = 5
_WORDS_PER_NEIGHBOUR = 15  # so a short list has fewer
_PULL = 1.0  # of the neighbours' mean, against the word's own vector
_LEAST_WORDS = 30  # the mean of fewer is no centre, and their neighbours are not their kind


class Smoother:
    def __init__(self, listed: Matrix, centre_of_few: Matrix | None = None) -> None:
        anchors = unit_length(listed[sample_of(len(listed), _ANCHORS)].astype(np.float32))
        if len(listed) < _LEAST_WORDS:
            self._centre = np.zeros_like(anchors[0]) if centre_of_few is None else centre_of_few
            self._count = 0
        else:
            self._centre = anchors.mean(0)
            self._count = min(_NEIGHBOURS, len(listed) // _WORDS_PER_NEIGHBOUR)
        self._anchors = unit_length(anchors - self._centre)

    def centred(self, vectors: Matrix) -> Matrix:
        return unit_length(unit_length(vectors.astype(np.float32)) - self._centre)

    def __call__(self, vectors: Matrix) -> Matrix:
        """The vectors centred, pulled towards their neighbours by their cosines, and scaled to unit length."""
        smoothed = np.empty(vectors.shape, np.float32)
        for block in blocks_of(len(vectors), BLOCK_ROWS):
            unit = self.centred(vectors[block])
            if self._count:
                cosines = unit @ self._anchors.T
                cosines[cosines > 1 - 1e-5] = -1  # the word itself
                nearest = top_of_rows(cosines, self._count)
                weights = np.take_along_axis(cosines, nearest, 1).clip(min=0)
                unit += _PULL * unit_length(np.einsum("ij,ijd->id", weights, self._anchors[nearest]))
            smoothed[block] = unit_length(unit)
        return smoothed
