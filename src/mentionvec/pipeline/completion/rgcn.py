"""Training li2019's R-GCN to give each node a logit for each template."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from math import comb, inf, log

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import softplus

from mentionvec.core.devices import resolve_device
from mentionvec.core.errors import InputError
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.layers import BasisLayer, Inboxes, TypedLayer
from mentionvec.pipeline.completion.settings import RgcnSettings


@dataclass(frozen=True)
class Rgcn(RgcnSettings):
    """The model, with the settings of the config's `ontology.rgcn`. Calling it trains it on a graph."""

    device: str = "cpu"

    def __call__(
        self, graph: Graph, features: NDArray[np.float32], validating: NDArray[np.bool_], seed: int
    ) -> NDArray[np.float32]:
        """The logits of the epoch with the least validation loss; without `patience`, those of the last."""
        device = resolve_device(self.device)
        network = self.network(Inboxes.of(graph.edges, len(graph.nodes), device), features.shape[1], graph, seed)
        optimiser = torch.optim.Adam(network.to(device).parameters(), self.learning_rate, fused=True)
        inputs = torch.tensor(features, device=device)
        objective = Objective(graph, validating, self.smoothness, device)
        # From a probability of 1/2, the first gradients are so large that Adam hardly moves afterwards.
        offset = log(graph.known[~validating].mean()) if self.prior else 0
        least = inf
        best = None
        last_epoch = self.max_epochs
        for epoch in range(self.max_epochs + 1):
            logits = network(inputs).add_(offset)
            if self.patience is None:
                best = logits.detach()
            else:
                loss = objective.validation_loss(logits.detach())
                if loss < least:
                    least = loss
                    best = logits.detach()
                    last_epoch = min(epoch + self.patience, self.max_epochs)
            if epoch == last_epoch:
                break
            optimiser.zero_grad()
            logits.backward(objective.gradient(logits.detach()))
            _clip(list(network.parameters()))
            optimiser.step()
        if best is None or not best.isfinite().all():
            raise InputError("the R-GCN's output is not finite; check the vectors' scale")
        return np.asarray(best.cpu().numpy())

    def network(self, inboxes: Inboxes, dimension: int, graph: Graph, seed: int) -> nn.Sequential:
        generator = torch.Generator().manual_seed(seed)
        first = TypedLayer(inboxes, dimension, self.hidden, generator)
        second = TypedLayer(inboxes, self.hidden, self.hidden, generator)
        # Nearly all weights are in the last layer, so only it shares them.
        shape = (inboxes, self.hidden, len(graph.templates), generator)
        last = BasisLayer(*shape, self.bases) if self.bases else TypedLayer(*shape)
        return nn.Sequential(first, nn.ReLU(), second, nn.ReLU(), last)


class Objective:
    """Mean binary cross-entropy, plus the smoothness term.

    The gradient is written out, since autograd would keep several arrays as large as the logits.
    """

    def __init__(self, graph: Graph, validating: NDArray[np.bool_], smoothness: float, device: torch.device) -> None:
        def on_device(*columns: NDArray[np.intp]) -> tuple[Tensor, ...]:
            return tuple(torch.tensor(column, device=device) for column in columns)

        training = int((~validating).sum())
        self._true = on_device(*graph.known.nonzero())
        self._true_in_validation = on_device(*graph.known[validating].nonzero())
        (self._validating,) = on_device(np.flatnonzero(validating))
        self._row_weights = torch.tensor(~validating, device=device)[:, None] / (training * len(graph.templates))
        pairs = _fellow_sources(graph, ~validating) if smoothness else {}
        self._first, self._second = on_device(*np.array(list(pairs), np.intp).reshape(-1, 2).T)
        self._pair_weights = torch.tensor(list(pairs.values()), device=device)[:, None] * (smoothness / training)

    def validation_loss(self, logits: Tensor) -> float:
        rows = logits[self._validating]
        return float((softplus(rows).sum() - rows[self._true_in_validation].sum()) / rows.numel())

    def gradient(self, logits: Tensor) -> Tensor:
        gradient = logits.clamp(min=-20).sigmoid_()  # smaller ones lead to subnormal numbers, which are slow
        gradient[self._true] -= 1
        gradient.mul_(self._row_weights)
        step = max((1 << 19) // logits.shape[1], 1)  # pairs whose differences stay in the processor's cache
        for first, second, weights in zip(
            self._first.split(step), self._second.split(step), self._pair_weights.split(step), strict=True
        ):
            pull = logits.index_select(0, first).sub_(logits.index_select(0, second)).sign_().mul_(weights)
            gradient.index_add_(0, first, pull).index_add_(0, second, pull, alpha=-1)
        return gradient


def _fellow_sources(graph: Graph, training: NDArray[np.bool_]) -> dict[tuple[int, int], float]:
    """The pairs of nodes with edges of one type into one training node. Each such inbox weighs 1 in all."""
    inboxes: dict[tuple[int, int], Counter[int]] = {}
    for source, kind, target in graph.edges[training[graph.edges[:, 2]]].tolist():
        inboxes.setdefault((target, kind), Counter())[source] += 1
    weights: dict[tuple[int, int], float] = {}
    for sources in inboxes.values():
        for first, second in combinations(sorted(sources), 2):
            share = sources[first] * sources[second] / comb(sources.total(), 2)
            weights[first, second] = weights.get((first, second), 0) + share
    return weights


def _clip(parameters: list[nn.Parameter]) -> None:
    """Clip the gradients to a norm of 1. Unlike torch's own, this makes no pass over those that are small enough."""
    gradients = [parameter.grad.view(-1) for parameter in parameters if parameter.grad is not None]
    norm = float(sum(gradient @ gradient for gradient in gradients)) ** 0.5
    if norm > 1:
        for gradient in gradients:
            gradient.div_(norm)
