"""Whether one name is short for another, as "ICU Tech" is for "Intensive Care Unit Technician"."""

import re
from functools import cache

from mentionvec.tools.ontology.matching.words import SMALL_WORDS, written_words

_ACRONYM = re.compile(r"([A-Z]{2,7})s?")
_MOST_WORDS = 12
_LEAST_CLIPPED = 3  # letters


def signatures_of(short: str) -> set[str]:
    """The initials that its long form would have. A name without an acronym has none."""
    words = _content(short)
    if not any(map(_ACRONYM.fullmatch, words)):
        return set()
    return {"".join(_letters(word) or word[0].lower() for word in words)}


def initials_of(long: str) -> set[str]:
    """With its small words, with all but "the", and with none."""
    whole = written_words(long)
    spelt = (whole, [word for word in whole if word.lower() != "the"], _content(long))
    return {"".join(word[0] for word in words).lower() for words in spelt if 1 < len(words) <= _MOST_WORDS}


def abbreviates(short: str, long: str) -> bool:
    """Each of its words is the other's next one, the start of that, or the initials of the next few."""
    shorts = _content(short)
    longs = [word.lower() for word in written_words(long)]

    @cache
    def fits(at: int, letter: int, place: int) -> bool:
        if place == len(longs):
            return at == len(shorts)
        if longs[place] in SMALL_WORDS and fits(at, letter, place + 1):
            return True
        if at == len(shorts):
            return False
        letters = _letters(shorts[at])
        if not letter and is_clipped(shorts[at].lower(), longs[place]) and fits(at + 1, 0, place + 1):
            return True
        if not letters or letters[letter] != longs[place][0]:
            return False
        return fits(at, letter + 1, place + 1) if letter + 1 < len(letters) else fits(at + 1, 0, place + 1)

    return fits(0, 0, 0)


def is_clipped(short: str, long: str) -> bool:
    return short == long or (len(short) >= _LEAST_CLIPPED and long.startswith(short))


def _content(name: str) -> list[str]:
    return [word for word in written_words(name) if word.lower() not in SMALL_WORDS or _ACRONYM.fullmatch(word)]


def _letters(word: str) -> str:
    acronym = _ACRONYM.fullmatch(word)
    return acronym[1].lower() if acronym else ""
