"""The ranker's model, and its training sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.tools.ontology.ranking.evidence import Evidence, Pairs, first_guess
from mentionvec.tools.ontology.ranking.sparse import Sparse, values_at

_LEAST_EXAMPLES = 12  # positive ones and negative ones, below which nothing is learnt
_BLOCK = 100_000  # pairs


@dataclass(frozen=True)
class TrainingSet:
    """The features of candidate pairs while some known pairs are hidden. The hidden ones are the positives."""

    features: Matrix
    labels: NDArray[np.bool_]
    weights: NDArray[np.float64]  # how many pairs each stands for, since the negatives are sampled

    @classmethod
    def of(
        cls, evidence: Evidence, pairs: Pairs, hidden: Sparse, most_negatives: int, generator: np.random.Generator
    ) -> Self:
        labels = values_at(hidden, *pairs) > 0
        sampled_share = min(most_negatives / max(int((~labels).sum()), 1), 1)
        kept = labels | (generator.random(len(labels)) < sampled_share)
        features = evidence.features((pairs[0][kept], pairs[1][kept]))
        return cls(features, labels[kept], weights=np.where(labels[kept], 1, 1 / sampled_share))

    @classmethod
    def joined(cls, parts: Sequence["TrainingSet"]) -> Self:
        return cls(
            np.concatenate([part.features for part in parts]),
            np.concatenate([part.labels for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )


class Ranker:
    """Logistic regression and boosted trees, whose log odds are averaged."""

    def __init__(self, training_sets: Sequence[TrainingSet], seed: int) -> None:
        self._models: list[Any] = []
        positives = sum(int(part.labels.sum()) for part in training_sets)
        negatives = sum(int((~part.labels).sum()) for part in training_sets)
        self.is_trained = min(positives, negatives) >= _LEAST_EXAMPLES
        if not self.is_trained:
            return
        training = TrainingSet.joined(training_sets)
        # Unweighted, the few positives count for more. The sampling is undone in the odds.
        self._offset = -float(np.log(training.weights[~training.labels].mean()))
        trees = HistGradientBoostingClassifier(
            learning_rate=0.12,
            max_iter=int(np.clip(positives // 6, 40, 120)),
            max_leaf_nodes=15,
            l2_regularization=5,
            max_features=0.3,
            max_bins=63,
            early_stopping=False,
            random_state=seed,
        )
        linear = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, solver="newton-cholesky", tol=1e-3))
        self._models = [model.fit(training.features, training.labels) for model in (linear, trees)]

    def of_features(self, features: Matrix) -> Matrix:
        if not self.is_trained:
            return first_guess(features)
        log_odds = np.mean([model.decision_function(features) for model in self._models], axis=0)
        return np.asarray(expit(log_odds + self._offset), np.float32)

    def __call__(self, evidence: Evidence, pairs: Pairs) -> Matrix:
        """Each pair's probability of being right."""
        concepts, templates = pairs
        scores = np.zeros(len(concepts), np.float32)
        for block in blocks_of(len(concepts), _BLOCK):
            scores[block] = self.of_features(evidence.features((concepts[block], templates[block])))
        return scores
