"""A sentence's tokens, in the form in which words are matched."""

import re
from functools import cache
from unicodedata import category, normalize

from mentionvec.core.languages import ENGLISH, UNSPACED

# A token is a punctuation mark or a word, with its hyphens, accents and apostrophes but not its possessive 's.
_LETTERS = r"[\w\u0300-\u036f]++"
TOKEN = re.compile(rf"{_LETTERS}(?:(?:-|['’](?![sS]\b)){_LETTERS})*+|\S")
_ELIDING = ("ca", "fr", "it", "oc")  # l'eau has the tokens l' and eau
_FULL_WIDTH = map(chr, range(0xFF01, 0xFF5F))
_PLAIN = str.maketrans(
    {mark: normalize("NFKC", mark) for mark in (*"µ₀₁₂₃₄₅₆₇₈₉", *_FULL_WIDTH)}
    | dict(zip("İ’‐‑−", "i'---", strict=True))
)
_TYPOGRAPHIC = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_LIGATURE = re.compile("[ﬀ-ﬆĳ]")


@cache
def token_pattern(language: str) -> re.Pattern[str]:
    """Outside English, a word ends at an apostrophe, and each character of a script without spaces is a token."""
    if language == ENGLISH:
        return TOKEN
    marks = "".join(mark for mark in map(chr, range(0x300, 0x1E00)) if category(mark).startswith("M"))
    letters = rf"[^\W{UNSPACED}]++(?:[{marks}\u200c\u200d]++[^\W{UNSPACED}]*+)*+"
    apostrophe = "(?:['’](?=[^\\W\\d]))?" if language in _ELIDING else ""
    return re.compile(rf"{letters}(?:-{letters})*+{apostrophe}|\S[{marks}]*+")


def is_letter(character: str) -> bool:
    """Or a digit. The vowel signs of Indian scripts count, but not an accent, which could have been composed."""
    return character.isalnum() or (character > "\u036f" and category(character).startswith("M"))


def fold(text: str) -> str:
    """Lower-case, and with plain hyphens, digits and letters for typographic ones. No character moves."""
    if text.isascii():
        return text.lower()
    return (text.translate(_PLAIN) if _TYPOGRAPHIC.search(text) else text).lower()


def tokens_of(sentence: str, language: str = ENGLISH) -> list[str]:
    """Folded, and with the letters of a ligature apart."""
    folded = fold(sentence)
    return token_pattern(language).findall(folded if folded.isascii() else without_ligatures(folded))


def without_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda one: normalize("NFKC", one[0]), text)
