"""Ontology completion against the published files' sizes, dense references and sets of rules."""

from itertools import combinations

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics import average_precision_score

from mentionvec import InputError
from mentionvec.io.files import find_variant
from mentionvec.io.ontology.names import phrase_of
from mentionvec.pipeline.completion.features import phrase_vectors, reduced, terms_behind
from mentionvec.pipeline.completion.folds import Benchmark, Fold, read_labels, read_rules, read_triples
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.layers import BasisLayer, Inboxes, TypedLayer
from mentionvec.pipeline.completion.protocol import Evaluation, on_held_out_nodes, predict_everything
from mentionvec.pipeline.completion.rgcn import Objective, Rgcn
from mentionvec.pipeline.completion.scoring import Answers
from mentionvec.pipeline.completion.similarity import by_similarity
from mentionvec.pipeline.completion.templates import Knowledge, Rule, labels_of
from mentionvec.pipeline.datasets.formats import DatasetSource

CPU = torch.device("cpu")


def published(shared_data, folder):
    source = DatasetSource.of(f"ontology/folds/{folder}")
    return Benchmark.read(source.format, [find_variant(shared_data / name) for name in source.files], seed=0)


@pytest.mark.parametrize(
    ("folder", "sizes", "everything"),
    [
        ("wine/10_fold", (130, 128, 149, 538, 549, 23), 9.8),
        ("economy/10_fold", (306, 298, 149, 1008, 917, 47), 4.8),
        ("olympics/10_fold", (135, 135, 67, 441, 372, 3), 55.0),
        ("transport/10_fold", (399, 364, 207, 1074, 1092, 41), 5.0),
        ("sumo/3_fold", (3533, 3529, 2026, 10631, 9932, 875), None),
    ],
)
def test_the_benchmark_has_the_known_sizes_and_baseline(shared_data, folder, sizes, everything):
    benchmark = published(shared_data, folder)
    fold, names = benchmark.folds[0], dict.fromkeys(benchmark.names, np.zeros(1))
    graph = Graph.of(fold.train, names)
    counts = (len(fold.train.names), len(graph.nodes), graph.edge_types, len(graph.edges), len(graph.templates))
    assert (*counts, len(Answers(graph, fold.test).gold_rules)) == sizes
    if everything:
        scores = Evaluation(benchmark, names, [0]).score("", on_held_out_nodes(predict_everything), {"": names})
        assert 100 * scores.values[0, :, 0, 2].mean() == pytest.approx(everything, abs=0.07)


def test_the_recipe_for_sumo_gives_the_files_of_economy(shared_data):
    fold, folder = published(shared_data, "economy/10_fold").folds[0], shared_data / "ontology/folds/economy/10_fold"
    train, test = (read_rules(find_variant(folder / f"{part}/s1/{part}rules.txt")) for part in ("train", "test"))
    derived = Benchmark.of_test_rules([test, train]).folds[0]
    assert (set(derived.train.labels), set(derived.test)) == (set(fold.train.labels), set(fold.test))
    assert sorted(derived.train.triples) == sorted(fold.train.triples)


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("<http://example.org/a#RedWine>", "red wine"),
        ("<file:/Users/a/b.owl#USDollar2>", "us dollar 2"),
        ("<http://example.org/ice_cream-van>", "ice cream van"),
        ("<http://example.org/a#CotesDOr>", "cotes d or"),
        ("<http://example.org/Cr%C3%A8meBr%C3%BBl%C3%A9e/>", "crème brûlée"),
        ("owl:Nothing", "nothing"),
        ("<http://example.org/a#NATO>", "nato"),
    ],
)
def test_names_become_phrases(name, phrase):
    assert phrase_of(name) == phrase


NAMES = st.text("ab, ?[]{}=é#", max_size=5).map("<{}>".format) | st.just("owl:Thing")
RULES = st.builds(Rule, *[st.lists(NAMES, min_size=1, max_size=3).map(tuple)] * 2)


@given(st.lists(RULES, min_size=1, max_size=6))
def test_rules_survive_their_file_and_storage(tmp_path_factory, rules):
    path = tmp_path_factory.mktemp("rules") / "rules.txt"
    path.write_text("".join(f"ER{{body=[{', '.join(b)}], head=[{', '.join(h)}]}}\r\n\n" for b, h in rules), "utf-8-sig")
    assert read_rules(path) == rules
    benchmark = Benchmark.of_rules(rules, 2, seed=0)
    benchmark.save(path.with_suffix(".h5"), [], {})
    assert Benchmark.load(path.with_suffix(".h5")) == benchmark


@pytest.mark.parametrize(
    ("reader", "line"),
    [
        (read_rules, "ER{body=[A], head=[]}"),
        (read_rules, "ER{body=[?], head=[B]}"),
        (read_labels, "1\t<A>\tTempateExpression{body=[A], head=[B]}"),
        (read_triples, "<A>\tTempateExpression{body=[?], head=[?]}"),
    ],
)
def test_a_bad_line_is_named(tmp_path, reader, line):
    (tmp_path / "bad.txt").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=r"bad\.txt, line 2: expected"):
        reader(tmp_path / "bad.txt")


