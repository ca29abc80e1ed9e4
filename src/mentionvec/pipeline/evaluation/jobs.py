"""From the workflow's files to a file of scores."""

import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets import jobs as datasets
from mentionvec.pipeline.datasets.pairs import Pairs
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.datasets.resplitting import resplit_classes, resplit_ratings
from mentionvec.pipeline.evaluation.classifiers import CLASSIFIERS
from mentionvec.pipeline.evaluation.correlation import CORRELATIONS
from mentionvec.pipeline.evaluation.coverage import TooFewWords
from mentionvec.pipeline.evaluation.folds import Folds
from mentionvec.pipeline.evaluation.protocol import evaluate
from mentionvec.pipeline.evaluation.scores import CLASS_METRICS, MethodScores, save_scores
from mentionvec.pipeline.evaluation.similarity import evaluate_pairs
from mentionvec.pipeline.selection.selections import read_words

log = logging.getLogger(__name__)


def score_vectors(
    dataset: Path,
    vectors: Path,
    selection: Path | None,
    output: Path,
    *,
    labels: Mapping[str, str],
    settings: Mapping[str, Any],
    threads: int,
) -> None:
    data = datasets.load(dataset)
    candidates = WordVectors.load(vectors)
    sentences = settings.get("only_plain_at")
    if sentences:
        plain = [
            variant for variant in candidates.variants if (variant.sentences, variant.method) == (sentences, "all")
        ]
        candidates = WordVectors(candidates.words, plain)
    covered = None
    if selection:
        covered, counts = read_words(selection)
        sizes = settings.get("count_words_at", ())
        labels = {**labels, **{f"words at {n}": f"{(counts >= n).sum()} of {len(counts)}" for n in sizes}}
    try:
        methods = score_methods(data, candidates, covered, settings, threads)
        resplit = score_resplits(data, candidates, covered, settings, threads)
    except InputError as error:
        raise InputError(f"{vectors} on {dataset}: {error}") from error
    if resplit:
        methods = [replace(own, folds=other.folds) for own, other in zip(methods, resplit, strict=True)]
    save_scores(output, methods, labels, [dataset, vectors], settings)


# There are hundreds of these jobs, and importing scikit-learn can take longer than the rest of one.
def score_methods(
    data: datasets.AnyDataset,
    vectors: WordVectors,
    covered: Collection[str] | None,
    settings: Mapping[str, Any],
    threads: int,
) -> list[MethodScores]:
    if isinstance(data, Pairs):
        return evaluate_pairs(data, vectors, covered)
    if isinstance(data, Ratings):
        from mentionvec.pipeline.evaluation.regression import evaluate_ratings

        return evaluate_ratings(data, vectors, settings["C"], covered, threads, settings["choose"])
    data = data.deduplicated() if settings.get("deduplicate") else data
    learner = CLASSIFIERS[settings["classifier"]].learner(settings, threads)
    return evaluate(data, vectors, learner, scored_words=covered)


def score_resplits(
    data: datasets.AnyDataset,
    vectors: WordVectors,
    covered: Collection[str] | None,
    settings: Mapping[str, Any],
    threads: int,
) -> list[MethodScores]:
    """Each method's first fold, which carries the scores of all. Each fold makes all choices anew.

    It is empty if there are no `resplits`, or too few words for them.
    """
    count = settings.get("resplits")
    if not count or isinstance(data, Pairs):
        return []
    seed = settings["seed"]
    splits = resplit_ratings(data, count, seed) if isinstance(data, Ratings) else resplit_classes(data, count, seed)
    scored = []
    for split in splits:
        with suppress(TooFewWords):
            scored.append(score_methods(split, vectors, covered, settings, threads))
    if len(scored) < 2:
        log.warning("too few words for %d re-splits, so only the dataset's own split is scored", count)
        return []
    return [replace(runs[0], folds=Folds.stacked(list(map(_as_fold, runs)))) for runs in zip(*scored, strict=True)]


def _as_fold(run: MethodScores) -> Folds:
    if run.correlations:
        classes = [run.scale]
        sample = run.per_class["gold"], run.per_class["predicted"], np.ones((1, len(run.classes)), np.int64)
        scores = {metric: CORRELATIONS[metric](*sample) for metric in run.correlations}
    else:
        classes = run.classes
        scores = {metric: run.per_class[column] for metric, column in CLASS_METRICS.items()}
    scores["dropped"] = np.full(len(classes), run.dropped)
    return Folds(classes, {metric: values[None] for metric, values in scores.items()})
