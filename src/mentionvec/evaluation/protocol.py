"""The evaluation protocol: which words and classes count, and how a method's setting is chosen."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from mentionvec.errors import InputError
from mentionvec.evaluation.datasets import Dataset, Examples
from mentionvec.evaluation.learners import Learner, Task, Tuned
from mentionvec.evaluation.metrics import average_precision, f1
from mentionvec.evaluation.scores import MethodScores
from mentionvec.records import spelling
from mentionvec.word_vectors import Variant, WordVectors

_ABSENT = -1


def look_up(words: Sequence[str], known: Sequence[str]) -> NDArray[np.intp]:
    """Each word's place in `known`: as it is written, or else whatever its case and its `_` or space."""
    exact = {word: row for row, word in reversed(list(enumerate(known)))}
    loose = {spelling(word).lower(): row for row, word in reversed(list(enumerate(known)))}
    return np.array([exact.get(word, loose.get(spelling(word).lower(), _ABSENT)) for word in words], np.intp)


def words_with_vectors(dataset: Dataset, vectors: WordVectors) -> list[str]:
    return [w for w, row in zip(dataset.words, look_up(dataset.words, vectors.words), strict=True) if row != _ABSENT]


def evaluate(
    dataset: Dataset, vectors: WordVectors, learner: Learner, *, scored_words: Collection[str] | None = None
) -> list[MethodScores]:
    """Score each method on `scored_words`, by default all. One of those that has no vector gets the mean vector."""
    wanted = set(dataset.words if scored_words is None else scored_words)
    included = np.array([word in wanted for word in dataset.words])
    rows = look_up(dataset.words, vectors.words)
    covered = included & (rows != _ABSENT)
    if not covered.any():
        raise InputError(f"none of the dataset's {len(dataset.words)} words has a vector")
    classes = {name: {p: e.among(included) for p, e in parts.items()} for name, parts in dataset.classes.items()}
    # Whether a class is tuned must not depend on its test data.
    tasks = {
        name: Task(parts["train"], parts["valid"])
        for name, parts in classes.items()
        if _has_both_labels(parts["train"]) and parts["valid"].labels.any()
    }
    tested = [name for name in tasks if classes[name]["test"].labels.any()]
    if not tested:
        raise InputError("no class has training negatives, and positives in all three parts, among the scored words")

    def score(variants: list[Variant]) -> MethodScores:
        validation: dict[str, float] = {}
        for variant in variants:
            inputs = np.where((rows == _ABSENT)[:, None], variant.vectors.mean(0), variant.vectors[rows])
            tuned = learner(inputs, tasks)
            mean_ap = float(np.mean([classifier.validation_ap for classifier in tuned.values()]))
            if mean_ap > max(validation.values(), default=-1):
                best, classifiers = variant, tuned
            validation[variant.setting] = mean_ap
        results = [_test(classifiers[name], classes[name]["test"]) for name in tested]
        return MethodScores(
            **best.facts(),
            validation_map=validation,
            coverage=float(covered.mean()),
            skipped=[name for name in classes if name not in tested],
            classes=tested,
            per_class={column: np.array([row[column] for row in results], np.float64) for column in results[0]},
        )

    return [score(list(variants)) for _, variants in groupby(vectors.variants, lambda v: (v.sentences, v.method))]


def _has_both_labels(examples: Examples) -> bool:
    return bool(examples.labels.any() and not examples.labels.all())


def _test(classifier: Tuned, test: Examples) -> dict[str, float]:
    scores, threshold = classifier.decide(test.words), classifier.threshold
    results = {"AP": average_precision(test.labels, scores), "F1": f1(test.labels, scores >= threshold)}
    return results | {"threshold": threshold} | classifier.chosen
