"""A set of word vectors, as users handle it."""

import difflib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mentionvec.baselines.vector_files import read_vectors
from mentionvec.baselines.vector_output import write_vectors
from mentionvec.errors import InputError
from mentionvec.records import word_key
from mentionvec.word_vectors import unit_length


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    """A word is looked up as it is written, and then whatever its case and its `_` or space."""

    words: list[str]
    matrix: NDArray[np.float32]  # a row a word

    @staticmethod
    def load(path: str | Path) -> "Vectors":
        """word2vec, GloVe, npz or HDF5. Of the workflow's variants, this takes the plain means at the largest n."""
        stored = read_vectors(Path(path))
        plain = [variant for variant in stored.variants if variant.method == "all"] or stored.variants[:1]
        return Vectors(stored.words, plain[-1].vectors)

    def save(self, path: str | Path) -> None:
        """The name's ending decides the format: `.txt` or `.vec`, `.bin`, `.h5` or `.npz`."""
        write_vectors(Path(path), self.words, self.matrix)

    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The nearest other words, with their cosines."""
        row = self.index(word)
        cosines = self._unit @ self._unit[row]
        nearest = [other for other in np.argsort(-cosines, kind="stable")[: count + 1].tolist() if other != row]
        return [(self.words[other], float(cosines[other])) for other in nearest[:count]]

    def index(self, word: str) -> int:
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
