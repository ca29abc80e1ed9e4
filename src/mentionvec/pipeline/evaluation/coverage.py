"""Which of a dataset's words are scored, and with what vectors."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.io.vectors.word_vectors import Variant, WordVectors

ABSENT = -1


class TooFewWords(InputError):
    """A split has too few scored words in some part."""


def look_up(words: Sequence[str], known: Sequence[str]) -> NDArray[np.intp]:
    """Each word's place in `known`: as it is written, or else whatever its case and its `_` or space."""
    exact = {word: row for row, word in reversed(list(enumerate(known)))}
    loose = {word_key(word): row for row, word in reversed(list(enumerate(known)))}
    return np.array([exact[word] if word in exact else loose.get(word_key(word), ABSENT) for word in words], np.intp)


def words_with_vectors(words: Sequence[str], vectors: WordVectors) -> list[str]:
    return [word for word, row in zip(words, look_up(words, vectors.words), strict=True) if row != ABSENT]


@dataclass(frozen=True)
class Coverage:
    rows: NDArray[np.intp]  # of each word's vector
    scored: NDArray[np.bool_]

    @classmethod
    def of(cls, words: Sequence[str], vectors: WordVectors, scored_words: Collection[str] | None) -> Self:
        wanted = set(words if scored_words is None else scored_words)
        coverage = cls(look_up(words, vectors.words), np.array([word in wanted for word in words], np.bool_))
        if not coverage.covered.any():
            raise InputError(f"none of the dataset's {len(words)} words has a vector")
        return coverage

    @property
    def covered(self) -> NDArray[np.bool_]:
        """Whether each word is scored with a vector of its own."""
        return np.asarray(self.scored & (self.rows != ABSENT))

    def inputs(self, variant: Variant) -> NDArray[np.float32]:
        """A row for each word. One that has no vector gets the mean vector."""
        inputs = variant.vectors[self.rows]
        inputs[self.rows == ABSENT] = variant.vectors.mean(0)
        return inputs
