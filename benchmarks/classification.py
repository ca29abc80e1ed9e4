"""The grid of C for the SVM or the SVR, on one core. Both contestants choose one C for the dataset."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score
from sklearn.svm import SVC, SVR
from threadpoolctl import threadpool_limits

from benchmarks.harness import print_race, race
from benchmarks.inputs import Inputs
from mentionvec.io import store
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets.classes import Dataset, Examples
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.evaluation.coverage import Coverage
from mentionvec.pipeline.evaluation.protocol import evaluate
from mentionvec.pipeline.evaluation.regression import evaluate_ratings
from mentionvec.pipeline.evaluation.settings import DEFAULT_C
from mentionvec.pipeline.evaluation.svm import Svm

Work = Callable[[], np.ndarray]  # gives each class's AP, or each scale's Spearman


def _load(dataset: Path, vectors: Path, classes: slice) -> tuple[Dataset, WordVectors]:
    threadpool_limits(1)
    whole = Dataset.load(dataset)
    loaded = WordVectors.load(vectors)
    some = replace(whole, classes=dict(list(whole.classes.items())[classes]))
    return some, WordVectors(loaded.words, loaded.variants[:1])


def svc_loop(*paths: Path, classes: slice) -> Work:
    dataset, vectors = _load(*paths, classes)
    vector_of = dict(zip(vectors.words, vectors.variants[0].vectors, strict=True))
    covered = np.array([word in vector_of for word in dataset.words])

    def validate(parts: dict) -> list[tuple[float, SVC]]:
        train, valid, _ = (inputs_and_labels(examples) for examples in parts.values())
        fits = (SVC(kernel="linear", C=c).fit(*train) for c in DEFAULT_C)
        return [(average_precision_score(valid[1], fit.decision_function(valid[0])), fit) for fit in fits]

    def inputs_and_labels(examples: Examples) -> tuple[np.ndarray, np.ndarray]:
        scored = examples.among(covered)
        return np.array([vector_of[dataset.words[word]] for word in scored.words]), scored.labels

    def work() -> np.ndarray:
        tuned = [parts for parts in dataset.classes.values() if all(map(has_positives, list(parts.values())[:2]))]
        by_class = list(map(validate, tuned))
        best = np.mean([[quality for quality, _ in fits] for fits in by_class], axis=0).round(12).argmax()
        tests = (
            (fits[best][1], *inputs_and_labels(parts["test"])) for fits, parts in zip(by_class, tuned, strict=True)
        )
        return np.array([average_precision_score(y, fit.decision_function(x)) for fit, x, y in tests if y.any()])

    def has_positives(examples: Examples) -> bool:
        return bool(examples.among(covered).labels.any())

    return work


def ours(*paths: Path, classes: slice) -> Work:
    dataset, vectors = _load(*paths, classes)
    return lambda: evaluate(dataset, vectors, Svm(), scored_words=vectors.words)[0].per_class["AP"]


def svr_loop(*paths: Path, classes: slice) -> Work:
    threadpool_limits(1)
    ratings = Ratings.load(paths[0])
    vectors = WordVectors.load(paths[1])
    coverage = Coverage.of(ratings.words, vectors, vectors.words)
    inputs = coverage.inputs(vectors.variants[0])
    train, valid, test = (coverage.scored & (ratings.parts == part) for part in range(3))

    def work() -> np.ndarray:
        scales = ratings.values.T[classes]
        fits = [[SVR(kernel="linear", C=c).fit(inputs[train], scale[train]) for scale in scales] for c in DEFAULT_C]

        def correlations(by_scale: list[SVR], part: np.ndarray) -> np.ndarray:
            pairs = zip(by_scale, scales, strict=True)
            return np.array([spearmanr(fit.predict(inputs[part]), scale[part])[0] for fit, scale in pairs])

        return correlations(max(fits, key=lambda by_scale: correlations(by_scale, valid).mean()), test)

    return work


def our_regression(*paths: Path, classes: slice) -> Work:
    whole = Ratings.load(paths[0])
    ratings = replace(whole, scales=whole.scales[classes], values=whole.values[:, classes])
    loaded = WordVectors.load(paths[1])
    vectors = WordVectors(loaded.words, loaded.variants[:1])

    def work() -> np.ndarray:
        scales = evaluate_ratings(ratings, vectors, DEFAULT_C, vectors.words)
        return np.array([spearmanr(scale.per_class["gold"], scale.per_class["predicted"])[0] for scale in scales])

    return work


def compare(dataset: Path, vectors: Path, repeats: int, classes: slice = slice(None)) -> None:
    peer, own = (svr_loop, our_regression) if store.kind_of(dataset) == "ratings" else (svc_loop, ours)
    contestants = {"a loop of scikit-learn's fits": peer, "mentionvec": own}
    results = race({name: partial(f, dataset, vectors, classes=classes) for name, f in contestants.items()}, repeats)
    reference = next(iter(results.values())).result

    def check(scores: np.ndarray) -> str:
        return f"{100 * scores.mean():.2f}; {100 * np.abs(scores - reference).max():.2f}"

    title = f"The grid of C on {dataset.parent.name}'s {dataset.name}, on one core"
    print_race(title, results, "MAP or Spearman; largest difference in a class", check)


def run(inputs: Inputs) -> None:
    compare(inputs.dataset, inputs.word_vectors, inputs.repeats)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classification", description=__doc__)
    parser.add_argument("dataset", type=Path, help="a run's dataset.h5 or in-domain.h5")
    parser.add_argument("vectors", type=Path, help="a words.h5 of that dataset")
    parser.add_argument("--every", type=int, default=1, help="take only every nth class or scale: the loop takes hours")
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    compare(options.dataset, options.vectors, options.repeats, slice(None, None, options.every))
