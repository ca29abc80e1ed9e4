"""Scoring a fold's predictions as sets of rules."""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.completion.graph import Graph, Pairs
from mentionvec.pipeline.completion.templates import SLOT, Label


class Answers:
    """A fold's test labels, which nothing else holds, and the scoring of predictions against them."""

    def __init__(self, graph: Graph, test: list[Label]) -> None:
        tested = graph.pairs(test)
        self.tested = np.flatnonzero(tested.any(1)), np.flatnonzero(tested.any(0))  # nodes, and templates
        self._gold = tested & ~graph.known
        self._candidates = {"restricted": np.outer(tested.any(1), tested.any(0)) & ~graph.known, "open": ~graph.known}
        self._rules = _RuleIds(graph)
        self.gold_rules = self._rules.of(self._gold)

    def score(self, scores: NDArray[np.float32], threshold: float, protocol: str) -> list[float]:
        """P, R, F1 and AP. Only AP is of pairs rather than rules, and needs no threshold."""
        candidates = self._candidates[protocol]
        predicted = self._rules.of(candidates & (scores >= threshold))
        right = int(np.isin(self.gold_rules, predicted).sum())
        gold = len(self.gold_rules)
        precision = right / max(len(predicted), 1)
        ranked = np.sort(scores[candidates])
        wanted = np.sort(scores[self._gold])
        above = [len(values) - np.searchsorted(values, wanted) for values in (wanted, ranked)]
        return [precision, right / gold, 2 * right / (len(predicted) + gold), float(np.mean(above[0] / above[1]))]


class _RuleIds:
    """A 64-bit id for the rule of each pair, as the sum of its names' hashes, each times that of its position.

    SUMO has 35 million pairs, too many to spell out.
    """

    def __init__(self, graph: Graph) -> None:
        self._names = np.array([_hash(name) for name in graph.nodes], np.uint64)
        fixed = []
        slots = []
        for template in graph.templates:
            cells = [*enumerate(template.body, 1), *((-place, name) for place, name in enumerate(template.head, 1))]
            fixed.append(sum(_hash(str(place)) * _hash(name) for place, name in cells if name != SLOT) % (1 << 64))
            slots.append(next(_hash(str(place)) for place, name in cells if name == SLOT))
        self._fixed = np.array(fixed, np.uint64)
        self._slots = np.array(slots, np.uint64)

    def of(self, pairs: Pairs) -> NDArray[np.uint64]:
        """The distinct ids of the pairs' rules. Two pairs can give one rule."""
        nodes, templates = pairs.nonzero()
        ids = np.sort(self._fixed[templates] + self._slots[templates] * self._names[nodes])
        return ids[np.append(True, ids[1:] != ids[:-1])] if len(ids) else ids


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) | 1
