"""The evaluation protocol: which words and classes count, and how a method's setting is chosen."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from mentionvec.errors import InputError
from mentionvec.evaluation.datasets import Dataset, Examples
from mentionvec.evaluation.metrics import average_precision, f1
from mentionvec.evaluation.scores import MethodScores
from mentionvec.evaluation.svm import DEFAULT_C, Classifier, LinearKernel, tune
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
    dataset: Dataset,
    vectors: WordVectors,
    *,
    scored_words: Collection[str] | None = None,
    grid: Sequence[float] = DEFAULT_C,
    threads: int = 1,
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
    tunable = {name: p for name, p in classes.items() if _has_both_labels(p["train"]) and p["valid"].labels.any()}
    tested = [name for name, parts in tunable.items() if parts["test"].labels.any()]
    if not tested:
        raise InputError("no class has training negatives, and positives in all three parts, among the scored words")

    def kernel_of(variant: Variant) -> LinearKernel:
        return LinearKernel(np.where((rows == _ABSENT)[:, None], variant.vectors.mean(0), variant.vectors[rows]))

    def tune_all(variant: Variant) -> dict[str, Classifier]:
        kernel = kernel_of(variant)
        with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:  # libsvm releases the interpreter's lock
            tuned = pool.map(lambda parts: tune(kernel, parts["train"], parts["valid"], grid), tunable.values())
            return dict(zip(tunable, tuned, strict=True))

    def score(variants: list[Variant]) -> MethodScores:
        candidates = [tune_all(variant) for variant in variants]
        validation = [float(np.mean([c.validation_ap for c in tuned.values()])) for tuned in candidates]
        best = int(np.argmax(validation))
        kernel, classifiers = kernel_of(variants[best]), [candidates[best][name] for name in tested]
        results = [_test(kernel, c, classes[name]["test"]) for name, c in zip(tested, classifiers, strict=True)]
        return MethodScores(
            **variants[best].facts(),
            validation_map={variant.setting: value for variant, value in zip(variants, validation, strict=True)},
            coverage=float(covered.mean()),
            skipped=[name for name in classes if name not in tested],
            classes=tested,
            per_class={
                "AP": np.array([precision for precision, _ in results]),
                "F1": np.array([balance for _, balance in results]),
                "C": np.array([classifier.c for classifier in classifiers], np.float64),
                "threshold": np.array([classifier.threshold for classifier in classifiers]),
            },
        )

    return [score(list(variants)) for _, variants in groupby(vectors.variants, lambda variant: variant.method)]


def _has_both_labels(examples: Examples) -> bool:
    return bool(examples.labels.any() and not examples.labels.all())


def _test(kernel: LinearKernel, classifier: Classifier, test: Examples) -> tuple[float, float]:
    scores = classifier.decide(kernel, test.words)
    return average_precision(test.labels, scores), f1(test.labels, scores >= classifier.threshold)
