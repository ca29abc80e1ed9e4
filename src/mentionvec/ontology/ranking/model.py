"""The ranker's model, and the lessons from which it learns."""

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

from mentionvec.ontology.ranking.evidence import Evidence, Pairs, first_guess
from mentionvec.ontology.ranking.sparse import Sparse, values_at
from mentionvec.vectors.nearness import Matrix

_LEAST_RIGHT = 12  # examples, below which nothing is learnt
_BLOCK = 100_000  # pairs


@dataclass(frozen=True)
class Lesson:
    """Pairs as they look while some known ones are hidden. Only a sample of the wrong ones is kept."""

    features: Matrix
    right: NDArray[np.bool_]
    weights: NDArray[np.float64]  # how many pairs each stands for

    @classmethod
    def of(
        cls, evidence: Evidence, pairs: Pairs, hidden: Sparse, most_wrong: int, generator: np.random.Generator
    ) -> Self:
        right = values_at(hidden, *pairs) > 0
        share = min(most_wrong / max(int((~right).sum()), 1), 1)
        kept = right | (generator.random(len(right)) < share)
        return cls(
            evidence.features((pairs[0][kept], pairs[1][kept])), right[kept], np.where(right[kept], 1, 1 / share)
        )

    @classmethod
    def joined(cls, lessons: Sequence["Lesson"]) -> Self:
        return cls(
            *(np.concatenate([getattr(one, part) for one in lessons]) for part in ("features", "right", "weights"))
        )


class Ranker:
    """Logistic regression and boosted trees, whose log odds are averaged."""

    def __init__(self, lessons: Sequence[Lesson], seed: int) -> None:
        self._models: list[Any] = []
        self.is_trained = min(sum(int((one.right == kind).sum()) for one in lessons) for kind in (0, 1)) >= _LEAST_RIGHT
        if not self.is_trained:
            return
        whole = Lesson.joined(lessons)
        # Unweighted, the few right pairs count for more. The sampling is undone in the odds.
        self._offset = -float(np.log(whole.weights[~whole.right].mean()))
        trees = HistGradientBoostingClassifier(
            learning_rate=0.12, max_iter=int(np.clip(whole.right.sum() // 6, 40, 120)), max_leaf_nodes=15,
            l2_regularization=5, max_features=0.3, max_bins=63, early_stopping=False, random_state=seed,
        )  # fmt: skip
        linear = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, solver="newton-cholesky", tol=1e-3))
        self._models = [model.fit(whole.features, whole.right) for model in (linear, trees)]

    def of_features(self, features: Matrix) -> Matrix:
        if not self.is_trained:
            return first_guess(features)
        log_odds = np.mean([model.decision_function(features) for model in self._models], axis=0)
        return np.asarray(expit(log_odds + self._offset), np.float32)

    def __call__(self, evidence: Evidence, pairs: Pairs) -> Matrix:
        """Each pair's chance of being right."""
        blocks = (slice(start, start + _BLOCK) for start in range(0, len(pairs[0]), _BLOCK))
        scores = [self.of_features(evidence.features((pairs[0][block], pairs[1][block]))) for block in blocks]
        return np.concatenate([np.zeros(0, np.float32), *scores])
