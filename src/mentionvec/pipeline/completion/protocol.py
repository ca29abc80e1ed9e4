"""How a model of ontology completion is tuned and scored, over folds and seeds."""

import logging
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.completion.features import Features
from mentionvec.pipeline.completion.folds import Benchmark
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.scores import METRICS, PROTOCOLS, CompletionScores
from mentionvec.pipeline.completion.scoring import Answers
from mentionvec.pipeline.evaluation.metrics import best_threshold, f1

log = logging.getLogger(__name__)
# From a graph, its nodes' features, the nodes that validate and a seed, to a score for each node and template.
Model = Callable[[Graph, Features, NDArray[np.bool_], int], Features]
ByName = Mapping[str, Features]
_MIN_NODES = 5  # so that one of them validates


def predict_everything(graph: Graph, features: Features, validating: NDArray[np.bool_], seed: int) -> Features:
    return np.zeros(graph.known.shape, np.float32)


class Prediction(NamedTuple):
    scores: Features  # by node and template
    thresholds: Mapping[str, float]  # by protocol
    validation_f1: float


Predictor = Callable[[Graph, Features, int], Prediction]  # the number is a seed


def on_held_out_nodes(model: Model) -> Predictor:
    """As li2019 do: some nodes leave the loss, and their known pairs choose one threshold."""

    def predict(graph: Graph, features: Features, seed: int) -> Prediction:
        validating = graph.validation_nodes(seed)
        scores = model(graph, features, validating, seed)
        labels = graph.known[validating].ravel()
        held_out = scores[validating].ravel()
        threshold = best_threshold(labels, held_out)
        return Prediction(scores, dict.fromkeys(PROTOCOLS, threshold), f1(labels, held_out >= threshold))

    return predict


def on_shuffled_vectors(predictor: Predictor) -> Predictor:
    """The control: each node gets another's vector."""

    def predict(graph: Graph, features: Features, seed: int) -> Prediction:
        return predictor(graph, np.random.default_rng([seed, len(features)]).permutation(features), seed)

    return predict


@dataclass(frozen=True)
class _Run:
    validation_f1: float
    tests: list[list[list[float]]]  # by fold that has gold pairs, protocol and metric


class Evaluation:
    """Scores models on a benchmark. All get the same graphs, and for a seed the same validation nodes."""

    def __init__(self, benchmark: Benchmark, with_vector: Container[str], seeds: Sequence[int]) -> None:
        graphs = ((Graph.of(fold.train, with_vector), fold.test) for fold in benchmark.folds)
        self._folds = [(graph, Answers(graph, test)) for graph, test in graphs if len(graph.nodes) >= _MIN_NODES]
        self._seeds = seeds
        self._coverage = float(np.mean([name in with_vector for name in benchmark.names] or [False]))
        self.gold_rules = [len(answers.gold_rules) for _, answers in self._folds if len(answers.gold_rules)]

    def score(self, method: str, predictor: Predictor, candidates: Mapping[str, ByName]) -> CompletionScores:
        """`candidates` are features by their settings, such as k=5. They compete under the first seed alone."""
        first, *others = self._seeds
        tried = {setting: self._run(predictor, features, first) for setting, features in candidates.items()}
        validation = {setting: run.validation_f1 for setting, run in tried.items()}
        best = max(validation, key=validation.__getitem__)
        log.info("%s: validation micro-F1 %s", method, validation)
        runs = [tried[best], *(self._run(predictor, candidates[best], seed) for seed in others)]
        values = np.array([run.tests for run in runs]).reshape(len(runs), -1, len(PROTOCOLS), len(METRICS))
        return CompletionScores(method, best, validation, self._coverage, self.gold_rules, values)

    def _run(self, predictor: Predictor, features: ByName, seed: int) -> _Run:
        validation = []
        tests = []
        for graph, answers in self._folds:
            scores, thresholds, quality = predictor(graph, np.array([features[name] for name in graph.nodes]), seed)
            validation.append(quality)
            if len(answers.gold_rules):
                tests.append([answers.score(scores, thresholds[protocol], protocol) for protocol in PROTOCOLS])
        return _Run(float(np.mean(validation)), tests)
