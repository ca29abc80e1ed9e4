"""Which capitals in a word list mean something, as in WHO, and which are only its styling."""

import re
from collections.abc import Sequence

from mentionvec.core.stop_words import STOP_WORDS

_RUN = re.compile(r"[^\W_]+")
_LONG_RUN = re.compile(r"[^\W\d_]{6}")  # a longer acronym is hardly ever spelt like an ordinary word


def is_in_capitals(words: Sequence[str]) -> bool:
    """Whether a list is typed in capitals throughout. A list of acronyms has few long words."""
    capitals = [word for word in words if word.isupper()]
    long = sum(bool(_LONG_RUN.search(word)) for word in capitals)
    return 2 * len(capitals) > len(words) and 4 * long >= len(capitals)


def lowered(term: str, *, in_capitals: bool = False) -> str:
    """In lower case, but for what would then be another word: AIDS, C, or the capitals of "US dollar" and "vitamin A".

    In a list that is typed in capitals, only those that would become function words are kept.
    """
    if term.isupper():
        is_acronym = term.isalpha() and not _LONG_RUN.search(term)
        return term if is_acronym and (not in_capitals or term.lower() in STOP_WORDS) else term.lower()
    return _RUN.sub(lambda run: run[0] if run[0].isupper() and run[0].lower() in STOP_WORDS else run[0].lower(), term)
