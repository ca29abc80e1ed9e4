"""`label`: a label for each word, from a few labelled examples or from the labels' names."""

import logging
from dataclasses import replace
from itertools import compress
from typing import Any, Unpack

import numpy as np
import pandas as pd

from mentionvec.core.errors import some_of
from mentionvec.embedding.options import EmbedOptions
from mentionvec.tools.classifier import Calibration, fit
from mentionvec.tools.examples import Examples, GivenExamples
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.smoothing import Smoother
from mentionvec.vectors import GivenVectors
from mentionvec.vectors.nearness import Matrix, best_first, top_of_rows

log = logging.getLogger(__name__)
NO_LABEL = "(none)"
_SURELY_NONE = 0.8  # below this chance that no label fits, the likeliest is given
_STAND_INS = 3  # words that join a label's name as its examples
_SUSPECT = 0.7


def label(
    examples: GivenExamples | Examples,
    words: GivenWords = None,
    *,
    vectors: GivenVectors = None,
    multi: bool = False,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Label words as some examples are labelled.

    Args:
        examples: a table or DataFrame of words and labels; (word, label) pairs; a mapping from each word to its label
            or from each label to its words; or just a list of the labels' names.
        words: the words to label, as a list, a path or a DataFrame.
        vectors: ready `Vectors` or their file, in place of `words`.
        multi: whether a word may have several labels. It may anyway if an example has several, or none.
        **options: as for `embed`.

    Returns:
        The columns `word`, `label`, `confidence`, `runner_up`, `runner_up_confidence` and `is_example`, and any of the
        word list's own. The label is "(none)" where none fits, and several are joined by "; ". `attrs` has the
        cross-validated `accuracy` on the examples, and the `suspects` among them.

    Raises:
        InputError: if there are no examples, or none of a label's has a vector.

    Example:
        >>> vectors = Vectors(["fig", "plum", "saw", "axe"], [[1, 0], [0.9, 0.2], [0, 1], [0.1, 1]])
        >>> label({"fig": "fruit", "saw": "tool"}, vectors=vectors)["label"].tolist()
        ['fruit', 'fruit', 'tool', 'tool']
    """
    given = examples if isinstance(examples, Examples) else Examples.of(examples)
    lexicon = Lexicon.of(words, vectors, options, given.terms)
    given = _with_vectors(given, lexicon)
    smooth = Smoother(lexicon.vectors.matrix)
    multi = multi or bool((given.members.sum(1) != 1).any())
    listed = smooth(lexicon.vectors.matrix)
    known = smooth(lexicon.matrix_of(given.terms, "example"))
    checks: dict[str, Any] = {"accuracy": None, "suspects": []}
    if given.are_names:
        log.info("with names alone, the confidences are rough; a few examples of each label do better")
        weights = _from_names(known, listed)
        calibration = Calibration()
    else:
        weights, held_out = fit(known, given.members)
        # A label's only example can't be left out.
        testable = ~(given.members & (given.members.sum(0) < 2)).any(1)
        calibration = Calibration.of(held_out[testable], given.members[testable], multi=multi)
        checks = _cross_validated(given, calibration.probabilities(held_out, multi=multi), testable, multi)
    chances = calibration.probabilities(listed @ weights, multi=multi)
    is_example = np.zeros(len(listed), np.bool_)
    for row, members in zip(lexicon.rows_of(given.terms), given.members, strict=True):
        if row is not None and not given.are_names:
            chances[row] = [*members, not members.any()]
            is_example[row] = True
    table = lexicon.table(range(len(listed)), _decisions(chances, given.labels, multi) | {"is_example": is_example})
    table.attrs.update(checks)
    return table


def _with_vectors(given: Examples, lexicon: Lexicon) -> Examples:
    found = np.array([term in lexicon.others for term in given.terms])
    for name, members in zip(given.labels, given.members.T, strict=True):
        if not (members & found).any():
            lexicon.matrix_of(list(compress(given.terms, members)), f"label {name!r} has no usable example:")
    if not found.all():
        lacking = [term.word for term in compress(given.terms, ~found)]
        log.warning("%d examples have no vector, and are left out: %s", len(lacking), some_of(lacking))
    return replace(given, terms=list(compress(given.terms, found)), members=given.members[found])


def _from_names(names: Matrix, listed: Matrix) -> Matrix:
    """Weights for labels that have only names. Each name's nearest words serve as its examples, beside itself."""
    cosines = listed @ names.T
    least_cosine = cosines.max(1).mean() / 2
    rows = list(names)
    labels = list(range(len(names)))
    for place in range(len(names)):
        is_nearest = cosines.argmax(1) == place
        for row in best_first(np.where(is_nearest, cosines[:, place], 0), _STAND_INS):
            if is_nearest[row] and cosines[row, place] > least_cosine:
                rows.append(listed[row])
                labels.append(place)
    return fit(np.array(rows), np.eye(len(names), dtype=np.bool_)[labels])[0]


def _decisions(chances: Matrix, labels: list[str], multi: bool) -> dict[str, Any]:
    names = np.array([*labels, NO_LABEL], object)
    rows = np.arange(len(chances))
    if multi:
        chosen = chances[:, :-1] >= 0.5
        decided = ["; ".join(compress(labels, row)) or NO_LABEL for row in chosen]
        confidence = np.where(chosen.any(1), np.where(chosen, chances[:, :-1], 1).min(1), chances[:, -1])
        rest = np.column_stack([np.where(chosen, -1, chances[:, :-1]), np.zeros(len(rows))])
    else:
        best = np.where(chances[:, -1] >= _SURELY_NONE, len(labels), chances[:, :-1].argmax(1))
        decided = list(names[best])
        confidence = chances[rows, best]
        rest = chances.copy()
        rest[rows, best] = -1
        rest[:, -1] = 0
    second = top_of_rows(rest, 1)[:, 0]
    return {
        "label": decided,
        "confidence": confidence.astype(float),
        "runner_up": np.where(rest[rows, second] > 0, names[second], ""),
        "runner_up_confidence": rest[rows, second].astype(float),
    }


def _cross_validated(given: Examples, chances: Matrix, testable: Any, multi: bool) -> dict[str, Any]:
    """The leave-one-out accuracy, and the examples that look mislabelled."""
    single = list(compress(given.labels, given.members.sum(0) < 2))
    if single:
        log.warning("these labels have one example, which can't be cross-validated: %s", some_of(single, 20))
    if not testable.any():
        return {"accuracy": None, "suspects": []}
    decided = _decisions(chances, given.labels, multi)
    stated = np.array(["; ".join(compress(given.labels, members)) or NO_LABEL for members in given.members])
    right = stated == decided["label"]
    guessed = decided["label"]
    confidence = decided["confidence"]
    log.info(
        "cross-validated accuracy on the examples: %.0f%% (%d of %d)",
        100 * right[testable].mean(),
        right[testable].sum(),
        testable.sum(),
    )
    doubted = [
        row for row in np.flatnonzero(testable & ~right & (confidence >= _SUSPECT)) if guessed[row] != NO_LABEL or multi
    ]
    for row in sorted(doubted, key=lambda row: -confidence[row]):
        log.warning(
            "%r may be mislabelled: it is given as %s, but looks like %s (%.2f)",
            given.terms[row].word,
            stated[row],
            guessed[row],
            confidence[row],
        )
    return {"accuracy": float(right[testable].mean()), "suspects": [given.terms[row].word for row in doubted]}
