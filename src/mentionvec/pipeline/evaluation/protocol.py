"""The protocol of classification: which classes count, and how a method's setting is chosen."""

from collections.abc import Collection

import numpy as np

from mentionvec.io.vectors.word_vectors import Variant, WordVectors
from mentionvec.pipeline.datasets.classes import Dataset, Examples
from mentionvec.pipeline.evaluation.coverage import Coverage, TooFewWords
from mentionvec.pipeline.evaluation.learners import Learner, Task, Tuned
from mentionvec.pipeline.evaluation.metrics import Scores, average_precision, f1
from mentionvec.pipeline.evaluation.scores import MethodScores, Predictions


def evaluate(
    dataset: Dataset, vectors: WordVectors, learner: Learner, *, scored_words: Collection[str] | None = None
) -> list[MethodScores]:
    """Score each method on `scored_words`, by default all. One of those that has no vector gets the mean vector."""
    coverage = Coverage.of(dataset.words, vectors, scored_words)
    classes = {name: {p: e.among(coverage.scored) for p, e in parts.items()} for name, parts in dataset.classes.items()}
    # Whether a class is tuned must not depend on its test data.
    tasks = {
        name: Task(parts["train"], parts["valid"])
        for name, parts in classes.items()
        if _has_both_labels(parts["train"]) and parts["valid"].labels.any()
    }
    tested = [name for name in tasks if classes[name]["test"].labels.any()]
    if not tested:
        raise TooFewWords("no class has training negatives, and positives in all three parts, among the scored words")

    def score(variants: list[Variant]) -> MethodScores:
        validation: dict[str, float] = {}
        for previous, variant in zip([None, *variants], variants, strict=False):
            if previous and np.array_equal(previous.vectors, variant.vectors):  # as with every k above n
                validation[variant.setting] = validation[previous.setting]
                continue
            tuned = learner(coverage.inputs(variant), tasks)
            mean_ap = float(np.mean([classifier.validation_ap for classifier in tuned.values()]))
            if mean_ap > max(validation.values(), default=-1):
                best = variant
                classifiers = tuned
            validation[variant.setting] = mean_ap
        tests = [classes[name]["test"] for name in tested]
        scores = [classifiers[name].decide(test.words) for name, test in zip(tested, tests, strict=True)]
        results = [
            _test(classifiers[name], test, decisions)
            for name, test, decisions in zip(tested, tests, scores, strict=True)
        ]
        return MethodScores(
            **best.metadata(),
            validation_map=validation,
            coverage=float(coverage.covered.mean()),
            skipped=[name for name in classes if name not in tested],
            classes=tested,
            per_class={column: np.array([row[column] for row in results], np.float64) for column in results[0]},
            predictions=Predictions.of(dataset.words, tests, scores),
        )

    return [score(variants) for variants in vectors.methods()]


def _has_both_labels(examples: Examples) -> bool:
    return bool(examples.labels.any() and not examples.labels.all())


def _test(classifier: Tuned, test: Examples, scores: Scores) -> dict[str, float]:
    threshold = classifier.threshold
    results = {"AP": average_precision(test.labels, scores), "F1": f1(test.labels, scores >= threshold)}
    return results | {"threshold": threshold} | classifier.chosen
