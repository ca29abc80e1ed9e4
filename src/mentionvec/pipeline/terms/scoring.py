"""The signs that a phrase is a term, and their weights."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.terms.phrases import Phrases
from mentionvec.pipeline.terms.text import Text
from mentionvec.pipeline.terms.words import Flags, Words

Values = NDArray[np.float64]
# Of a logistic regression, which `python -m benchmarks.terms` fits and prints.
WEIGHTS = {
    "constant": -3.31,
    "single word": -0.78,
    "count": 0.86,
    "count, of a single word": -0.63,
    "keyness, of a single word": 0.28,
    "rarity": 0.41,
    "count alone": 0.48,
    "count after an article": 0.14,
    "nested": -1.32,
    "before an article": -2.36,
    "before a preposition": -1.66,
    "beside a number": -1.25,
    "capitalised": 1.19,
    "capitalised, of a single word": 1.55,
    "part of a name": -0.18,
    "function words": -1.12,
    "digits": -0.75,
    "ends in no noun": -0.91,
}
_COMMON = 1e-4  # the frequency in general text from which a word's rarity is counted
_RAREST = 3  # beyond that, a word is as likely a typo or a symbol


def scores_of(features: Mapping[str, Values], weights: Mapping[str, float]) -> Values:
    """The log of the odds that a phrase is a term."""
    return np.asarray(sum(weight * features[name] for name, weight in weights.items()))


def features_of(phrases: Phrases, text: Text, words: Words) -> dict[str, Values]:
    counts = phrases.counts
    own = phrases.first_spellings(text)
    content = words.is_content[own]
    before, first, last, after = (
        text.tokens[phrases.starts + offset] for offset in (-1, 0, phrases.length - 1, phrases.length)
    )
    is_name = words.is_capitalised & words.is_content

    def share(occurrences: Flags) -> Values:
        """One occurrence says less than many."""
        return phrases.sum(occurrences) / (counts + 1)

    def mean_of_words(values: Values) -> Values:
        return np.asarray(np.average(values, axis=1, weights=content + 1e-9))

    in_prose = words.is_prose[text.sentence_of[phrases.starts]]
    log_count = np.log(phrases.sum(in_prose) + 0.5)  # a table or a listing repeats its words
    single = np.full(len(counts), float(phrases.length == 1))
    stands_alone = ~words.is_content[before] & ~words.is_content[after]
    capitalised = share(words.is_capitalised[last] & (before != 0))
    keyness = mean_of_words(np.log(words.counts[own] / len(text.tokens) / words.frequencies[own]))
    return {
        "constant": np.ones(len(counts)),
        "single word": single,
        "count": log_count,
        "count, of a single word": single * log_count,
        "keyness, of a single word": single * keyness,
        "rarity": mean_of_words(np.log(_COMMON / words.frequencies[own])).clip(max=_RAREST),
        "count alone": np.log1p(phrases.sum(stands_alone)),
        "count after an article": np.log1p(phrases.sum(words.is_article[before])),
        "nested": np.maximum(_nesting(phrases, before, words), _nesting(phrases, after, words)),
        "before an article": share(words.is_article[after]),
        "before a preposition": share(words.is_link[after]),
        "beside a number": share(words.has_digit[before] | words.has_digit[after]),
        "capitalised": capitalised,
        "capitalised, of a single word": single * capitalised,
        "part of a name": share((is_name[before] & is_name[first]) | (is_name[last] & is_name[after])),
        "function words": (~content).sum(1, np.float64),
        "digits": words.has_digit[own].any(1).astype(np.float64),
        "ends in no noun": words.is_no_noun[own[:, -1]].astype(np.float64),
    }


def is_fragment(phrases: Phrases, text: Text, words: Words) -> Flags:
    """Whether a phrase hardly occurs but beside one and the same word, as "European Central" and "Kong" do."""
    before, after = (text.tokens[phrases.starts + offset] for offset in (-1, phrases.length))
    nesting = np.maximum(_nesting(phrases, before, words), _nesting(phrases, after, words))
    return np.asarray(nesting * phrases.counts + 1 >= np.maximum(0.9 * phrases.counts, 2))


def _nesting(phrases: Phrases, neighbours: NDArray[np.int32], words: Words) -> Values:
    """The share of a phrase's occurrences in which its commonest neighbour, of the content words, is there again."""
    beside = words.is_content[neighbours]
    pairs = phrases.owners[beside] * len(words.lemmas) + words.lemmas[neighbours[beside]]
    distinct, counts = np.unique(pairs, return_counts=True)
    most = np.zeros(len(phrases.counts), np.int64)
    np.maximum.at(most, distinct // len(words.lemmas), counts - 1)
    return np.asarray(most / phrases.counts)
