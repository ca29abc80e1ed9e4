"""The candidates: runs of content words, which a preposition may join. They are counted as arrays, length by length."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.terms.text import Text
from mentionvec.pipeline.terms.words import Flags, Words

MOST_TOKENS = 5
Numbers = NDArray[np.int32]


@dataclass(frozen=True)
class Phrases:
    """Those of one length, with all their occurrences."""

    length: int
    starts: Numbers  # of the occurrences, phrase after phrase and then in the text's order
    counts: NDArray[np.int64]  # by phrase

    @property
    def bounds(self) -> NDArray[np.int64]:
        """Where each phrase's occurrences begin."""
        return np.asarray(self.counts.cumsum() - self.counts)

    @property
    def owners(self) -> NDArray[np.int64]:
        """Each occurrence's phrase."""
        return np.arange(len(self.counts)).repeat(self.counts)

    def first_spellings(self, text: Text) -> Numbers:
        """A row of tokens for each phrase."""
        return text.tokens.take(self.starts[self.bounds, None] + np.arange(self.length))

    def sum(self, flags: Flags) -> NDArray[np.int64]:
        """For each phrase, how many of its occurrences are flagged."""
        return np.add.reduceat(flags, self.bounds, dtype=np.int64)

    def only(self, wanted: Flags) -> "Phrases":
        return Phrases(self.length, self.starts[wanted.repeat(self.counts)], self.counts[wanted])


def phrases_of(text: Text, words: Words, least_count: int) -> Iterator[Phrases]:
    """Only a phrase that is frequent enough is extended, so memory follows the text's size."""
    starts = np.flatnonzero(words.is_content[text.tokens]).astype(np.int32)
    prefixes = np.zeros(len(starts), np.int64)
    for length in range(1, MOST_TOKENS + 1):
        keys = prefixes * len(words.lemmas) + words.lemmas[text.tokens[starts + length - 1]]
        order = np.argsort(keys, kind="stable")
        _, counts = np.unique(keys[order], return_counts=True)
        runs = Phrases(length, starts[order], counts).only(counts >= least_count)
        last = text.tokens[runs.starts + length - 1]
        whole = runs.only(2 * runs.sum(words.is_content[last]) > runs.counts)
        if len(whole.counts):
            yield whole
        following = text.tokens[runs.starts + length]
        goes_on = words.is_content[following]
        goes_on |= words.is_content[last] & words.is_link[following]
        goes_on |= words.is_link[last] & words.is_article[following]
        starts = runs.starts[goes_on]
        prefixes = runs.owners[goes_on]
