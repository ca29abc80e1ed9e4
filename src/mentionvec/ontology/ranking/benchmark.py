"""The ranker on a benchmark's folds. Its models and thresholds come from a fold's training rules alone."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.metrics import precision_recall_curve

from mentionvec.ontology.folds import Benchmark
from mentionvec.ontology.graph import Graph
from mentionvec.ontology.names import phrase_of
from mentionvec.ontology.ranking.concepts import Concepts
from mentionvec.ontology.ranking.evidence import Evidence, Pairs, Templates
from mentionvec.ontology.ranking.model import Lesson, Ranker
from mentionvec.ontology.ranking.sparse import Places, sparse
from mentionvec.ontology.scores import METRICS, PROTOCOLS, CompletionScores
from mentionvec.ontology.scoring import Answers
from mentionvec.ontology.templates import SLOT, Knowledge, Rule
from mentionvec.vectors.nearness import Matrix

_LESSONS = 10
_WRONG_PER_RIGHT = 12  # in a lesson


class FoldRanker:
    def __init__(self, train: Knowledge, graph: Graph, vectors: Mapping[str, Matrix], parts: int, seed: int) -> None:
        """As the published folds do, a lesson hides one of so many `parts` of the groups of rules."""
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
        self._known, self._connected = (nodes, templates), len(graph.nodes)
        self.evidence = Evidence(self._concepts, self._templates, self._known)
        lessons = self._lessons(parts, np.random.default_rng(seed))
        self._rankers = {protocol: Ranker(lessons[protocol], seed) for protocol in PROTOCOLS}
        self.thresholds = {protocol: _threshold(lessons[protocol], seed) for protocol in PROTOCOLS}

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

    def _lessons(self, parts: int, generator: np.random.Generator) -> dict[str, list[Lesson]]:
        (nodes, columns), count = self._known, self._concepts.count
        anchors, upward = self._templates.anchors[columns], self._templates.upward[columns]
        _, groups = np.unique(np.where(upward, nodes * count + anchors, anchors * count + nodes), return_inverse=True)
        lessons: dict[str, list[Lesson]] = {protocol: [] for protocol in PROTOCOLS}
        for number in range(_LESSONS):
            if number % parts == 0:
                part_of: Places = generator.permutation(groups.max() + 1)[groups] % parts
            hide = part_of == number % parts
            evidence = Evidence(self._concepts, self._templates, (nodes[~hide], columns[~hide]))
            found = hide & (evidence.sizes[columns] > 0) & (nodes < self._connected)
            hidden = sparse(nodes[found], columns[found], evidence.known.shape)
            for protocol in PROTOCOLS if found.any() else ():
                pairs = self._pairs(evidence, protocol, (np.unique(nodes[found]), np.unique(columns[found])))
                most = max(_WRONG_PER_RIGHT * int(found.sum()), 1000)
                lessons[protocol] += [Lesson.of(evidence, pairs, hidden, most, generator)] if len(pairs[0]) else []
        return lessons


def _anchor(template: Rule) -> str:
    return template.head[0] if SLOT in template.body else template.body[0]


def _threshold(lessons: Sequence[Lesson], seed: int) -> float:
    """The one with the best F1 on half of the lessons, for a ranker that has had the others."""
    if len(lessons) < 2 or not (held_out := Lesson.joined(lessons[1::2])).right.any():
        return 0.0
    scores = Ranker(lessons[::2], seed).of_features(held_out.features)
    precision, recall, thresholds = precision_recall_curve(held_out.right, scores, sample_weight=held_out.weights)
    f1 = (2 * precision * recall / (precision + recall).clip(min=1e-9))[:-1]
    return float(np.median(thresholds[f1 >= 0.97 * f1.max()]))  # the very peak is noise


def score_ranker(
    method: str, benchmark: Benchmark, vectors: Mapping[str, Matrix] | None, parts: int, seeds: Sequence[int]
) -> CompletionScores | None:
    """On all concepts, with or without a vector. With None for `vectors`, every candidate is predicted instead."""
    values, gold_rules = [], []
    for fold in benchmark.folds:
        graph = Graph.of(fold.train, set(fold.train.names))
        if not graph.nodes or not len((answers := Answers(graph, fold.test)).gold_rules):
            continue
        gold_rules.append(len(answers.gold_rules))
        for seed in seeds:
            if vectors is None:
                values.append([answers.score(np.zeros(graph.known.shape, np.float32), 0, p) for p in PROTOCOLS])
                continue
            ranker = FoldRanker(fold.train, graph, vectors, parts, seed)
            values.append([answers.score(ranker.scores(p, answers.tested), ranker.thresholds[p], p) for p in PROTOCOLS])
    if not values:
        return None
    by_seed = np.array(values).reshape(len(gold_rules), len(seeds), len(PROTOCOLS), len(METRICS)).swapaxes(0, 1)
    coverage = float(np.mean([name in vectors for name in benchmark.names])) if vectors else 1.0
    return CompletionScores(method, "", {}, coverage, gold_rules, by_seed)
