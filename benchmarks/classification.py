"""The SVM grid, on one core. Both choose C for each class, which takes the same fits as one C for all."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.harness import print_race, race
from benchmarks.inputs import Inputs
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.evaluation.protocol import evaluate
from mentionvec.pipeline.evaluation.settings import DEFAULT_C, FOR_CLASS
from mentionvec.pipeline.evaluation.svm import Svm

Work = Callable[[], np.ndarray]  # gives each class's AP and F1


def _load(dataset: Path, vectors: Path) -> tuple[Dataset, WordVectors]:
    threadpool_limits(1)
    loaded = WordVectors.load(vectors)
    return Dataset.load(dataset), WordVectors(loaded.words, loaded.variants[:1])


def svc_loop(*paths: Path) -> Work:
    dataset, vectors = _load(*paths)
    vector_of = dict(zip(vectors.words, vectors.variants[0].vectors, strict=True))
    covered = np.array([word in vector_of for word in dataset.words])

    def score(parts: dict) -> tuple[float, float]:
        examples = (e.among(covered) for e in parts.values())
        train, valid, test = ((np.array([vector_of[dataset.words[w]] for w in e.words]), e.labels) for e in examples)
        fits = [SVC(kernel="linear", C=c).fit(*train) for c in DEFAULT_C]
        decisions = [fit.decision_function(valid[0]) for fit in fits]
        best = np.argmax([round(average_precision_score(valid[1], scores), 12) for scores in decisions])
        precision, recall, thresholds = (a[::-1] for a in precision_recall_curve(valid[1], decisions[best]))
        balance = (2 * precision * recall / np.maximum(precision + recall, 1e-12))[1:].round(12)
        scores = fits[best].decision_function(test[0])
        return average_precision_score(test[1], scores), f1_score(test[1], scores >= thresholds[balance.argmax()])

    def usable(parts: dict) -> bool:
        return all(examples.among(covered).labels.any() for examples in parts.values())

    return lambda: np.array([score(parts) for parts in dataset.classes.values() if usable(parts)]).T


def ours(*paths: Path) -> Work:
    dataset, vectors = _load(*paths)

    def work() -> np.ndarray:
        (scores,) = evaluate(dataset, vectors, Svm(choose=FOR_CLASS), scored_words=vectors.words)
        return np.array([scores.per_class["AP"], scores.per_class["F1"]])

    return work


def run(inputs: Inputs) -> None:
    paths = inputs.dataset, inputs.word_vectors
    results = race(
        {"a loop of SVC fits": partial(svc_loop, *paths), "mentionvec": partial(ours, *paths)}, inputs.repeats
    )
    reference = results["a loop of SVC fits"].result

    def check(scores: np.ndarray) -> str:
        return "{:.2f}, {:.2f}; {:.1g}".format(*100 * scores.mean(1), np.abs(scores - reference).max())

    title = f"The SVM grid on {inputs.dataset.parent.name}, on one core"
    print_race(title, results, "MAP, F1; largest difference in a class", check)
