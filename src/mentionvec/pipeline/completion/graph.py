"""The graph of concepts, whose edge types are binary templates and whose labels are unary ones."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.completion.templates import SLOT, Knowledge, Label, Rule

Pairs = NDArray[np.bool_]  # nodes by templates
Names = tuple[str, str]  # the first of a rule's body, and of its head
SELF_LOOP = 0
_VALIDATION_SHARE = 0.2


@dataclass(frozen=True)
class Graph:
    nodes: list[str]
    templates: list[Rule]  # a model knows them only by number, since their text spells out held-out answers
    known: Pairs
    edges: NDArray[np.int64]  # rows of source, type, target
    edge_names: Sequence[Names | None] = ()  # for each edge, those of its rule. A self-loop has none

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
        names = [(first, second if rule.head[0] == SLOT else rule.head[0]) for first, rule, second in triples]
        edge_names = [*names, *names, *[None] * len(nodes)]
        order = sorted(range(len(edges)), key=edges.__getitem__)
        rows = np.array(edges, np.int64).reshape(-1, 3)[order]
        return cls(nodes, templates, known, rows, [edge_names[edge] for edge in order])

    @cached_property
    def edge_types(self) -> int:
        return len(np.unique(self.edges[:, 1]))

    @cached_property
    def _pair_names(self) -> list[Names]:
        rules = (self.templates[template].filled(self.nodes[node]) for node, template in np.argwhere(self.known))
        return [(rule.body[0], rule.head[0]) for rule in rules]

    @cached_property
    def _groups(self) -> dict[Names | None, int]:
        """As in the folds, rules with the same first names stay together: one would give the other away."""
        names = sorted({*self._pair_names, *filter(None, self.edge_names)})
        return {key: group for group, key in enumerate([*names, None])}

    @property
    def group_count(self) -> int:
        return self._groups[None]

    @cached_property
    def pair_groups(self) -> NDArray[np.intp]:
        """For each known pair, row by row, its group of rules."""
        return np.array([self._groups[names] for names in self._pair_names], np.intp)

    @cached_property
    def edge_groups(self) -> NDArray[np.intp]:
        """Self-loops come after all groups."""
        return np.array([self._groups[names] for names in self.edge_names], np.intp)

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
