"""The graph of concepts, whose edge types are binary templates and whose labels are unary ones."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.completion.templates import Knowledge, Label, Rule

Pairs = NDArray[np.bool_]  # nodes by templates
SELF_LOOP = 0
_VALIDATION_SHARE = 0.2


@dataclass(frozen=True)
class Graph:
    nodes: list[str]
    templates: list[Rule]  # a model knows them only by number, since their text spells out held-out answers
    known: Pairs
    edges: NDArray[np.int64]  # rows of source, type, target

    @classmethod
    def of(cls, knowledge: Knowledge, with_vector: Container[str], isolated: Iterable[str] = ()) -> Self:
        """The graph of the concepts that have a vector and an edge, and of any that are allowed to be `isolated`."""
        triples = [triple for triple in knowledge.triples if triple[0] in with_vector and triple[2] in with_vector]
        nodes = sorted({name for first, _, second in triples for name in (first, second)}.union(isolated))
        places = {name: place for place, name in enumerate(nodes)}
        triples += [triple for triple in knowledge.body_triples if triple[0] in places and triple[2] in places]
        types = {template: kind for kind, template in enumerate(sorted({t for _, t, _ in triples}), SELF_LOOP + 1)}
        forward = [(places[first], types[template], places[second]) for first, template, second in triples]
        edges = [*forward, *(edge[::-1] for edge in forward), *((node, SELF_LOOP, node) for node in places.values())]
        templates = sorted({template for name, template in knowledge.labels if name in with_vector})
        known = _pairs(knowledge.labels, nodes, templates)
        return cls(nodes, templates, known, np.array(sorted(edges), np.int64).reshape(-1, 3))

    @cached_property
    def edge_types(self) -> int:
        return len(np.unique(self.edges[:, 1]))

    def pairs(self, labels: Iterable[Label]) -> Pairs:
        """Those of the labels whose node and template are here."""
        return _pairs(labels, self.nodes, self.templates)

    def validation_nodes(self, seed: int) -> NDArray[np.bool_]:
        count = len(self.nodes)
        return np.random.default_rng(seed).permutation(count) < max(int(count * _VALIDATION_SHARE), 1)


def _pairs(labels: Iterable[Label], nodes: list[str], templates: list[Rule]) -> Pairs:
    rows = {name: row for row, name in enumerate(nodes)}
    columns = {template: column for column, template in enumerate(templates)}
    pairs = np.zeros((len(nodes), len(templates)), np.bool_)
    for name, template in labels:
        if name in rows and template in columns:
            pairs[rows[name], columns[template]] = True
    return pairs
