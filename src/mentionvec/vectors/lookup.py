"""A set of word vectors, as users handle it."""

import difflib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.vectors.reading import read_origin, read_vectors
from mentionvec.vectors.variants import Origin, unit_length
from mentionvec.vectors.writing import write_vectors


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    """Words with a vector each. A word is looked up as it is written, and then whatever its case and its `_` or space.

    Args:
        words: the words.
        matrix: a row for each.
        origin: the fitted recipe that made them, which `.h5` and `.npz` files carry along.

    Example:
        >>> vectors = Vectors(["fig", "ice cream"], np.eye(2, dtype=np.float32))
        >>> vectors["Ice_Cream"].tolist(), "owl" in vectors
        ([0.0, 1.0], False)
    """

    words: list[str]
    matrix: NDArray[np.float32]  # a row a word
    origin: Origin | None = field(default=None, kw_only=True)

    @staticmethod
    def load(path: str | Path) -> "Vectors":
        """Read a file of vectors.

        Args:
            path: word2vec text or binary, GloVe text, npz or HDF5. Of the workflow's variants, the plain means at the
                largest number of sentences are taken.

        Returns:
            The file's words and vectors.

        Raises:
            InputError: if the file is in none of these formats, or is damaged.
        """
        stored = read_vectors(path := Path(path).expanduser())
        plain = [variant for variant in stored.variants if variant.method == "all"] or stored.variants[:1]
        return Vectors(stored.words, plain[-1].vectors, origin=read_origin(path))

    def save(self, path: str | Path) -> None:
        """Write the vectors, whole or not at all.

        Args:
            path: its ending sets the format: `.txt` or `.vec`, `.bin`, `.h5` or `.npz`.

        Raises:
            InputError: for any other ending.
        """
        write_vectors(Path(path).expanduser(), self.words, self.matrix, self.origin)

    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """Find the words nearest to a word.

        Args:
            word: one of the words.
            count: how many to give.

        Returns:
            The other words with their cosines, nearest first.

        Raises:
            InputError: if the word has no vector.
        """
        row = self.index(word)
        cosines = self._unit @ self._unit[row]
        nearest = [other for other in np.argsort(-cosines, kind="stable")[: count + 1].tolist() if other != row]
        return [(self.words[other], float(cosines[other])) for other in nearest[:count]]

    def index(self, word: str) -> int:
        """Find a word's row.

        Args:
            word: in any case, and with `_` or a space.

        Returns:
            Its place in `words` and `matrix`.

        Raises:
            InputError: if it has no vector. The message suggests close spellings.
        """
        if (row := self._find(word)) is None:
            close = difflib.get_close_matches(word, self.words[:100_000], 3)
            raise InputError(f"{word!r} has no vector" + (f"; did you mean {', '.join(close)}?" if close else ""))
        return row

    def __getitem__(self, word: str) -> NDArray[np.float32]:
        return np.asarray(self.matrix[self.index(word)])

    def __contains__(self, word: str) -> bool:
        return self._find(word) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} words in {self.matrix.shape[1]} dimensions>"

    def _find(self, word: str) -> int | None:
        exact, loose = self._rows
        return exact.get(word, loose.get(word_key(unicodedata.normalize("NFC", word))))

    @cached_property
    def _rows(self) -> tuple[dict[str, int], dict[str, int]]:
        backwards = list(enumerate(self.words))[::-1]
        return {word: row for row, word in backwards}, {word_key(word): row for row, word in backwards}

    @cached_property
    def _unit(self) -> NDArray[np.float32]:
        return unit_length(self.matrix)
