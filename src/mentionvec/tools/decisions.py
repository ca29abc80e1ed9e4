"""From each word's probabilities or scores to the columns of `label`'s table."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.io.vectors.nearest import Matrix
from mentionvec.pipeline.datasets.statements import NO_LABEL

_SURELY_NONE = 0.8  # below this probability that no label fits, the likeliest is given


def by_probabilities(probabilities: Matrix, labels: Sequence[str], *, multi: bool) -> dict[str, Any]:
    """`probabilities` has a column for each label, and then one for none."""
    of_labels = probabilities[:, :-1]
    of_none = probabilities[:, -1]
    chosen = of_labels >= 0.5 if multi else _best(of_labels) & (of_none < _SURELY_NONE)[:, None]
    confidence = np.where(chosen.any(1), np.where(chosen, of_labels, 1).min(1), of_none)
    runner_up, its_probability = _runner_up(of_labels, chosen, labels)
    columns = {
        "label": joined(chosen, labels),
        "confidence": confidence.astype(float),
        "runner_up": np.where(its_probability > 0, runner_up, ""),
        "runner_up_confidence": np.nan_to_num(its_probability),
    }
    return columns | (_for_each("confidence", of_labels, labels) if multi else {})


def by_scores(scores: Matrix, labels: Sequence[str], *, multi: bool) -> dict[str, Any]:
    """A label fits from a score of 0 up. Nothing calibrates such scores, so the confidences stay empty."""
    chosen = scores >= 0 if multi else _best(scores) & (scores >= 0)
    runner_up, its_score = _runner_up(scores, chosen, labels)
    empty = np.full(len(scores), np.nan)
    columns = {
        "label": joined(chosen, labels),
        "confidence": empty,
        "runner_up": runner_up,
        "runner_up_confidence": empty,
    }
    if multi:
        return columns | _for_each("score", scores, labels)
    return columns | {"score": scores.max(1).astype(float), "runner_up_score": its_score}


def joined(chosen: NDArray[np.bool_], labels: Sequence[str]) -> list[str]:
    return ["; ".join(compress(labels, row)) or NO_LABEL for row in chosen]


def _best(values: Matrix) -> NDArray[np.bool_]:
    return np.asarray(np.arange(values.shape[1]) == values.argmax(1)[:, None])


def _runner_up(values: Matrix, chosen: NDArray[np.bool_], labels: Sequence[str]) -> tuple[Any, Any]:
    """The best label that was not chosen, and its value. They are empty if all were chosen."""
    rest = np.where(chosen, -np.inf, values).astype(float)
    has_one = ~chosen.all(1)
    return np.where(has_one, np.array(labels, object)[rest.argmax(1)], ""), np.where(has_one, rest.max(1), np.nan)


def _for_each(kind: str, values: Matrix, labels: Sequence[str]) -> dict[str, Any]:
    return {f"{kind}: {label}": column.astype(float) for label, column in zip(labels, values.T, strict=True)}
