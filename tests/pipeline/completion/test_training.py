"""The R-GCN's whole training, against a dense one in plain torch."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from mentionvec.pipeline.completion.folds import Benchmark, Fold
from mentionvec.pipeline.completion.layers import Inboxes
from mentionvec.pipeline.completion.protocol import Evaluation, on_held_out_nodes
from mentionvec.pipeline.completion.rgcn import Objective, Rgcn
from tests.pipeline.completion.test_benchmark import CPU, families, random_graph

MODEL = Rgcn(hidden=8, learning_rate=0.05, smoothness=0, max_epochs=30, patience=3)


def dense_training(model, graph, features, validating):
    """Each epoch's logits, validation loss and gradient's norm. Only the first weights come from the model."""
    inboxes = Inboxes.of(graph.edges, len(graph.nodes), CPU)
    by_type = np.argsort([kind for kinds, _ in inboxes.blocks for kind in kinds])
    layers = (layer for layer in model.network(inboxes, features.shape[1], graph, 0) if hasattr(layer, "blocks"))
    weights = [torch.cat(list(layer.blocks))[by_type].detach().requires_grad_() for layer in layers]
    adjacency = torch.zeros(graph.edge_types, len(graph.nodes), len(graph.nodes))
    for source, kind, target in graph.edges:
        adjacency[kind, target, source] += 1
    adjacency /= adjacency.sum(2, keepdim=True).clamp(min=1)
    labels = torch.tensor(graph.known).float()
    optimiser = torch.optim.Adam(weights, model.learning_rate)
    for _ in range(model.max_epochs + 1):
        states = torch.tensor(features)
        for depth, matrices in enumerate(weights):
            states = torch.einsum("rts,si,rio->to", adjacency, states.relu() if depth else states, matrices)
        logits = states + (labels[~validating].mean().log() if model.prior else 0)
        optimiser.zero_grad()
        binary_cross_entropy_with_logits(logits[~validating], labels[~validating]).backward()
        norm = torch.nn.utils.clip_grad_norm_(weights, 1)
        yield logits.detach(), binary_cross_entropy_with_logits(logits[validating], labels[validating]).item(), norm
        optimiser.step()


@pytest.fixture
def task():
    graph = random_graph(1)
    features = 30 * np.random.default_rng(0).normal(size=(len(graph.nodes), 6)).astype(np.float32)
    return graph, features, graph.validation_nodes(0)


@pytest.mark.parametrize("prior", [False, True])
def test_without_patience_it_gives_the_last_epoch(task, prior):
    model = replace(MODEL, max_epochs=6, patience=None, prior=prior)
    logits, _, norms = zip(*dense_training(model, *task), strict=True)
    assert max(norms) > 1.5  # so that clipping matters
    np.testing.assert_allclose(model(*task, seed=0), logits[-1], atol=2e-3, rtol=2e-3)


def test_with_patience_it_stops_and_gives_the_best_epoch(task, monkeypatch):
    logits, losses, _ = zip(*dense_training(MODEL, *task), strict=True)
    last = next(epoch for epoch in range(len(losses)) if epoch - np.argmin(losses[: epoch + 1]) == MODEL.patience)
    steps = []
    gradient = Objective.gradient
    monkeypatch.setattr(Objective, "gradient", lambda *given: steps.append(1) or gradient(*given))
    np.testing.assert_allclose(MODEL(*task, seed=0), logits[last - MODEL.patience], atol=2e-3, rtol=2e-3)
    assert len(steps) == last < MODEL.max_epochs


def test_the_threshold_is_not_that_of_the_training_nodes():
    def overfitted(graph, _, validating, seed):
        """It is surer of what it was trained on than of any other true pair."""
        return (graph.known | graph.pairs(test)).astype("f") + 5 * (graph.known & ~validating[:, None])

    train, test, features = families()
    evaluation = Evaluation(Benchmark([Fold(train, test)]), features, [0])
    values = evaluation.score("", on_held_out_nodes(overfitted), {"": features}).values
    assert values.ravel().tolist() == [1] * 8
