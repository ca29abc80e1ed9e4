"""A set of word vectors, as users handle it."""

import difflib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import WORD_BEHIND_ID, word_key
from mentionvec.io.vectors import tabular
from mentionvec.io.vectors.listing import Listing
from mentionvec.io.vectors.nearest import best_first, lengths_of
from mentionvec.io.vectors.origin import Origin
from mentionvec.io.vectors.reading import read_vectors
from mentionvec.io.vectors.word_vectors import Variant, WordVectors, require_finite
from mentionvec.io.vectors.writing import write_vectors

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    """Words with a vector each. A word is looked up as it is written, and then whatever its case and its `_` or space.

    Args:
        words: the words.
        matrix: a row for each.
        origin: the fitted recipe that made them, which `.h5` and `.npz` files carry along.
        columns: the other columns of the user's word list, each with a cell a word.
        listing: the word list's own rows, if some of them share a vector.

    Raises:
        InputError: if the matrix has not one row a word, or holds a value that is not a finite number.

    Example:
        >>> vectors = Vectors(["fig", "ice cream"], np.eye(2, dtype=np.float32))
        >>> vectors["Ice_Cream"].tolist(), "owl" in vectors
        ([0.0, 1.0], False)
    """

    words: list[str]
    matrix: NDArray[np.float32]
    origin: Origin | None = field(default=None, kw_only=True)
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict, kw_only=True)
    listing: Listing | None = field(default=None, kw_only=True)

    @property
    def glosses(self) -> Mapping[str, str]:
        """For the vectors that `embed` made from definitions, the one that weighed most."""
        return self.origin.metadata.get("glosses", {}) if self.origin else {}

    def __post_init__(self) -> None:
        if isinstance(self.words, str) or not all(isinstance(word, str) for word in self.words):
            raise InputError("the words must be a list of strings")
        object.__setattr__(self, "words", list(self.words))
        try:
            matrix = np.asarray(self.matrix)
            object.__setattr__(self, "matrix", matrix if matrix.dtype.kind == "f" else matrix.astype(np.float32))
        except (TypeError, ValueError) as error:
            raise InputError(f"the matrix must hold rows of numbers ({error})") from error
        if self.matrix.ndim != 2 or {len(self.matrix), *map(len, self.columns.values())} != {len(self.words)}:
            raise InputError(f"{len(self.words)} words need as many rows, but the matrix has the shape {matrix.shape}")
        require_finite("the matrix", self.words, self.matrix)

    @staticmethod
    def load(path: str | Path) -> "Vectors":
        """Read word2vec, GloVe, npz or HDF5, or a table in CSV, TSV, Parquet or a spreadsheet.

        Of the workflow's variants, the plain means at the largest number of sentences are taken.
        """
        return Vectors._of(read_vectors(Path(path).expanduser()))

    @staticmethod
    def from_pandas(frame: "pd.DataFrame") -> "Vectors":
        """Take a row a word, with the words in the index or in a column."""
        return Vectors._of(tabular.of_frame(frame))

    def save(self, path: str | Path) -> None:
        """Write the vectors, whole or not at all, as .txt, .vec, .bin, .h5, .npz, .csv, .tsv, .parquet or .xlsx."""
        write_vectors(Path(path).expanduser(), self._stored(self.columns))

    def to_pandas(self) -> "pd.DataFrame":
        """The vectors as a DataFrame, with the words as its index and a column for each dimension."""
        return tabular.to_frame(self._stored({}))

    def to_gensim(self) -> Any:
        """The vectors as gensim's `KeyedVectors`."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.matrix.shape[1])
        keyed.add_vectors(list(self._exact), self.matrix[list(self._exact.values())])
        return keyed

    def neighbours(self, word: str | NDArray[Any] | Sequence[float], count: int = 10) -> list[tuple[str, float]]:
        """The other words nearest to a word, or to a vector in the same space, with their cosines."""
        if count < 0:
            raise InputError(f"count can't be negative, but is {count}")
        row = self.index(word) if isinstance(word, str) else None
        cosines = self.cosines(word if row is None else self.matrix[row])
        nearest = [other for other in best_first(cosines, count + 1).tolist() if other != row]
        return [(self.words[other], float(cosines[other])) for other in nearest[:count]]

    def cosines(self, vector: Any) -> NDArray[np.float32]:
        """A vector's cosine to each word's."""
        query = np.asarray(vector)
        if query.shape != self.matrix.shape[1:] or query.dtype.kind not in "fiu" or not np.isfinite(query).all():
            raise InputError(f"expected a word, or a vector of {self.matrix.shape[1]} finite numbers")
        cosines: NDArray[np.float32] = self.matrix @ (query / (np.linalg.norm(query) or 1)).astype(self.matrix.dtype)
        return np.divide(cosines, self._lengths, out=cosines)

    def index(self, word: str) -> int:
        """A word's row. If it has none, the `InputError` suggests close spellings."""
        row = self._find(word)
        if row is None:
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

    @staticmethod
    def _of(stored: WordVectors) -> "Vectors":
        plain = [variant for variant in stored.variants if variant.method == "all"] or stored.variants[:1]
        return Vectors(
            stored.words, plain[-1].vectors, origin=stored.origin, columns=stored.columns, listing=stored.listing
        )

    def _stored(self, columns: Mapping[str, Sequence[str]]) -> WordVectors:
        return WordVectors(self.words, [Variant("all", "", self.matrix)], self.origin, columns, self.listing)

    def _find(self, word: str) -> int | None:
        if not isinstance(word, str):
            raise InputError(f"a word must be a string, not {word!r}")
        row = self._exact.get(word)
        return self._loose.get(word_key(unicodedata.normalize("NFC", word))) if row is None else row

    @cached_property
    def _exact(self) -> dict[str, int]:
        rows = dict(zip(self.words, range(len(self)), strict=True))
        return rows if len(rows) == len(self) else rows | {w: row for row, w in reversed(list(enumerate(self.words)))}

    @cached_property
    def _loose(self) -> dict[str, int]:
        """A vector that is named by an id is found by its word too."""
        aliases = (*self.words, *self.columns.get(WORD_BEHIND_ID, ()))
        return {word_key(word): row % len(self) for row, word in reversed(list(enumerate(aliases)))}

    @cached_property
    def _lengths(self) -> NDArray[np.float32]:
        return lengths_of(self.matrix)
