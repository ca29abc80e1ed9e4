"""A word as the weighted mean of its senses, in which those that fit the other listed words weigh most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.records import Mention, spelling
from mentionvec.encoding.settings import POOLED
from mentionvec.recipes.recipe import View
from mentionvec.selection.definitions.glosses import as_clause, defining_sentence
from mentionvec.selection.definitions.index import key_of
from mentionvec.selection.definitions.senses import Sense
from mentionvec.selection.sampling import text_hash
from mentionvec.vectors.variants import unit_length

if TYPE_CHECKING:
    from mentionvec.encoding.encoder import Encoder

Senses = Sequence[Sequence[Sense]]  # by word
_CONTEXT_WORDS = 1000  # a longer list is represented by a sample
_NEIGHBOURS = 5
# By the number of listed words. A short list usually has a topic, which a long one has not.
_TEMPERATURES = {0: 0.05, 300: 0.1}
_LEAST_WEIGHT = 0.3  # of a sense in a prompt, against the best one's
_TOKENS = 24, 8  # in a prompt's definition: so many, and so many more for each sense
_WORDS_PER_BLOCK = 8192


def gloss_texts(view: View, word: str, senses: Sequence[Sense]) -> list[Mention]:
    """What a sentence encoder reads: "owl: A bird of prey." for each sense, or else the bare word."""
    text, glosses = spelling(word), [sense.gloss for sense in senses[: _limit(view, senses)]]
    if view.joined and glosses:
        glosses = ["; ".join(gloss.rstrip(".") for gloss in glosses)]
    return [Mention(word, sentence, 0, len(text)) for sentence in [f"{text}: {gloss}" for gloss in glosses] or [text]]


def definition_of(word: str, senses: Sequence[Sense], count: int) -> str:
    """A sentence that defines the word by its weightiest senses, or nothing if it has none."""
    best = sorted(senses, key=lambda sense: -sense.weight)[:count]
    clauses = [as_clause(sense.gloss).rstrip(".") for sense in best if sense.weight >= _LEAST_WEIGHT * best[0].weight]
    return defining_sentence(spelling(word), "; ".join(clauses), _TOKENS[0] + _TOKENS[1] * count) if best else ""


@dataclass(frozen=True)
class Context:
    """The words that senses should fit, each with the mean of its own senses."""

    keys: list[str]
    vectors: NDArray[np.float32]

    @classmethod
    def of(cls, view: View, words: Sequence[str], senses: Senses, encoder: "Encoder") -> Self:
        """The sample of a long list depends on the words' hashes, and so not on their order."""
        rows = sorted(range(len(words)), key=lambda row: text_hash(key_of(words[row])))[:_CONTEXT_WORDS]
        vectors, _, _ = pool_senses(view, [words[row] for row in rows], [senses[row] for row in rows], encoder)
        return cls([key_of(words[row]) for row in rows], vectors)

    def factors(self, words: Sequence[str], vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        """For senses of these words, how much better each fits: by its mean cosine to the nearest other words."""
        numbers = {key: number for number, key in enumerate(self.keys)}
        own = np.array([numbers.get(key_of(word), -1) for word in words])[:, None]
        cosines = np.where(own == [numbers[key] for key in self.keys], np.float32(0), vectors @ self.vectors.T)
        count = min(_NEIGHBOURS, max(len(self.keys) - 1, 1))
        temperature = np.interp(len(self.keys), list(_TEMPERATURES), list(_TEMPERATURES.values()))
        return np.asarray(np.exp(np.partition(cosines, -count, axis=1)[:, -count:].mean(1) / temperature))


def pool_senses(
    view: View,
    words: Sequence[str],
    senses: Senses,
    encoder: "Encoder",
    context: Context | None = None,
    listed: int | None = None,
) -> tuple[NDArray[np.float32], list[list[Sense]], int]:
    """Each word's unit vector; its senses, weighed by any context if it is among the `listed`; the tokens read."""
    means, weighed, tokens = np.empty((len(words), encoder.dimension), np.float32), list(map(list, senses)), 0
    for start in range(0, len(words), _WORDS_PER_BLOCK):
        block = range(start, min(start + _WORDS_PER_BLOCK, len(words)))
        lists = [gloss_texts(view, words[row], senses[row]) for row in block]
        texts, bounds = [text for listed in lists for text in listed], np.cumsum([0, *map(len, lists)])
        vectors = unit_length(encoder.encode(texts, POOLED))
        tokens += encoder.count_tokens(texts, POOLED)
        factors = context.factors([text.word for text in texts], vectors) if context else np.ones(len(texts))
        for row, first, stop in zip(block, bounds[:-1], bounds[1:], strict=True):
            weights = np.ones(1)
            if stop - first > 1:
                weights = np.array([sense.weight for sense in senses[row][: stop - first]])
                weights *= factors[first:stop] if row < (listed or len(words)) else 1
                shares = (weights / weights.sum()).tolist()
                weighed[row] = [sense._replace(weight=share) for sense, share in zip(senses[row], shares, strict=False)]
            means[row] = weights @ vectors[first:stop]
    return unit_length(means), weighed, tokens


def _limit(view: View, senses: Sequence[Sense]) -> int | None:
    """The word list's own definition is read even by a view that reads no dictionary."""
    return 1 if senses and senses[0].is_own else view.senses
