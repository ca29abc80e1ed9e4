"""The acronyms that a text introduces, as in "tip speed ratio (TSR)" or "TSR (tip speed ratio)"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from mentionvec.pipeline.terms.text import Text
from mentionvec.pipeline.terms.words import ACRONYM, Words

Tokens = tuple[int, ...]
_LONGEST = 10  # tokens of a long form


def long_forms(text: Text, words: Words) -> dict[int, Tokens]:
    """By an acronym's lemma, the long form that it is mostly given. One that has several evenly is left out."""
    found: defaultdict[int, Counter[Tokens]] = defaultdict(Counter)
    spelt: dict[Tokens, Tokens] = {}
    for acronym, tokens in _introductions(text, words):
        lemmas = tuple(words.lemmas[list(tokens)].tolist())
        found[int(words.lemmas[acronym])][spelt.setdefault(lemmas, tokens)] += 1
    commonest = {acronym: forms.most_common(1)[0] for acronym, forms in found.items()}
    return {acronym: form for acronym, (form, count) in commonest.items() if 2 * count > found[acronym].total()}


def _introductions(text: Text, words: Words) -> Iterator[tuple[int, Tokens]]:
    tokens = text.tokens
    spellings = text.spellings
    opens, closes = (np.array([spelling in marks for spelling in spellings]) for marks in (("(", "（"), (")", "）")))

    def is_word(token: int) -> bool:
        return spellings[token][0].isalnum()

    brackets = np.flatnonzero(opens[tokens[:-2]])
    for place in brackets[words.is_acronym[tokens[brackets + 1]] & closes[tokens[brackets + 2]]].tolist():
        before = list(takewhile(is_word, tokens[max(place - _LONGEST, 0) : place][::-1].tolist()))[::-1]
        endings = (before[start:] for start in reversed(range(len(before))))
        acronym = tokens[place + 1]
        if form := next((ending for ending in endings if _spells(ending, acronym, text, words)), None):
            yield acronym, tuple(form)
    for place in brackets[words.is_acronym[tokens[brackets - 1]]].tolist():
        inside = list(takewhile(is_word, tokens[place + 1 : place + 1 + _LONGEST].tolist()))
        if inside and closes[tokens[place + 1 + len(inside)]] and _spells(inside, tokens[place - 1], text, words):
            yield tokens[place - 1], tuple(inside)


def _spells(tokens: Sequence[int], acronym: int, text: Text, words: Words) -> bool:
    """The acronym's letters stand in order in the words, of which the first and most others give their initial."""
    short = ACRONYM.sub(r"\1", text.spellings[acronym]).lower().replace("-", "")
    long = " ".join(text.spellings[token] for token in tokens).lower()
    letters = iter(long)
    if long[0] != short[0] or short in long.split() or not all(letter in letters for letter in short):
        return False
    initials = [text.spellings[token][0].lower() for token in tokens if words.is_content[token]]
    return bool(words.is_content[tokens[0]]) and 3 * sum(map(short.__contains__, initials)) >= 2 * len(initials)