def test_concepts_without_vectors_take_their_edges_and_templates_along():
    rules = [Rule(("a",), ("b", "r")), Rule(("a",), ("b", "r")), Rule(("a",), ("lost", "s")), Rule(("alone",), ("a",))]
    graph = Graph.of(Knowledge.of(rules), {"a", "b", "alone"})
    assert graph.nodes == ["a", "b"]
    assert graph.edges.tolist() == [[0, 0, 0], [0, 1, 1], [0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 0]]
    assert Rule(("?",), ("lost", "s")) in graph.templates
    assert Rule(("a",), ("?", "s")) not in graph.templates


def test_phrases_back_off_only_when_asked():
    phrases, covered = ["red wine", "white wine", "blue moon"], ["red wine", "white", "wine"]
    assert terms_behind(phrases, covered, back_off=False) == {"red wine": ["red wine"]}
    terms = terms_behind(phrases, covered, back_off=True)
    assert phrase_vectors(terms, covered, np.array([[1], [2], [4]], np.float32)).tolist() == [[1], [3]]
    assert phrase_vectors(terms, ["red", "wine", "x"], np.array([[1], [2], [9]], np.float32)).tolist() == [[1.5], [3]]


def test_the_reduction_equals_scikit_learn():
    vectors = np.random.default_rng(0).normal(1, 1, (40, 12)).astype(np.float32)
    expected = TruncatedSVD(5, algorithm="arpack").fit_transform(vectors)
    np.testing.assert_allclose(reduced(vectors, 5), expected, atol=1e-3)


def random_rules(seed, count=60):
    numbers = np.random.default_rng(seed)
    ends, kinds = numbers.integers(14, size=(count, 2)), numbers.geometric(0.3, count)
    return [Rule((f"n{a}",), (f"n{b}", f"r{kind}")) for (a, b), kind in zip(ends, kinds, strict=True)]


def test_a_held_out_rule_has_no_edge_between_its_names_in_training():
    for fold in Benchmark.of_rules(random_rules(0), 3, seed=0).folds:
        held_out = {(rule.body[0], rule.head[0]) for rule in (template.filled(node) for node, template in fold.test)}
        assert held_out
        assert held_out.isdisjoint((first, second) for first, _, second in fold.train.triples)


def random_graph(seed):
    knowledge = Knowledge.of(random_rules(seed))
    return Graph.of(knowledge, knowledge.names)


@pytest.mark.parametrize("bases", [None, 3])
def test_a_layer_and_its_gradients_equal_a_dense_reference(bases):
    graph, generator = random_graph(0), torch.Generator().manual_seed(0)
    count, inboxes = len(graph.nodes), Inboxes.of(graph.edges, len(graph.nodes), CPU)
    if bases:
        layer = BasisLayer(inboxes, 5, 4, generator, bases)
        matrices = torch.einsum("rb,bio->rio", layer.shares, layer.bases)
    else:
        layer = TypedLayer(inboxes, 5, 4, generator)
        matrices = torch.cat(list(layer.blocks))[np.argsort([k for kinds, _ in inboxes.blocks for k in kinds])]
        bound = np.sqrt(2) * np.sqrt(6 / (4 * (5 + graph.edge_types)))
        assert 0.9 * bound < matrices.abs().max() <= bound
    adjacency = torch.zeros(graph.edge_types, count, count)
    for source, kind, target in graph.edges:
        adjacency[kind, target, source] += 1
    states = torch.randn(count, 5, generator=generator, requires_grad=True)
    expected = torch.einsum("rts,si,rio->to", adjacency / adjacency.sum(2, True).clamp(min=1), states, matrices)
    results = (
        (out, *torch.autograd.grad(out.square().sum(), [states, *layer.parameters()]))
        for out in (layer(states), expected)
    )
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)


def test_the_gradient_is_that_of_the_stated_loss():
    graph = random_graph(1)
    validating, labels = graph.validation_nodes(0), torch.tensor(graph.known).float()
    logits = torch.randn(graph.known.shape, generator=torch.Generator().manual_seed(0), requires_grad=True)
    smoothness = 0
    for node in np.flatnonzero(~validating):
        for kind in range(graph.edge_types):
            sources = [source for source, *end in graph.edges.tolist() if end == [kind, node]]
            distances = [(logits[a] - logits[b]).abs().sum() for a, b in combinations(sources, 2)]
            smoothness += sum(distances) / max(len(distances), 1)
    entropy = torch.nn.BCEWithLogitsLoss()
    (entropy(logits[~validating], labels[~validating]) + 0.1 * smoothness / (~validating).sum()).backward()
    objective = Objective(graph, validating, 0.1, CPU)
    torch.testing.assert_close(objective.gradient(logits.detach()), logits.grad, atol=1e-7, rtol=1e-4)
    expected = entropy(logits[validating], labels[validating]).item()
    assert objective.validation_loss(logits.detach()) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("protocol", ["restricted", "open"])
