"""From the workflow's files to an ontology's scores."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mentionvec.io.ontology.names import phrase_of
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.completion.features import Features, phrase_vectors, reduced, terms_behind
from mentionvec.pipeline.completion.folds import Benchmark
from mentionvec.pipeline.completion.hidden_rules import HiddenRules
from mentionvec.pipeline.completion.methods import EVERYTHING, RANDOM, shuffled, without_graph
from mentionvec.pipeline.completion.protocol import (
    ByName,
    Evaluation,
    on_held_out_nodes,
    on_shuffled_vectors,
    predict_everything,
)
from mentionvec.pipeline.completion.rgcn import Rgcn
from mentionvec.pipeline.completion.scores import CompletionScores
from mentionvec.pipeline.completion.similarity import by_similarity

log = logging.getLogger(__name__)


def score_ontology(
    ontology: Path,
    phrases: Sequence[str],
    covered: Sequence[str],
    vectors: WordVectors | None,
    settings: Mapping[str, Any],
    device: str,
) -> Iterator[CompletionScores]:
    """`phrases` are those of all ontologies, and `covered` the corpus's terms. Without vectors, score the controls."""
    benchmark = Benchmark.load(ontology)
    terms = terms_behind(phrases, covered, back_off=settings["back_off"])
    places = {phrase: place for place, phrase in enumerate(terms)}
    rows = {name: places[phrase_of(name)] for name in benchmark.names if phrase_of(name) in places}
    evaluation = Evaluation(benchmark, rows, settings["seeds"])
    rgcn = Rgcn(**settings["rgcn"], device=device)
    network = HiddenRules(rgcn) if rgcn.hide_rules else on_held_out_nodes(rgcn)
    if not evaluation.gold_rules:
        log.warning("%s: too few of its concepts have vectors (%d) for any fold to be scored", ontology, len(rows))
        return

    def by_name(features: Features) -> ByName:
        return {name: features[row] for name, row in rows.items()}

    if vectors is None:
        shape = (len(terms), settings["dimension"])
        noise = {"": by_name(np.random.default_rng(settings["seeds"][0]).standard_normal(shape, np.float32))}
        yield evaluation.score(RANDOM, network, noise)
        yield evaluation.score(EVERYTHING, on_held_out_nodes(predict_everything), noise)
        return
    for method, wanted in settings["methods"].items():
        candidates = {}
        for variant in vectors.variants:
            if variant.setting in wanted:
                features = phrase_vectors(terms, vectors.words, variant.vectors)
                candidates[variant.setting] = by_name(reduced(features, settings["dimension"]))
        scores = evaluation.score(method, network, candidates)
        yield scores
        chosen = {scores.setting: candidates[scores.setting]}
        yield evaluation.score(shuffled(method), on_shuffled_vectors(network), chosen)
        yield evaluation.score(without_graph(method), on_held_out_nodes(by_similarity), candidates)
