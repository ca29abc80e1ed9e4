"""What the protocol asks of a kind of classifier."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.datasets.classes import Examples
from mentionvec.pipeline.evaluation.metrics import Scores
from mentionvec.pipeline.evaluation.settings import FOR_DATASET

Words = NDArray[np.int32]


def first_equals(vectors: NDArray[np.float32]) -> Words:
    """For each word, the first with the same vector. They must tie, but BLAS rounds a row by its place."""
    seen: dict[bytes, int] = {}
    return np.array([seen.setdefault(vector.tobytes(), word) for word, vector in enumerate(vectors)], np.int32)


def best_settings(validation: Sequence[Sequence[float]], choose: str) -> list[int]:
    """For each class or scale, the place of its setting, given the validation scores of all. The first equal wins."""
    scores = np.array(validation)
    if choose == FOR_DATASET:
        scores[:] = scores.mean(0)
    is_best = scores >= scores.max(1, keepdims=True) - 1e-12
    return [int(place) for place in is_best.argmax(1)]


@dataclass(frozen=True)
class Task:
    """All that a classifier may see of a class."""

    train: Examples
    valid: Examples

    def has_words_of(self, other: "Task") -> bool:
        pairs = ((self.train, other.train), (self.valid, other.valid))
        return all(np.array_equal(mine.words, theirs.words) for mine, theirs in pairs)


@dataclass(frozen=True)
class Tuned:
    decide: Callable[[Words], Scores]
    validation_ap: float
    threshold: float
    chosen: dict[str, float]  # what else validation data decided, such as C


# From a vector for each of the dataset's words, and the classes by name, to a classifier for each class.
Learner = Callable[[NDArray[np.float32], Mapping[str, Task]], dict[str, Tuned]]
