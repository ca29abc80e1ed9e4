"""Suggesting the axioms that an ontology lacks, by similarity alone or by the R-GCN."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.axioms import Axiom, Description, Ontology
from mentionvec.pipeline.completion.features import Features
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.similarity import cosines, votes
from mentionvec.pipeline.completion.templates import Knowledge, labels_of, rule_of
from mentionvec.tools.ontology.reasoning.hierarchy import Hierarchy
from mentionvec.tools.ontology.suggestions import Suggestion

METHODS = ("rgcn", "similarity")
_TEMPERATURE = 0.1
_EVIDENCE = 3
_MAX_PAIRS = 300_000_000  # of a concept with a concept or a template; several float arrays of that size are held


def check_size(ontology: Ontology) -> None:
    count = len(ontology.classes)
    if count * max(count, len({axiom.superclass for axiom in ontology.axioms})) > _MAX_PAIRS:
        raise InputError(f"{count:,} concepts are too many to compare with each other; use the method ranker")


def suggest(
    ontology: Ontology,
    features: Mapping[str, Features],
    method: str,
    *,
    per_class: int,
    seed: int = 0,
    device: str = "cpu",
) -> list[Suggestion]:
    """Each class's best new axioms, the best of all first. A class without features gets none."""
    stated = [axiom for axiom in ontology.axioms if axiom.subject in features]
    if len(stated) < 2:
        raise InputError("fewer than two axioms are about a class that has a vector")
    graph, columns = _graph(stated, features)
    matrix = np.array([features[name] for name in graph.nodes])
    similarities = cosines(matrix)
    if method == "rgcn":
        scores = _by_rgcn(graph, matrix, seed, device)
    else:
        scores = votes(similarities, graph.known, _TEMPERATURE)
    hierarchy = Hierarchy(ontology)
    classes = set(ontology.classes)

    def of_class(row: int) -> Iterator[Suggestion]:
        for column in np.argsort(-scores[row], kind="stable").tolist():
            axiom = Axiom(graph.nodes[row], columns[column])
            if hierarchy.admits(axiom):
                instances = np.flatnonzero(graph.known[:, column])
                nearest = instances[np.argsort(-similarities[row, instances], kind="stable")[:_EVIDENCE]]
                evidence = [axiom._replace(subject=graph.nodes[node]) for node in nearest]
                yield Suggestion(axiom, float(scores[row, column]), evidence)

    lists = (islice(of_class(row), per_class) for row, name in enumerate(graph.nodes) if name in classes)
    return sorted(chain.from_iterable(lists), key=lambda suggestion: -suggestion.score)


def _graph(stated: list[Axiom], features: Mapping[str, Features]) -> tuple[Graph, list[Description]]:
    """The graph of the stated axioms, and the superclass that each template stands for. A node needs no edge here."""
    rules = list(map(rule_of, stated))
    knowledge = Knowledge.of(rules)
    subjects = list(labels_of(rules))[::2]  # each rule labels its subject, and then its target
    graph = Graph.of(Knowledge(subjects, knowledge.triples), features, isolated=features)
    by_template = {template: axiom.superclass for (_, template), axiom in zip(subjects, stated, strict=True)}
    return graph, [by_template[template] for template in graph.templates]


def _by_rgcn(graph: Graph, matrix: Features, seed: int, device: str) -> Features:
    from scipy.special import expit

    from mentionvec.pipeline.completion.rgcn import Rgcn

    model = Rgcn(learning_rate=0.003, smoothness=0.001, max_epochs=100, patience=None, prior=True, device=device)
    return np.asarray(expit(model(graph, matrix, np.zeros(len(matrix), np.bool_), seed)))
