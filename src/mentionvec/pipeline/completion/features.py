"""From word vectors to the features of concepts."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mentionvec.io.vectors.word_vectors import principal_axes
from mentionvec.pipeline.evaluation.coverage import ABSENT, look_up

Features = NDArray[np.float32]
Terms = dict[str, list[str]]  # for each phrase, the terms whose mean vector it gets


def terms_behind(phrases: Iterable[str], covered: Collection[str], *, back_off: bool) -> Terms:
    """The terms that stand for each phrase: itself if the corpus has it, or with `back_off` those of its words."""
    known = set(covered)
    terms = {
        phrase: [phrase] if phrase in known else [word for word in phrase.split() if back_off and word in known]
        for phrase in phrases
    }
    return {phrase: listed for phrase, listed in terms.items() if listed}


def phrase_vectors(terms: Terms, words: Sequence[str], vectors: Features) -> Features:
    """Each phrase's mean of its terms. A term without a vector gets the mean of its words, or else of all."""
    wanted = sorted({part for listed in terms.values() for term in listed for part in (term, *term.split())})
    rows = {term: row for term, row in zip(wanted, look_up(wanted, words).tolist(), strict=True) if row != ABSENT}
    mean = vectors.mean(0)

    def vector(term: str) -> Features:
        found = [rows[term]] if term in rows else [rows[word] for word in term.split() if word in rows]
        return np.asarray(vectors[found].mean(0) if found else mean)

    means = [np.mean([vector(term) for term in listed], axis=0) for listed in terms.values()]
    return np.array(means, np.float32).reshape(len(terms), vectors.shape[1])


def reduced(vectors: Features, dimension: int) -> Features:
    """The vectors in at most `dimension` dimensions, by a truncated SVD without centring."""
    if vectors.shape[1] <= dimension:
        return vectors
    return np.asarray(vectors @ principal_axes(vectors, dimension), np.float32)
