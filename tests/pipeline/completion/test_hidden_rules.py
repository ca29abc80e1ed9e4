"""The R-GCN that is trained as it is tested, and the control with shuffled vectors."""

import numpy as np
import torch

from mentionvec.pipeline.completion.folds import Benchmark
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.hidden_rules import HiddenRules, _Network
from mentionvec.pipeline.completion.layers import Inboxes
from mentionvec.pipeline.completion.protocol import Evaluation, on_shuffled_vectors
from mentionvec.pipeline.completion.rgcn import Rgcn
from mentionvec.pipeline.completion.scores import CompletionRepeats
from mentionvec.pipeline.completion.templates import Knowledge, Rule

CPU = torch.device("cpu")
MODEL = Rgcn(hidden=8, learning_rate=0.01, max_epochs=40, bases=2, hide_rules=True)
# Only its vector tells a child's family, once that rule is hidden. Its other rule keeps it in the graph.
FAMILIES = {f"c{family}-{child}": family for family in range(5) for child in range(16)}
RULES = [
    rule
    for name, family in FAMILIES.items()
    for rule in (Rule((name,), (f"p{family}", "is")), Rule((name,), (name, "is", name)))
]
PLACES = FAMILIES | {f"p{family}": 5 + family for family in range(5)}
NOISE = np.random.default_rng(0).normal(0, 0.1, (len(PLACES), 10))
FEATURES = dict(zip(PLACES, (np.eye(10)[list(PLACES.values())] + NOISE).astype("f"), strict=True))


def test_a_hidden_edge_is_as_one_that_is_absent():
    graph = Graph.of(Knowledge.of(RULES), FEATURES)
    visible = np.random.default_rng(0).random(len(graph.edges)) < 0.6
    states = torch.tensor(np.array([FEATURES[name] for name in graph.nodes]))
    hiding, lacking = (Inboxes.of(edges, len(states), CPU) for edges in (graph.edges, graph.edges[visible]))
    hiding.show(torch.tensor(visible))
    torch.testing.assert_close(*(inboxes.deliver(inboxes.means(states)) for inboxes in (hiding, lacking)))


def test_a_hidden_rule_leaves_neither_an_edge_nor_a_vote():
    """So the logits are the same if it had named another family."""
    found = []
    for family in ("p0", "p1"):
        graph = Graph.of(Knowledge.of([Rule(("c0-0",), (family, "is")), *RULES[1:]]), FEATURES)
        network = _Network(graph, np.array([FEATURES[name] for name in graph.nodes]), MODEL, seed=0)
        torch.nn.init.ones_(network.vote_weights)
        groups = np.arange(graph.group_count)
        hidden = graph.edge_groups[graph.edge_names.index(("c0-0", family))]
        found.append((network(groups != hidden), network(groups >= 0)))
    torch.testing.assert_close(found[0][0], found[1][0])
    assert not torch.allclose(found[0][1], found[1][1])


def test_it_needs_the_right_vectors():
    evaluation = Evaluation(Benchmark.of_rules(RULES, 10, 0), FEATURES, [0])
    predictors = HiddenRules(MODEL), on_shuffled_vectors(HiddenRules(MODEL))
    real, control = (CompletionRepeats([evaluation.score("", p, {"": FEATURES})]) for p in predictors)
    *_, f1, average_precision = real.summary("open", 0, control)
    assert float(average_precision["ci_low"]) > 0
    assert float(f1["value"]) > 20
