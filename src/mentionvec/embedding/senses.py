"""A word as the weighted mean of its senses, in which those that fit the other listed words weigh most."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.embedding.texts import Material, gloss_texts
from mentionvec.embedding.views import GlossView
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.pipeline.encoding.settings import POOLED
from mentionvec.pipeline.selection.definitions.index import key_of
from mentionvec.pipeline.selection.definitions.senses import Sense
from mentionvec.pipeline.selection.sampling import text_hash

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.encoder import Encoder

_CONTEXT_WORDS = 1000  # a longer list is represented by a sample
_NEIGHBOURS = 5
# By the number of listed words. A short list usually has a topic, which a long one has not.
_TEMPERATURES = {0: 0.05, 300: 0.1}
_WORDS_PER_BLOCK = 8192
# Of nearness to the list. Below the first, as among a few unrelated words, the list says nothing of a word's sense.
_FITS = 0.28
_SURELY_FITS = 0.4
_CLEARLY_NEARER = 0.02
_SAME_MEANING = 0.8  # the cosine of a bare word to its senses


@dataclass(frozen=True)
class Context:
    """The words that senses should fit, each with the mean of its own senses."""

    keys: list[str]
    vectors: NDArray[np.float32]

    @classmethod
    def of(cls, view: GlossView, material: Material, encoder: "Encoder") -> Self:
        """Of the listed words. The sample of a long list depends on their hashes, and so not on their order."""
        keys = [key_of(word) for word in material.words[: material.listed]]
        rows = sorted(range(len(keys)), key=lambda row: text_hash(keys[row]))[:_CONTEXT_WORDS]
        sample = Material([material.words[row] for row in rows], len(rows), [material.senses[row] for row in rows], {})
        return cls([keys[row] for row in rows], pool_senses(view, sample, encoder).vectors)

    def nearness(self, words: Sequence[str], vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        """For texts about these words, each one's mean cosine to the nearest other words."""
        numbers = {key: number for number, key in enumerate(self.keys)}
        of_senses = np.array([numbers.get(key_of(word), -1) for word in words])
        is_own_word = of_senses[:, None] == [numbers[key] for key in self.keys]
        cosines = np.where(is_own_word, np.float32(0), vectors @ self.vectors.T)
        count = min(_NEIGHBOURS, max(len(self.keys) - 1, 1))
        return np.asarray(np.partition(cosines, -count, axis=1)[:, -count:].mean(1))

    def factors(self, nearness: NDArray[np.float32]) -> NDArray[np.float32]:
        """How much more each sense weighs for its nearness."""
        temperature = np.interp(len(self.keys), list(_TEMPERATURES), list(_TEMPERATURES.values()))
        return np.asarray(np.exp(nearness / temperature))


class PooledSenses(NamedTuple):
    vectors: NDArray[np.float32]  # of unit length, a row a word
    senses: list[list[Sense]]  # each with its share as its weight
    tokens: int  # that the model read
    nearness: NDArray[np.float32]  # to the context, of each word's nearest sense


def pool_senses(
    view: GlossView, material: Material, encoder: "Encoder", context: Context | None = None
) -> PooledSenses:
    """Each word's mean of its senses. Any context weighs those of the listed words, but not of the reference nouns."""
    means = np.empty((len(material.words), encoder.dimension_of(POOLED)), np.float32)
    senses = [list(listed) for listed in material.senses]
    tokens = 0
    best = np.zeros(len(material.words), np.float32)
    for block in blocks_of(len(material.words), _WORDS_PER_BLOCK):
        rows = range(block.start, block.stop)
        by_word = [gloss_texts(view, material.words[row], senses[row]) for row in rows]
        texts = [text for listed in by_word for text in listed]
        vectors = unit_length(encoder.encode(texts, POOLED, layer=view.layer))
        tokens += encoder.count_tokens(texts, POOLED)
        bounds = np.cumsum([0, *map(len, by_word)])
        factors = np.ones(len(texts), np.float32)
        if context:
            nearness = context.nearness([text.word for text in texts], vectors)
            factors = context.factors(nearness)
            best[block] = np.maximum.reduceat(nearness, bounds[:-1])
        for row, first, stop in zip(rows, bounds[:-1], bounds[1:], strict=True):
            if stop - first == 1:
                means[row] = vectors[first]
                continue
            read = senses[row][: stop - first]
            weights = np.array([sense.weight for sense in read])
            if row < material.listed:
                weights *= factors[first:stop]
            means[row] = weights @ vectors[first:stop]
            shares = (weights / weights.sum()).tolist()
            senses[row] = [sense._replace(weight=share) for sense, share in zip(read, shares, strict=True)]
    return PooledSenses(unit_length(means), senses, tokens, best)


def without_unfit(
    view: GlossView, material: Material, encoder: "Encoder", context: Context, pooled: PooledSenses
) -> tuple[PooledSenses, list[int]]:
    """The same, but with the bare word where that fits the list and no sense does; and the rows of those words."""
    doubtful = [
        row
        for row, senses in enumerate(pooled.senses[: material.listed])
        if _may_be_homonym(material.words[row], senses) and pooled.nearness[row] < _SURELY_FITS
    ]
    bare = Material([material.words[row] for row in doubtful], len(doubtful), [[]] * len(doubtful), {})
    alone = pool_senses(view, bare, encoder, context)
    is_unfit = alone.nearness > np.maximum(pooled.nearness[doubtful] + _CLEARLY_NEARER, _FITS)
    is_unfit &= np.einsum("id,id->i", alone.vectors, pooled.vectors[doubtful]) < _SAME_MEANING
    unfit = list(compress(doubtful, is_unfit))
    vectors = pooled.vectors.copy()
    vectors[unfit] = alone.vectors[is_unfit]
    senses = list(pooled.senses)
    for row in unfit:
        senses[row] = []
    return pooled._replace(vectors=vectors, senses=senses, tokens=pooled.tokens + alone.tokens), unfit


def _may_be_homonym(word: str, senses: Sequence[Sense]) -> bool:
    """A phrase rarely has a second meaning, and the user's own glossary is trusted."""
    return " " not in key_of(word) and bool(senses) and all(sense.is_general for sense in senses)