def test_scores_equal_those_of_spelt_out_rules(protocol):
    graph, test = random_graph(2), list(labels_of(random_rules(3, count=12)))
    scores = np.random.default_rng(0).integers(9, size=graph.known.shape).astype(np.float32)
    usable = {(node, template) for node, template in test if node in graph.nodes and template in graph.templates}
    nodes, templates = zip(*usable, strict=True) if protocol == "restricted" else (graph.nodes, graph.templates)
    candidates = {
        (node, template): scores[row, column]
        for row, node in enumerate(graph.nodes)
        for column, template in enumerate(graph.templates)
        if node in nodes and template in templates and not graph.known[row, column]
    }
    gold = {template.filled(node) for node, template in usable & candidates.keys()}
    predicted = {template.filled(node) for (node, template), score in candidates.items() if score >= 4}
    precision, recall = len(gold & predicted) / len(predicted), len(gold & predicted) / len(gold)
    average = average_precision_score([pair in usable for pair in candidates], list(candidates.values()))
    expected = [precision, recall, 2 * precision * recall / (precision + recall), average]
    assert Answers(graph, test).score(scores, 4, protocol) == pytest.approx(expected)


def families():
    """Three parents of eight children each, whose features tell the family. Some lack their plain rule."""
    children = {f"c{family}{child}": family for family in range(3) for child in range(8)}
    edges = [Rule((name,), (f"p{family}", f"r{family}")) for name, family in children.items()]
    plain = [Rule((name,), (f"p{family}",)) for name, family in children.items()]
    numbers = np.random.default_rng(0)
    places = children | {f"p{family}": 3 + family for family in range(3)}
    features = {name: (3 * np.eye(6)[place] + numbers.normal(0, 0.1, 6)).astype("f") for name, place in places.items()}
    held_out = plain[::8]
    return Knowledge.of(edges + [rule for rule in plain if rule not in held_out]), list(labels_of(held_out)), features


RGCNS = [Rgcn(learning_rate=0.01), Rgcn(learning_rate=0.01, bases=4, patience=None)]


@pytest.mark.parametrize("model", [*RGCNS, by_similarity])
def test_models_rank_held_out_rules_first_repeatably(model):
    train, test, features = families()
    evaluation = Evaluation(Benchmark([Fold(train, test)]), features, [0, 0, 1, 2])
    values = evaluation.score("", on_held_out_nodes(model), {"": features}).values[:, 0]
    assert values[:, 0, 3].tolist() == [1] * 4
    np.testing.assert_array_equal(values[0], values[1])


@pytest.mark.parametrize("model", RGCNS)
@pytest.mark.parametrize("seed", range(3))
def test_the_rgcn_recovers_exactly_the_held_out_rules(model, seed):
    """At a probability of 1/2. Siblings get equal logits here, so a tuned threshold would part them by rounding."""
    train, test, features = families()
    graph = Graph.of(train, features)
    logits = model(graph, np.array([features[name] for name in graph.nodes]), graph.validation_nodes(seed), seed)
    assert Answers(graph, test).score(logits, 0, "restricted") == [1] * 4


@pytest.mark.parametrize("offset", [-7, 7])
def test_the_threshold_follows_the_validation_nodes(offset):
    def oracle(graph, *_):
        return (graph.known | graph.pairs(test)).astype("f") + offset

    train, test, features = families()
    evaluation = Evaluation(Benchmark([Fold(train, test)]), features, [0])
    values = evaluation.score("", on_held_out_nodes(oracle), {"": features}).values
    assert values.ravel().tolist() == [1] * 8


def test_validation_labels_leave_the_loss_and_test_labels_choose_nothing():
    train, test, features = families()
    graph = Graph.of(train, features)
    validating, inputs = graph.validation_nodes(0), np.array([features[name] for name in graph.nodes])
    altered = Graph(graph.nodes, graph.templates, graph.known ^ validating[:, None], graph.edges)
    gradients = (Objective(g, validating, 0.1, CPU).gradient(torch.ones(g.known.shape)) for g in (graph, altered))
    torch.testing.assert_close(*gradients)
    assert validating.sum() == len(inputs) // 5

    noise = {name: np.random.default_rng(row).normal(size=6).astype("f") for row, name in enumerate(features)}
    wrong = list(labels_of([Rule(("c00",), ("p1",))]))
    first, second = (
        Evaluation(Benchmark([Fold(train, labels)]), features, [0]).score(
            "", on_held_out_nodes(by_similarity), {"a": noise, "b": features}
        )
        for labels in (test, wrong)
    )
    assert (first.setting, first.validation_f1) == ("b", second.validation_f1)
    assert first.values[0, 0, 1, 2] > second.values[0, 0, 1, 2]
