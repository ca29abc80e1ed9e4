"""The ranker on a benchmark's folds. Its models and thresholds come from a fold's training rules alone."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import precision_recall_curve

from mentionvec.io.ontology.names import phrase_of
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.completion.features import Features, phrase_vectors, terms_behind
from mentionvec.pipeline.completion.folds import Benchmark
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.methods import EVERYTHING, OPEN_MODEL, RANDOM, RANKER, SHARED_WORD, ranker_with
from mentionvec.pipeline.completion.scores import METRICS, PROTOCOLS, CompletionScores
from mentionvec.pipeline.completion.scoring import Answers
from mentionvec.pipeline.completion.templates import SLOT, Knowledge, Rule
from mentionvec.tools.ontology.ranking.concepts import Concepts
from mentionvec.tools.ontology.ranking.evidence import Evidence, Pairs, Templates
from mentionvec.tools.ontology.ranking.model import Ranker, TrainingSet
from mentionvec.tools.ontology.ranking.sparse import Indices, sparse

_ROUNDS = 10
_NEGATIVES_PER_POSITIVE = 12  # in a training set


class FoldRanker:
    def __init__(self, train: Knowledge, graph: Graph, vectors: Mapping[str, Matrix], parts: int, seed: int) -> None:
        """As the published folds do, a training set hides one of so many `parts` of the groups of rules."""
        others = {*train.names, *map(_anchor, graph.templates)} - {*graph.nodes}
        rows = {name: row for row, name in enumerate([*graph.nodes, *sorted(others)])}
        columns = {template: column for column, template in enumerate(graph.templates)}
        absent = np.zeros_like(next(iter(vectors.values()), np.zeros(1, np.float32)))
        self._concepts = Concepts(list(map(phrase_of, rows)), np.array([vectors.get(name, absent) for name in rows]))
        self._templates = Templates(
            np.array([rows[_anchor(template)] for template in columns]),
            np.array([SLOT in template.body for template in columns]),
            np.array([len(template.body) + len(template.head) - 2 for template in columns]),
        )
        nodes, templates = np.array([(rows[name], columns[t]) for name, t in train.labels if t in columns]).T
        self._known = (nodes, templates)
        self._connected = len(graph.nodes)
        self.evidence = Evidence(self._concepts, self._templates, self._known)
        training_sets = self._training_sets(parts, np.random.default_rng(seed))
        self._rankers = {protocol: Ranker(training_sets[protocol], seed) for protocol in PROTOCOLS}
        self.thresholds = {protocol: _threshold(training_sets[protocol], seed) for protocol in PROTOCOLS}

    def scores(self, protocol: str, asked: Pairs) -> Matrix:
        """By node and template. Only the `asked` nodes and templates are scored, and in the open only candidates."""
        pairs = self._pairs(self.evidence, protocol, asked)
        scores = np.zeros((self._connected, len(self._templates.anchors)), np.float32)
        scores[pairs] = self._rankers[protocol](self.evidence, pairs)
        return scores

    def _pairs(self, evidence: Evidence, protocol: str, asked: Pairs) -> Pairs:
        if protocol == "open":
            return evidence.candidates(np.arange(self._connected), evidence.sizes > 0, 6)
        return evidence.unknown((asked[0].repeat(len(asked[1])), np.tile(asked[1], len(asked[0]))))

    def _training_sets(self, parts: int, generator: np.random.Generator) -> dict[str, list[TrainingSet]]:
        nodes, columns = self._known
        count = self._concepts.count
        anchors = self._templates.anchors[columns]
        upward = self._templates.upward[columns]
        _, groups = np.unique(np.where(upward, nodes * count + anchors, anchors * count + nodes), return_inverse=True)
        training_sets: dict[str, list[TrainingSet]] = {protocol: [] for protocol in PROTOCOLS}
        for number in range(_ROUNDS):
            if number % parts == 0:
                part_of: Indices = generator.permutation(groups.max() + 1)[groups] % parts
            hide = part_of == number % parts
            evidence = Evidence(self._concepts, self._templates, (nodes[~hide], columns[~hide]))
            found = hide & (evidence.sizes[columns] > 0) & (nodes < self._connected)
            hidden = sparse(nodes[found], columns[found], evidence.known.shape)
            if not found.any():
                continue
            for protocol in PROTOCOLS:
                pairs = self._pairs(evidence, protocol, (np.unique(nodes[found]), np.unique(columns[found])))
                most = max(_NEGATIVES_PER_POSITIVE * int(found.sum()), 1000)
                if len(pairs[0]):
                    training_sets[protocol].append(TrainingSet.of(evidence, pairs, hidden, most, generator))
        return training_sets


def _anchor(template: Rule) -> str:
    return template.head[0] if SLOT in template.body else template.body[0]


def _threshold(training_sets: Sequence[TrainingSet], seed: int) -> float:
    """The one with the best F1 on half of the training sets, for a ranker that was trained on the others."""
    if not any(part.labels.any() for part in training_sets[1::2]):
        return 0.0
    held_out = TrainingSet.joined(training_sets[1::2])
    scores = Ranker(training_sets[::2], seed).of_features(held_out.features)
    precision, recall, thresholds = precision_recall_curve(held_out.labels, scores, sample_weight=held_out.weights)
    f1 = (2 * precision * recall / (precision + recall).clip(min=1e-9))[:-1]
    return float(np.median(thresholds[f1 >= 0.97 * f1.max()]))  # the very peak is noise


def _answered(benchmark: Benchmark) -> Iterator[tuple[Knowledge, Graph, Answers]]:
    """The folds that have gold rules. All concepts take part, with or without a vector."""
    for fold in benchmark.folds:
        graph = Graph.of(fold.train, set(fold.train.names))
        if graph.nodes:
            answers = Answers(graph, fold.test)
            if len(answers.gold_rules):
                yield fold.train, graph, answers


def score_ranker(
    method: str, benchmark: Benchmark, vectors: Mapping[str, Matrix], parts: int, seeds: Sequence[int]
) -> Iterator[CompletionScores]:
    """With a model for each protocol, and then for the method RANKER with the open one alone."""
    values: dict[str, list[Any]] = {method: [], OPEN_MODEL: []}
    gold_rules = []
    for train, graph, answers in _answered(benchmark):
        gold_rules.append(len(answers.gold_rules))
        for seed in seeds:
            ranker = FoldRanker(train, graph, vectors, parts, seed)
            scores = {protocol: ranker.scores(protocol, answers.tested) for protocol in PROTOCOLS}
            values[method].append([answers.score(scores[p], ranker.thresholds[p], p) for p in PROTOCOLS])
            values[OPEN_MODEL].append([answers.score(scores["open"], ranker.thresholds["open"], p) for p in PROTOCOLS])
    coverage = float(np.mean([name in vectors for name in benchmark.names])) if vectors else 1.0
    for name, own in values.items():
        if own and (name == method or method == RANKER):
            yield CompletionScores(name, "", {}, coverage, gold_rules, _by_seed(own, len(seeds)))


def _score_rules(benchmark: Benchmark, seeds: int) -> Iterator[CompletionScores]:
    """The baselines that learn nothing."""
    for method, predict in ((SHARED_WORD, _sharing_a_word), (EVERYTHING, _everything)):
        values = []
        gold_rules = []
        for _, graph, answers in _answered(benchmark):
            gold_rules.append(len(answers.gold_rules))
            predicted = predict(graph)
            values += [[answers.score(predicted, 1, protocol) for protocol in PROTOCOLS]] * seeds
        if values:
            yield CompletionScores(method, "", {}, 1.0, gold_rules, _by_seed(values, seeds))


def _everything(graph: Graph) -> Matrix:
    return np.ones(graph.known.shape, np.float32)


def _sharing_a_word(graph: Graph) -> Matrix:
    """1 where a node and a template's anchor have a word in common, and are not one concept."""
    anchors = list(map(_anchor, graph.templates))
    words = CountVectorizer(analyzer=lambda name: phrase_of(name).split() or [name]).fit([*graph.nodes, *anchors])
    shared = (words.transform(graph.nodes) @ words.transform(anchors).T).astype(np.bool_).toarray()
    return np.asarray(shared & np.not_equal.outer(graph.nodes, anchors), np.float32)


