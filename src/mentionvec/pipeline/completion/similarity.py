"""A model without the graph: a node fills the templates that similar nodes are known to fill."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.pipeline.completion.features import Features
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.evaluation.metrics import best_threshold, f1

TEMPERATURES = (0.025, 0.05, 0.1, 0.2)


def cosines(features: Features) -> Features:
    """The cosines between the centred features. A node's own is minus infinity, so it never votes for itself."""
    unit = unit_length(features - features.mean(0))
    similarities: Features = unit @ unit.T
    np.fill_diagonal(similarities, -np.inf)
    return similarities


def votes(similarities: Features, known: NDArray[np.bool_], temperature: float) -> Features:
    """For each row, the share of the softmax of its similarities that falls on each template's known instances."""
    return np.asarray(softmax(similarities / temperature, axis=1) @ csr_array(known, dtype=np.float32), np.float32)


def by_similarity(graph: Graph, features: Features, validating: NDArray[np.bool_], seed: int) -> Features:
    """Score by the training nodes' votes, at the temperature with the best micro-F1 on the validation nodes."""
    to_voters = cosines(features)[:, ~validating]
    known = graph.known[~validating]
    labels = graph.known[validating].ravel()

    def validation_f1(temperature: float) -> float:
        scores = votes(to_voters[validating], known, temperature).ravel()
        return f1(labels, scores >= best_threshold(labels, scores))

    return votes(to_voters, known, max(TEMPERATURES, key=validation_f1))
