"""The protocol of word similarity: cosines against people's scores."""

from collections.abc import Collection

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.io.vectors.word_vectors import Variant, WordVectors, unit_length
from mentionvec.pipeline.datasets.pairs import Pairs
from mentionvec.pipeline.evaluation.coverage import Coverage
from mentionvec.pipeline.evaluation.scores import MethodScores

_MIN_PAIRS = 3


def evaluate_pairs(
    data: Pairs, vectors: WordVectors, scored_words: Collection[str] | None = None
) -> list[MethodScores]:
    """Score each variant on the pairs whose words are both scored. Nothing is tuned: there is no validation part."""
    coverage = Coverage.of(data.words, vectors, scored_words)
    scored = coverage.scored[data.pairs].all(1)
    if scored.sum() < _MIN_PAIRS:
        raise InputError(f"only {scored.sum()} of the {len(data.pairs)} pairs have vectors for both words")
    pairs = data.pairs[scored]

    def score(variant: Variant) -> MethodScores:
        unit = unit_length(coverage.inputs(variant).astype(np.float64))
        cosines = (unit[pairs[:, 0]] * unit[pairs[:, 1]]).sum(1).round(12)  # so that equal vectors tie
        return MethodScores(
            **variant.metadata(),
            validation_map={},
            coverage=float(coverage.covered[data.pairs].all(1).mean()),
            skipped=[],
            classes=[f"{data.words[first]}\t{data.words[second]}" for first, second in pairs],
            per_class={"gold": data.scores[scored], "predicted": cosines},
            correlations=["spearman"],
        )

    return list(map(score, vectors.variants))
