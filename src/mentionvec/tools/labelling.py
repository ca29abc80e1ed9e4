"""`label`: a label for each word, from a few labelled examples or from the labels' names."""

import logging
import re
from dataclasses import replace
from itertools import compress, islice
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.records import Term
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.pipeline.datasets.statements import NO_LABEL
from mentionvec.tools.classifier import Calibration, fit, mixed, share_of_names
from mentionvec.tools.decisions import by_probabilities, by_scores, joined
from mentionvec.tools.examples import Examples, GivenExamples
from mentionvec.tools.label_names import scores_of_alternatives, scores_of_property
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.smoothing import Smoother

log = logging.getLogger(__name__)
_LEAST_SCORE = 0.1  # below which no label fits, where nothing calibrates that
_LEAST_ALTERNATIVE_SCORE = 0.03
_WORD = re.compile(r"[^\W\d_]{2}")
_SUSPECT = 0.7


def label(
    examples: GivenExamples | Examples | None = None,
    words: GivenWords = None,
    *,
    vectors: GivenVectors = None,
    multi: bool = False,
    taxonomy: str | Path | None = None,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Label words as some examples are labelled.

    Args:
        examples: a table or DataFrame of words and labels; (word, label) pairs; a mapping from each word to its label
            or from each label to its words; or just a list of the labels' names.
        words: the words to label, as a list, a path or a DataFrame.
        vectors: ready `Vectors` or their file, in place of `words`.
        multi: whether a word may have several labels. It may anyway if an example has several, or none.
        taxonomy: the file of a taxonomy or ontology, under whose leaves the words are filed. Examples are then
            optional, and name its classes.
        **options: as for `embed`.

    Returns:
        The columns `word`, `label`, `confidence`, `runner_up`, `runner_up_confidence` and `is_example`, and any of the
        word list's own. The label is "(none)" where none fits, and several are joined by "; ". With `multi`, each
        label has a column `confidence: <label>`. Where no examples can be cross-validated, the confidences are empty,
        and `score` and `runner_up_score`, or each `score: <label>`, stand beside them; a label fits from 0 up. `attrs`
        has the cross-validated `accuracy` on the examples, the `suspects` among them, and the `share_of_names`.

        With a taxonomy, the columns are `word`, `label`, `path`, `score`, `label_id`, and for the likeliest leaf
        `leaf`, `leaf_score` and `leaf_id`; `is_example`; and the word list's own.

    Raises:
        InputError: if there are no examples, or none of a label's has a vector.

    Example:
        >>> vectors = Vectors(["fig", "plum", "saw", "axe"], [[1, 0], [0.9, 0.2], [0, 1], [0.1, 1]])
        >>> label({"fig": "fruit", "saw": "tool"}, vectors=vectors)["label"].tolist()
        ['fruit', 'fruit', 'tool', 'tool']
    """
    given = examples if isinstance(examples, Examples | None) else Examples.of(examples)
    if taxonomy:
        from mentionvec.tools.taxonomy_labelling import filed  # slow to import

        if multi:
            raise InputError("a taxonomy gives each word one place, so --multi can't be combined with it")
        return filed(Path(taxonomy).expanduser(), given, words, vectors, options)
    if not given:
        raise InputError("give examples, the labels' names or a taxonomy")
    if given.are_names:
        lexicon = Lexicon.of(words, vectors, options).with_terms(_as_terms(given.labels), options)
        return _by_names(given.labels, lexicon, multi=multi)
    lexicon = Lexicon.of(words, vectors, options, given.terms)
    given = _with_vectors(given, lexicon)
    multi = multi or bool((given.members.sum(1) != 1).any())
    smooth = Smoother(lexicon.vectors.matrix)
    known = lexicon.matrix_of(given.terms, "example")
    weights, held_out = fit(smooth(known), given.members)
    scores = smooth(lexicon.vectors.matrix) @ weights
    testable = _testable(given)
    rows = lexicon.rows_of(given.terms)
    listed_rows = [row for row in rows if row is not None]
    stated = given.members[[row is not None for row in rows]]
    checks: dict[str, Any] = {"accuracy": None, "suspects": [], "share_of_names": 0}
    if testable.any():
        names = _name_vectors(given.labels, lexicon, smooth, options)
        cosines = smooth.centred(known) @ names.T
        share = share_of_names(held_out[testable], cosines[testable], given.members[testable], multi=multi)
        if share:
            log.info("the labels' names help, and make up %.0f%% of each score", 100 * share)
            held_out = mixed(held_out, cosines, share)
            scores = mixed(scores, smooth.centred(lexicon.vectors.matrix) @ names.T, share)
        calibration = Calibration.of(held_out[testable], given.members[testable], multi=multi)
        checks = _cross_validated(given, calibration.probabilities(held_out, multi=multi), testable, multi)
        checks["share_of_names"] = share
        probabilities = calibration.probabilities(scores, multi=multi)
        probabilities[listed_rows] = np.column_stack([stated, ~stated.any(1)])
        columns = by_probabilities(probabilities, given.labels, multi=multi)
    else:
        log.info("nothing can be cross-validated, so there are scores and no confidences")
        scores -= Calibration.threshold if multi else _LEAST_SCORE
        scores[listed_rows] = np.where(stated, 1, -1)
        columns = by_scores(scores, given.labels, multi=multi)
    table = _table(lexicon, columns, listed_rows)
    table.attrs.update(checks)
    return table


def _by_names(labels: list[str], lexicon: Lexicon, *, multi: bool) -> pd.DataFrame:
    log.info("with names alone there are scores and no confidences; a few examples of each label do better")
    smooth = Smoother(lexicon.vectors.matrix)
    names = smooth.centred(lexicon.matrix_of(_as_terms(labels), "label"))
    centred = smooth.centred(lexicon.vectors.matrix)
    smoothed = smooth(lexicon.vectors.matrix)
    if multi or len(labels) == 1:
        scores = np.column_stack([scores_of_property(name, centred, smoothed) for name in names])
    else:
        scores = scores_of_alternatives(names, centred, smoothed) - _LEAST_ALTERNATIVE_SCORE
    table = _table(lexicon, by_scores(scores, labels, multi=multi), [])
    table.attrs.update(accuracy=None, suspects=[], share_of_names=1)
    return table


def _table(lexicon: Lexicon, columns: dict[str, Any], examples: list[int]) -> pd.DataFrame:
    """The columns that every table has come first."""
    rows = range(len(lexicon.vectors))
    usual = dict(islice(columns.items(), 4))
    return lexicon.table(usual | {"is_example": np.isin(rows, examples)} | columns)


def _as_terms(labels: list[str]) -> list[Term]:
    return [Term(name) for name in labels]


def _name_vectors(labels: list[str], lexicon: Lexicon, smooth: Smoother, options: EmbedOptions) -> Matrix:
    """Zeros for a name that has no vector, or no word in it."""
    terms = [term for term in _as_terms(labels) if _WORD.search(term.word)]
    try:
        found = lexicon.with_terms(terms, options).others
    except InputError as error:
        log.warning("the labels' names are not used, since %s", error)
        found = {}
    names = np.zeros((len(labels), lexicon.vectors.matrix.shape[1]), np.float32)
    for row, term in enumerate(_as_terms(labels)):
        if term in terms and term in found:
            names[row] = smooth.centred(found[term][None])[0]
    return names


def _testable(given: Examples) -> NDArray[np.bool_]:
    """A label's only example can't be left out."""
    is_single = given.members.sum(0) < 2
    if is_single.any():
        single = list(compress(given.labels, is_single))
        log.warning("these labels have one example, which can't be cross-validated: %s", some_of(single, 20))
    return np.asarray(~(given.members & is_single).any(1) & ~is_single.all())


def _with_vectors(given: Examples, lexicon: Lexicon) -> Examples:
    found = np.array([term in lexicon.others for term in given.terms])
    for name, members in zip(given.labels, given.members.T, strict=True):
        if not (members & found).any():
            lexicon.matrix_of(list(compress(given.terms, members)), f"label {name!r} has no usable example:")
    if not found.all():
        lacking = [term.word for term in compress(given.terms, ~found)]
        log.warning("%d examples have no vector, and are left out: %s", len(lacking), some_of(lacking))
    return replace(given, terms=list(compress(given.terms, found)), members=given.members[found])


def _cross_validated(given: Examples, probabilities: Matrix, testable: Any, multi: bool) -> dict[str, Any]:
    """The leave-one-out accuracy, and the examples that look mislabelled."""
    decided = by_probabilities(probabilities, given.labels, multi=multi)
    stated = np.array(joined(given.members, given.labels))
    right = stated == decided["label"]
    guessed = decided["label"]
    confidence = decided["confidence"]
    log.info(
        "cross-validated accuracy on the examples: %.0f%% (%d of %d)",
        100 * right[testable].mean(),
        right[testable].sum(),
        testable.sum(),
    )
    suspects = [
        row for row in np.flatnonzero(testable & ~right & (confidence >= _SUSPECT)) if guessed[row] != NO_LABEL or multi
    ]
    for row in sorted(suspects, key=lambda row: -confidence[row]):
        log.warning(
            "%r may be mislabelled: it is given as %s, but looks like %s (%.2f)",
            given.terms[row].word,
            stated[row],
            guessed[row],
            confidence[row],
        )
    return {"accuracy": float(right[testable].mean()), "suspects": [given.terms[row].word for row in suspects]}
