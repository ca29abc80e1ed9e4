"""From the workflow's files to a file of scores."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mentionvec.errors import InputError
from mentionvec.evaluation.datasets import Dataset
from mentionvec.evaluation.learners import Learner
from mentionvec.evaluation.protocol import evaluate
from mentionvec.evaluation.scores import save_scores
from mentionvec.selection.selections import read_words
from mentionvec.word_vectors import WordVectors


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
    data, candidates = Dataset.load(dataset), WordVectors.load(vectors)
    if settings.get("deduplicate"):
        data = data.deduplicated()
    if sentences := settings.get("only_plain_at"):
        plain = [
            variant for variant in candidates.variants if (variant.sentences, variant.method) == (sentences, "all")
        ]
        candidates = WordVectors(candidates.words, plain)
    covered = read_words(selection)[0] if selection else None
    try:
        methods = evaluate(data, candidates, _learner(settings, threads), scored_words=covered)
    except InputError as error:
        raise InputError(f"{dataset}: {error}") from error
    save_scores(output, methods, labels, [dataset, vectors], settings)


def _learner(settings: Mapping[str, Any], threads: int) -> Learner:
    # There are hundreds of these jobs, and importing scikit-learn can take longer than the rest of one.
    if settings["classifier"] == "logistic":
        from mentionvec.evaluation.logistic import LogisticRegression

        return LogisticRegression(**settings["logistic"])
    from mentionvec.evaluation.svm import LinearSvm

    return LinearSvm(settings["C"], threads)
