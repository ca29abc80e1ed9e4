"""`expand` and `neighbours`: the words that are most like some others."""

from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from mentionvec.core.errors import InputError, require_count
from mentionvec.core.records import Term
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import Matrix, best_first
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.io.word_lists import Words, terms_of
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.smoothing import Smoother

_FEEDBACK = 5  # so many of the best words then count as seeds too, together as much as `_FEEDBACK_WEIGHT` of these
_FEEDBACK_WEIGHT = 0.5
_AVERSION = 0.5  # how much the likeness to an unwanted word counts against a word


def expand(
    seeds: Words,
    words: GivenWords = None,
    *,
    vectors: GivenVectors = None,
    unlike: Words = (),
    n: int = 20,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Rank words by how well they go with some seeds.

    Args:
        seeds: a few members of the wanted category. They need not be among the words.
        words: the words to rank, as a list, a path or a DataFrame.
        vectors: ready `Vectors` or their file, in place of `words`.
        unlike: words of a kind that is not wanted.
        n: the most words to give.
        **options: as for `embed`.

    Returns:
        The columns `rank`, `word` and `score`, and any of the word list's own. The seeds are left out.

    Raises:
        InputError: if there is no seed or no other word, or a seed can't be given a vector.

    Example:
        >>> vectors = Vectors(["fig", "plum", "saw"], [[1, 0], [0.9, 0.2], [0, 1]])
        >>> expand(["fig"], vectors=vectors)["word"].tolist()
        ['plum', 'saw']
    """
    require_count("n", n)
    wanted = _terms(seeds)
    unwanted = _terms(unlike)
    if not wanted:
        raise InputError("there are no seeds")
    both = {term.word.lower() for term in wanted} & {term.word.lower() for term in unwanted}
    if both:
        raise InputError(f"{min(both)!r} is both a seed and unwanted")
    lexicon = Lexicon.of(words, vectors, options, [*wanted, *unwanted])
    smooth = Smoother(lexicon.vectors.matrix)
    given = [row for row in lexicon.rows_of([*wanted, *unwanted]) if row is not None]
    if len({*given}) == len(lexicon.vectors):
        raise InputError("there are no words besides the seeds")
    liked = smooth(lexicon.matrix_of(wanted, "seed"))
    disliked = smooth(lexicon.matrix_of(unwanted, "word"))
    scores = score_against(smooth(lexicon.vectors.matrix), liked, disliked, given)
    rows = best_first(scores, min(n, len(scores) - len({*given})))
    columns = {"rank": np.arange(1, len(rows) + 1), "score": scores[rows].astype(float)}
    return lexicon.table(columns, ranked=rows, word_at=1)


def score_against(listed: Matrix, seeds: Matrix, unwanted: Matrix, given: list[int]) -> Matrix:
    """Each smoothed word's cosine to the seeds and the best words. The `given` rows get minus infinity."""

    def scored(centre: Matrix) -> Matrix:
        scores = listed @ unit_length(centre[None])[0]
        if len(unwanted):
            scores -= _AVERSION * (listed @ unwanted.T).max(1).clip(min=0)
        scores[given] = -np.inf
        return np.asarray(scores)

    best = best_first(scored(seeds.mean(0)), min(_FEEDBACK, len(listed) // 30))
    return scored(seeds.mean(0) + (_FEEDBACK_WEIGHT * listed[best].mean(0) if len(best) else 0))


def neighbours(words: Words, vectors: GivenVectors, *, n: int = 10, **options: Unpack[EmbedOptions]) -> pd.DataFrame:
    """Find the nearest neighbours of several words.

    Args:
        words: the words to ask about. One that the vectors lack is embedded by the recipe that they carry.
        vectors: `Vectors`, or their file.
        n: how many to give for each.
        **options: as for `embed`.

    Returns:
        The columns `query`, `word` and `cosine`.

    Raises:
        InputError: if a word can't be given a vector, or the vectors have no other word.

    Example:
        >>> vectors = Vectors(["fig", "plum", "saw"], [[1, 0], [0.9, 0.2], [0, 1]])
        >>> neighbours(["fig", "saw"], vectors, n=1)["word"].tolist()
        ['plum', 'plum']
    """
    require_count("n", n)
    terms = _terms(words)
    lexicon = Lexicon.ready(vectors, options, terms)
    ready = lexicon.vectors
    found = []
    for term, vector in zip(terms, lexicon.matrix_of(terms, "word"), strict=True):
        found += [(term.word, *pair) for pair in ready.neighbours(term.word if term.word in ready else vector, n)]
    if not found:
        raise InputError("there is no other word")
    return pd.DataFrame(found, columns=["query", "word", "cosine"])


def _terms(words: Words) -> list[Term]:
    if isinstance(words, Path | pd.DataFrame):
        return terms_of(words, keep_case=True)
    listed: list[Any] = [words] if isinstance(words, str) else list(words)
    return terms_of(listed, keep_case=True) if listed else []
