"""Scoring words by the labels' names, where there are no examples."""

import numpy as np

from mentionvec.io.vectors.nearest import Matrix, best_first
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.tools.classifier import fit

_STAND_INS = 3  # words that serve as a label's examples
_PROPERTY_STAND_INS = 8
_LEAST_COSINE = 0.1  # of a stand-in to its name
_PROPERTY_SHARE = 0.4  # of its stand-ins' score, from which a word has a property
_LEAST_PROPERTY_SCORE = 0.15


def scores_of_alternatives(names: Matrix, centred: Matrix, smoothed: Matrix) -> Matrix:
    """For labels that exclude each other: the mean of the cosine to the name, and of a ridge on its nearest words."""
    cosines = (centred + smoothed) @ names.T / 2
    nearest_name = cosines.argmax(1)
    rows = []
    labels = []
    for label in range(len(names)):
        own = np.where(nearest_name == label, cosines[:, label], 0)
        stand_ins = [row for row in best_first(own, _STAND_INS) if own[row] > _LEAST_COSINE]
        rows += stand_ins
        labels += [label] * len(stand_ins)
    if not rows:
        return np.asarray(cosines / 2)
    weights, _ = fit(smoothed[rows], np.eye(len(names), dtype=np.bool_)[labels])
    return np.asarray((smoothed @ weights + cosines) / 2)


def scores_of_property(name: Matrix, centred: Matrix, smoothed: Matrix) -> Matrix:
    """From 0 up, a word is taken to have the property. No other name plays a part."""
    cosines = (centred + smoothed) @ name / 2
    stand_ins = [row for row in best_first(cosines, _PROPERTY_STAND_INS) if cosines[row] > _LEAST_COSINE]
    if not stand_ins:
        return np.asarray(cosines - _LEAST_PROPERTY_SCORE)
    direction = name + np.average(smoothed[stand_ins], axis=0, weights=cosines[stand_ins])
    scores = smoothed @ unit_length(direction[None])[0]
    threshold = _PROPERTY_SHARE * np.average(scores[stand_ins], weights=cosines[stand_ins])
    return np.asarray(scores - max(threshold, _LEAST_PROPERTY_SCORE))
