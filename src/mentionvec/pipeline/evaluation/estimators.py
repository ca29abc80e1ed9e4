"""A user's scikit-learn estimator for each class, under the protocol of the built-in classifiers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from mentionvec.core.registry import Plugin
from mentionvec.pipeline.evaluation.learners import Task, Tuned, Words, first_equals
from mentionvec.pipeline.evaluation.metrics import Scores, average_precision, best_threshold

Matrix = NDArray[np.float32]
_SCORING_METHODS = ("decision_function", "predict_proba", "predict")  # the first that an estimator has is used


@dataclass(frozen=True)
class Estimators:
    """The learner that asks a plug-in for a new estimator for each class."""

    plugin: Plugin
    seed: int
    threads: int

    def __call__(self, vectors: Matrix, tasks: Mapping[str, Task]) -> dict[str, Tuned]:
        equals = first_equals(vectors)
        with threadpool_limits(self.threads):
            return {name: self._tuned(vectors, equals, task) for name, task in tasks.items()}

    def _tuned(self, vectors: Matrix, equals: Words, task: Task) -> Tuned:
        estimator = self.plugin(self.seed)
        can_score = any(hasattr(estimator, method) for method in _SCORING_METHODS)
        if isinstance(estimator, type) or not (hasattr(estimator, "fit") and can_score):
            raise self.plugin.fault(f"must give a scikit-learn estimator, but gave {estimator!r:.60}")
        with self.plugin.blamed():
            estimator.fit(vectors[task.train.words], task.train.labels.astype(np.int64))
        decide = partial(self._scores, estimator, vectors, equals)
        scores = decide(task.valid.words)
        labels = task.valid.labels
        return Tuned(decide, average_precision(labels, scores), best_threshold(labels, scores), chosen={})

    def _scores(self, estimator: Any, vectors: Matrix, equals: Words, words: Words) -> Scores:
        """Words with equal vectors are asked about once, so that they tie."""
        distinct, places = np.unique(equals[words], return_inverse=True)
        method = next(method for method in _SCORING_METHODS if hasattr(estimator, method))
        with self.plugin.blamed():
            scores = np.asarray(getattr(estimator, method)(vectors[distinct]), np.float64)
        shape = (len(distinct), 2) if method == "predict_proba" else (len(distinct),)
        if scores.shape != shape:
            raise self.plugin.fault(f"must give the shape {shape} from {method}, but gave {scores.shape}")
        if not np.isfinite(scores).all():
            raise self.plugin.fault(f"gave a value that is not a finite number, from {method}")
        return scores[places, 1] if scores.ndim == 2 else scores[places]
