"""From the workflow's files to a file of scores."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets import jobs as datasets
from mentionvec.pipeline.datasets.pairs import Pairs
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.evaluation.classifiers import CLASSIFIERS
from mentionvec.pipeline.evaluation.protocol import evaluate
from mentionvec.pipeline.evaluation.scores import MethodScores, save_scores
from mentionvec.pipeline.evaluation.similarity import evaluate_pairs
from mentionvec.pipeline.selection.selections import read_words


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
    except InputError as error:
        raise InputError(f"{vectors} on {dataset}: {error}") from error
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
