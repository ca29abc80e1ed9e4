"""An R-GCN that is trained as it is tested: it must find rules whose edges and labels it can't see.

li2019's model sees the edge of every pair that it is trained on, and of none that it is tested on. It learns to read
the edge, and so has no use for the vectors. Nor has it with hidden edges, unless similar concepts vote.
"""

from dataclasses import dataclass
from math import inf

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import softmax
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from mentionvec.core.devices import resolve_device
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.pipeline.completion.features import Features
from mentionvec.pipeline.completion.graph import Graph, Pairs
from mentionvec.pipeline.completion.layers import Inboxes
from mentionvec.pipeline.completion.protocol import Prediction
from mentionvec.pipeline.completion.rgcn import Rgcn
from mentionvec.pipeline.completion.similarity import cosines
from mentionvec.pipeline.evaluation.metrics import best_threshold, f1

Rules = NDArray[np.bool_]  # a choice among a graph's groups of rules
_PARTS = 10  # of the rules, each as large as a test fold
_HELD_OUT = (0, 1)  # the parts that choose the epoch and the threshold
_HIDDEN_SHARE = 0.2  # of the others, in each epoch
_TEMPERATURES = (0.05, 0.2)
_LEAST_VOTE = 1e-3
_VOTE_RATE = 0.05  # these few weights have far to go


@dataclass(frozen=True)
class HiddenRules:
    rgcn: Rgcn  # its settings, but for `smoothness` and `prior`

    def __call__(self, graph: Graph, features: Features, seed: int) -> Prediction:
        generator = np.random.default_rng(seed)
        network = _Network(graph, features, self.rgcn, seed)
        parts = generator.permutation(graph.group_count) % _PARTS
        training = ~np.isin(parts, _HELD_OUT)
        optimiser = torch.optim.Adam(network.parameter_groups(), self.rgcn.learning_rate, fused=True)
        least = inf
        last_epoch = self.rgcn.max_epochs
        for epoch in range(self.rgcn.max_epochs + 1):
            with torch.no_grad():
                held_out = network(training)
                loss = float(network.loss(held_out, training, ~training))
                if loss < least or self.rgcn.patience is None:
                    least = loss
                    best = held_out, network(np.ones_like(training))
                    last_epoch = min(epoch + (self.rgcn.patience or self.rgcn.max_epochs), self.rgcn.max_epochs)
            if epoch == last_epoch:
                break
            hidden = training & (generator.random(len(training)) < _HIDDEN_SHARE)
            optimiser.zero_grad()
            network.loss(network(training & ~hidden), training & ~hidden, hidden).backward()
            optimiser.step()
        validation, scores = (logits.cpu().numpy() for logits in best)
        return _with_thresholds(scores, validation, graph, parts)


class _Network(nn.Module):
    """The R-GCN's logits, plus the votes of similar concepts for the templates that they are seen to fill."""

    def __init__(self, graph: Graph, features: Features, rgcn: Rgcn, seed: int) -> None:
        super().__init__()
        self._device = resolve_device(rgcn.device)
        self._graph = graph
        self._inboxes = Inboxes.of(graph.edges, len(graph.nodes), self._device)
        self._inputs = self._tensor(unit_length(features - features.mean(0)))
        similarities = cosines(features)
        self._ballots = self._tensor(np.hstack([softmax(similarities / t, axis=1).T for t in _TEMPERATURES]))
        self._nodes, self._templates = map(self._tensor, graph.known.nonzero())
        self.layers = rgcn.network(self._inboxes, features.shape[1], graph, seed)
        self.vote_weights = nn.Parameter(torch.zeros(len(_TEMPERATURES)))
        self.bias = nn.Parameter(torch.tensor(np.log(_HIDDEN_SHARE * graph.known.mean()), dtype=torch.float32))
        self.to(self._device)

    def parameter_groups(self) -> list[dict[str, object]]:
        return [{"params": self.layers.parameters()}, {"params": [self.vote_weights, self.bias], "lr": _VOTE_RATE}]

    def forward(self, visible: Rules) -> Tensor:
        self._inboxes.show(self._tensor(np.append(visible, True)[self._graph.edge_groups]))
        nodes, templates = self._pairs(visible)
        votes = self._ballots.new_zeros(len(self._graph.templates), self._ballots.shape[1])
        votes.index_add_(0, templates, self._ballots[nodes])
        evidence = votes.div_(_LEAST_VOTE).log1p_().unflatten(1, (len(_TEMPERATURES), -1))
        logits: Tensor = self.layers(self._inputs) + (self.vote_weights @ evidence).T + self.bias
        return logits

    def loss(self, logits: Tensor, visible: Rules, sought: Rules) -> Tensor:
        """Of the unknown pairs and the sought ones. As in a test, a template counts only if it is seen."""
        targets = torch.zeros_like(logits)
        targets[self._pairs(sought)] = 1
        weights = torch.zeros_like(logits)
        weights[:, self._pairs(visible)[1].unique()] = 1
        weights[self._pairs(~sought)] = 0
        return binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum") / len(logits)

    def _pairs(self, rules: Rules) -> tuple[Tensor, Tensor]:
        chosen = self._tensor(rules[self._graph.pair_groups])
        return self._nodes[chosen], self._templates[chosen]

    def _tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.tensor(array, device=self._device)


def _with_thresholds(scores: Features, validation: Features, graph: Graph, parts: NDArray[np.int64]) -> Prediction:
    """Each protocol's threshold is the best one for the held-out rules, among that protocol's candidates for them."""

    def pairs(rules: Rules) -> Pairs:
        chosen = np.zeros_like(graph.known)
        chosen[graph.known] = rules[graph.pair_groups]
        return chosen

    seen = pairs(~np.isin(parts, _HELD_OUT))
    asked = ~seen & seen.any(0)
    by_part = [pairs(parts == part) & asked for part in _HELD_OUT]
    if not np.any(by_part):
        return Prediction(scores, {"restricted": inf, "open": inf}, validation_f1=0)
    restricted = np.any([np.outer(sought.any(1), sought.any(0)) for sought in by_part], axis=0) & asked
    candidates = {"restricted": restricted, "open": asked}
    thresholds = {name: best_threshold(graph.known[among], validation[among]) for name, among in candidates.items()}
    return Prediction(scores, thresholds, f1(graph.known[asked], validation[asked] >= thresholds["open"]))
