"""What the ranker knows of concepts apart from any axiom: their vectors, names and definitions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import takewhile

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix, nearest_others, reduced_to
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.tools.ontology.ranking.sparse import Sparse, pruned, sparse

_DIMENSIONS = 192
_NEIGHBOURS = 30
_LONGEST_NAME = 6  # words
_LONGEST_TEXT = 60
_MOST_HOMONYMS = 5
_MOST_BEARERS = 500  # of a word
_PREPOSITIONS = frozenset({"of", "in", "for", "with", "to", "from", "on", "at"})
_Words = tuple[str, ...]


def words_of(text: str) -> _Words:
    """In lower case, and with the usual plurals undone."""
    words = re.findall(r"[^\W_]+", text.lower())[:_LONGEST_TEXT]
    return tuple(re.sub(r"(?<=\w\w)ies$", "y", word).removesuffix("s") or word for word in words)


class Concepts:
    def __init__(
        self,
        names: Sequence[str],
        vectors: Matrix,
        definitions: Sequence[str] = (),
        synonyms: Mapping[int, Sequence[str]] = {},
    ) -> None:
        """A concept without a vector has a row of zeros."""
        self.count = len(names)
        self.unit, self.near = _geometry(vectors)
        words = list(map(words_of, names))
        defining = list(map(words_of, definitions or [""] * len(names)))
        other_names = [[words_of(name) for name in synonyms.get(row, ())] for row in range(self.count)]
        self.lengths = np.array(list(map(len, words)), np.float32)
        self.words = _weighted(words)
        self.heads = _weighted([own[-1:] for own in words])
        self.letters = _weighted(list(map(_four_grams, words)))
        texts = [sum(other_names[row], words[row] + defining[row]) for row in range(self.count)]
        self.text = pruned(_weighted(texts), 20)
        named: dict[_Words, list[int]] = {}
        for row, name in [*enumerate(words), *((row, name) for row, own in enumerate(other_names) for name in own)]:
            bearers = named.setdefault(name, [])
            if len(bearers) < _MOST_HOMONYMS and row not in bearers:
                bearers.append(row)
        find = partial(_names_within, named)
        # Which other concepts' names stand in this one's: as its end, anywhere, and how early in its definition.
        ending = [{row: size / len(name) for row, at, size in find(name) if at + size == len(name)} for name in words]
        self.ends_with = self._links(ending)
        self._find = find
        self._names = words
        self.contains = self._links([{row: size / len(name) for row, _, size in find(name)} for name in words])
        self.mentions = self._links([_by_order(row, list(find(text))) for row, text in enumerate(defining)])

    @cached_property
    def is_headed_by(self) -> Sparse:
        """The concepts whose names end this one's main phrase: "base" for "base of the tongue"."""
        phrases = [tuple(takewhile(lambda word: word not in _PREPOSITIONS, name)) for name in self._names]
        return self._links(
            [{row: size / len(own) for row, at, size in self._find(own) if at + size == len(own)} for own in phrases]
        )

    @cached_property
    def near_by_words(self) -> Sparse:
        """Each one's cosines to the names with which it shares most. Very common words are left out, for speed."""
        words = self.words.multiply(self.words.sign().sum(0) <= _MOST_BEARERS).tocsr()
        words.eliminate_zeros()
        blocks = [pruned(words[block] @ words.T, _NEIGHBOURS) for block in blocks_of(self.count, BLOCK_ROWS)]
        near = vstack(blocks).tocoo()
        others = near.row != near.col
        return sparse(near.row[others], near.col[others], near.shape, near.data[others])

    def _links(self, by_row: Sequence[Mapping[int, float]]) -> Sparse:
        cells = [(row, other, value) for row, own in enumerate(by_row) for other, value in own.items() if other != row]
        rows, others, values = zip(*cells, strict=True) if cells else ((), (), ())
        return sparse(rows, others, (self.count, self.count), values)


def _geometry(vectors: Matrix) -> tuple[Matrix, Sparse]:
    """The centred unit vectors, and each one's cosines to its nearest others."""
    rows = np.flatnonzero(vectors.any(1))
    count = len(vectors)
    if len(rows) < 2:
        return np.zeros((count, 1), np.float32), sparse((), (), (count, count))
    own = unit_length(vectors[rows].astype(np.float32, copy=False))
    own = reduced_to(unit_length(own - own.mean(0)), _DIMENSIONS)
    nearest = nearest_others(own, _NEIGHBOURS)
    blocks = blocks_of(len(own), BLOCK_ROWS)
    cosines = np.concatenate([np.einsum("id,ijd->ij", own[block], own[nearest[block]]) for block in blocks])
    unit = np.zeros((count, own.shape[1]), np.float32)
    unit[rows] = own
    near = sparse(rows.repeat(nearest.shape[1]), rows[nearest].ravel(), (count, count), cosines.clip(min=1e-3).ravel())
    return unit, near


def _four_grams(words: _Words) -> list[str]:
    padded = f" {' '.join(words)} "
    return [padded[start : start + 4] for start in range(len(padded) - 3)]


def _weighted(tokens: Sequence[Sequence[str]]) -> Sparse:
    """Unit rows of tf-idf."""
    counts = csr_array(HashingVectorizer(analyzer=list, binary=True, norm=None, alternate_sign=False).transform(tokens))
    used, columns = np.unique(counts.indices, return_inverse=True)
    compact = csr_array((counts.data, columns, counts.indptr), shape=(len(tokens), len(used) + 1))
    return csr_array(TfidfTransformer().fit_transform(compact), dtype=np.float32)


def _names_within(named: Mapping[_Words, list[int]], words: _Words) -> Iterator[tuple[int, int, int]]:
    """Each concept whose name is a stretch of the words, with its start and length. Longer ones come first."""
    for start in range(len(words)):
        for size in range(min(_LONGEST_NAME, len(words) - start), 0, -1):
            yield from ((row, start, size) for row in named.get(words[start : start + size], ()))


def _by_order(own: int, found: list[tuple[int, int, int]]) -> dict[int, float]:
    """A definition names its genus first. A name within a longer one counts for little."""
    weights: dict[int, float] = {}
    rank = 0
    span = (0, 0)
    for row, start, size in found:
        if start + size > span[1]:
            span = (start, start + size)
            if row != own:
                rank += 1
        weights.setdefault(row, (1 if span == (start, start + size) else 0.2) / max(rank, 1))
    return weights
