"""The R-GCN's layers: h'(i) is the sum over edge types r of (the mean h(j) of i's r-neighbours) W_r."""

from dataclasses import dataclass
from math import sqrt
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import embedding_bag


@dataclass
class Inboxes:
    """An inbox is all of a node's incoming edges of one type.

    Types with about as many inboxes form a block, padded with empty ones, so that one batched product serves them all.
    """

    nodes: int
    sources: Tensor  # inbox after inbox
    starts: Tensor  # of each inbox in `sources`
    targets: Tensor  # of each inbox
    types: Tensor  # of each inbox
    blocks: list[tuple[list[int], int]]  # its types, and the inboxes of each
    edges: Tensor  # for each of `sources`, its edge's row in the graph
    shares: Tensor | None = None  # for each of `sources`, while some edges are hidden

    @classmethod
    def of(cls, edges: NDArray[np.int64], nodes: int, device: torch.device) -> Self:
        by_type: dict[int, dict[int, list[int]]] = {}
        for row, (_, kind, target) in enumerate(edges.tolist()):
            by_type.setdefault(kind, {}).setdefault(target, []).append(row)
        similar: dict[int, list[int]] = {}
        for kind in sorted(by_type):
            similar.setdefault((len(by_type[kind]) - 1).bit_length(), []).append(kind)
        blocks = [(kinds, max(len(by_type[kind]) for kind in kinds)) for kinds in similar.values()]
        inboxes = [
            (target, kind, rows)
            for kinds, size in blocks
            for kind in kinds
            for target, rows in (*by_type[kind].items(), *[(0, [])] * (size - len(by_type[kind])))
        ]
        targets, types, lists = zip(*inboxes, strict=True)
        starts = np.cumsum([0, *map(len, lists[:-1])])
        order = [row for rows in lists for row in rows]
        columns = (edges[order, 0], starts, targets, types, order)
        sources, first, owners, kinds, in_graph = (torch.tensor(column, device=device) for column in columns)
        return cls(nodes, sources, first, owners, kinds, blocks, in_graph)

    @property
    def edge_types(self) -> int:
        return sum(len(kinds) for kinds, _ in self.blocks)

    def show(self, visible: Tensor) -> None:
        """From now on, only these of the graph's edges count."""
        shown = visible[self.edges].float()
        inboxes = torch.bucketize(torch.arange(len(shown), device=shown.device), self.starts, right=True) - 1
        sizes = shown.new_zeros(len(self.starts)).index_add_(0, inboxes, shown)
        self.shares = shown / sizes[inboxes].clamp(min=1)

    def means(self, states: Tensor) -> Tensor:
        mode = "mean" if self.shares is None else "sum"
        return embedding_bag(self.sources, states, self.starts, mode=mode, per_sample_weights=self.shares)

    def deliver(self, messages: Tensor) -> Tensor:
        return messages.new_zeros(self.nodes, messages.shape[1]).index_add_(0, self.targets, messages)


class TypedLayer(nn.Module):
    """A matrix for each edge type."""

    def __init__(self, inboxes: Inboxes, inputs: int, outputs: int, generator: torch.Generator) -> None:
        super().__init__()
        self._inboxes = inboxes
        self.blocks = nn.ParameterList(
            _initial(len(kinds), inputs, outputs, inboxes.edge_types, generator) for kinds, _ in inboxes.blocks
        )

    def forward(self, states: Tensor) -> Tensor:
        parts = self._inboxes.means(states).split([len(kinds) * size for kinds, size in self._inboxes.blocks])
        messages = [
            torch.bmm(part.unflatten(0, (len(weights), -1)), weights).flatten(0, 1)
            for part, weights in zip(parts, self.blocks, strict=True)
        ]
        return self._inboxes.deliver(torch.cat(messages))


class BasisLayer(nn.Module):
    """Each type's matrix is a mix of a few shared ones. It is never formed: the inputs are mixed instead."""

    def __init__(self, inboxes: Inboxes, inputs: int, outputs: int, generator: torch.Generator, bases: int) -> None:
        super().__init__()
        self._inboxes = inboxes
        self.bases = _initial(bases, inputs, outputs, inboxes.edge_types, generator)
        # Types start alike. With shares around zero, a rare type would give its nodes arbitrary logits.
        shares = 1 + torch.randn(inboxes.edge_types, bases, generator=generator) / 2
        self.shares = nn.Parameter(shares / sqrt(bases))

    def forward(self, states: Tensor) -> Tensor:
        mixed = self.shares[self._inboxes.types, :, None] * self._inboxes.means(states)[:, None, :]
        return self._inboxes.deliver(mixed.flatten(1)) @ self.bases.flatten(0, 1)


def _initial(count: int, inputs: int, outputs: int, edge_types: int, generator: torch.Generator) -> nn.Parameter:
    bound = sqrt(2) * sqrt(6 / (outputs * (inputs + edge_types)))
    return nn.Parameter(torch.empty(count, inputs, outputs).uniform_(-bound, bound, generator=generator))