def _by_seed(values: Sequence[Any], seeds: int) -> NDArray[np.float64]:
    return np.array(values).reshape(-1, seeds, len(PROTOCOLS), len(METRICS)).swapaxes(0, 1)


def rank_ontology(
    ontology: Path, vectors: WordVectors | None, settings: Mapping[str, Any]
) -> Iterator[CompletionScores]:
    """The ranker's scores with these vectors, or without any those of the controls."""
    benchmark = Benchmark.load(ontology)
    phrases = {name: phrase_of(name) for name in benchmark.names}
    rows: dict[str, dict[str, Features]]
    if vectors is None:
        noise = np.random.default_rng(settings["seeds"][0]).standard_normal((len(phrases), 300), np.float32)
        rows = {
            ranker_with("no vectors"): {},
            ranker_with(RANDOM): dict(zip(phrases, noise, strict=True)),
        }
        yield from _score_rules(benchmark, len(settings["seeds"]))
    else:
        terms = terms_behind(phrases.values(), vectors.words, back_off=True)
        matrix = next(variant.vectors for variant in vectors.variants if variant.setting == settings["variant"])
        by_phrase = dict(zip(terms, phrase_vectors(terms, vectors.words, matrix), strict=True))
        rows = {
            settings["method"]: {name: by_phrase[phrase] for name, phrase in phrases.items() if phrase in by_phrase}
        }
    for method, by_name in rows.items():
        yield from score_ranker(method, benchmark, by_name, settings["parts"], settings["seeds"])
