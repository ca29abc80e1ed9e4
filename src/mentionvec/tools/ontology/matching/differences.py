"""Whether two names with much the same words can differ in meaning, as "CD4+ T cell" and "CD4- T cell" do."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from mentionvec.tools.ontology.matching.conflicts import Parts
from mentionvec.tools.ontology.matching.words import CAMEL_CASE, NUMBERS, ORDINALS

_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:(?:st|nd|rd|th)\b)?|\S")
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_PLAIN_MARKS = str.maketrans(dict(zip("‐‑–—−⁄’′″“”_", '-----/\'\'""" ', strict=True)) | {"&": " and "})
# What changes no meaning: an apostrophe, a point or a hyphen in a word, a dash, brackets, quotes and a last full stop.
_NO_MEANING = (
    (re.compile(r"(?<=[^\W\d])'s\b|(?<=[^\W\d])'(?=\w)|(?<=s)'|(?<=\b[A-Z])\.(?=[A-Z]\b)|(?<=\d),(?=\d{3}\b)"), ""),
    (re.compile(r"(?<=[^\W\d])-(?=\w)|(?<=[\d)])-(?=[^\W\d])|(?<!\d) - | - (?!\d)|(?<=[^\W\d])\.(?=\s|$)|\.$"), " "),
    (re.compile(r"[()\[\]]|(?<!\d)\""), " "),
)
_PUNCTUATION = frozenset(",;:/.!?")
_ARTICLES = frozenset({"the", "an"})
_DIRECTIONS = frozenset({"to", "from", "for", "by"})
_PREPOSITIONS = _DIRECTIONS | {"of", "in", "on", "at"}
# After these, I, V and IV are numbers. X may always be a letter.
_NUMBERED = frozenset({"type", "stage", "grade", "class", "phase", "level", "part", "group", "factor", "nerve", "war"})
_AMBIGUOUS_NUMERALS = frozenset({"i", "iv", "v", "vi", "xi"})
# A "glass of wine" is no "wine glass".
_CONTAINERS = frozenset(
    {"bag", "barrel", "basket", "bottle", "bowl", "box", "can", "case", "cup", "glass", "jar", "jug", "pot", "spoon"}
)
_SHORT = 4  # letters, up to which a word may be a unit or an acronym
_PREFIXED_UNIT = re.compile(r"(?i:[mp](?:[agjlmsvwω]|hz|pa|ah|wh|ev)|[nμ][ms]|[kmgt]b(?:ps)?)")
_SMALL_IN_UNIT = re.compile(r"^[mp]|b|(?<=^[mnμp])[ms]")  # milli or mega, bit or byte, metre or molar


class Difference(NamedTuple):
    parts: Parts
    is_conflict: bool  # the names are of different things; otherwise they only may be
    is_of_order: bool = False

    def __str__(self) -> str:
        if self.is_of_order:
            return "their order differs"
        return (
            "one has “{}” and the other “{}”".format(*self.parts)
            if all(self.parts)
            else f"only one has “{max(self.parts)}”"
        )


class _Name:
    def __init__(self, text: str, bases: Mapping[str, str]) -> None:
        self.is_upper = text.isupper()
        self.written = _tokens_of(text)
        self.tokens = [_normalised(self.written, at, bases) for at in range(len(self.written))]
        self.words = [token for token in self.tokens if token[0].isalnum()]

    @property
    def signs(self) -> list[str]:
        """Punctuation is one only before a digit, as in 1/2 and .5."""
        padded = ["", *self.tokens, ""]
        return [
            mark
            for before, mark, after in zip(padded, padded[1:], padded[2:], strict=False)
            if not mark[0].isalnum()
            and (mark not in _PUNCTUATION or (after[:1].isdigit() and (mark == "." or before[:1].isdigit())))
        ]

    @property
    def prepositions(self) -> list[str]:
        return [word for word in self.words if word in _PREPOSITIONS]

    @property
    def phrases(self) -> list[list[str]]:
        """Its words between prepositions and commas."""
        parts = groupby(self.tokens, lambda token: token in _PREPOSITIONS or token == ",")
        return [list(tokens) for is_break, tokens in parts if not is_break] or [self.tokens]

    @property
    def head(self) -> str:
        """The word that says what kind of thing it is."""
        nouns = [word for word in self.phrases[0] if len(word) > 1 and word.isalpha() and word not in _NUMBERED]
        return nouns[-1] if nouns else ""

    @property
    def as_compound(self) -> list[str]:
        """Such as "hip fracture" for "fracture of the hip"."""
        if self.tokens.count("of") != 1 or len(self.phrases) != 2 or self.head in _CONTAINERS:
            return self.tokens
        place = self.tokens.index("of")
        return self.tokens[place + 1 :] + self.tokens[:place]


def difference_of(left: str, right: str, bases: Mapping[str, str] = {}) -> Difference | None:
    """None only if the two can't differ in meaning. `bases` has the singular or American spelling of words."""
    if left == right:
        return None
    first = _Name(left, bases)
    second = _Name(right, bases)
    conflict = _signs(first, second) or _units(first, second) or _letters(first, second) or _directions(first, second)
    if conflict:
        return Difference(conflict, is_conflict=True)
    if first.signs != second.signs or _swap_roles(first, second):
        return Difference((left, right), is_conflict=True, is_of_order=True)
    if not (_are_alike(first.tokens, second.tokens) or _are_alike(first.as_compound, second.as_compound)):
        contrast = _contrast(first.tokens, second.tokens)
        return Difference(contrast or (left, right), is_conflict=False, is_of_order=not contrast)
    capitals = _capitals(first, second)
    return Difference(capitals, is_conflict=False) if capitals else None


def are_in_conflict(left: str, right: str) -> bool:
    difference = difference_of(left, right)
    return bool(difference and difference.is_conflict)


def _tokens_of(name: str) -> list[str]:
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", name)
    text = re.sub(rf"(?<=\d)(?={_RAISED.pattern})", "^", text)
    text = unicodedata.normalize("NFKC", text if " " in text else CAMEL_CASE.sub(" ", text)).translate(_PLAIN_MARKS)
    for pattern, replacement in _NO_MEANING:
        text = pattern.sub(replacement, text)
    tokens = _TOKEN.findall(text)
    kept = [token for at, token in enumerate(tokens) if not _is_article(tokens, at)]
    return kept or [name]


def _is_article(tokens: Sequence[str], at: int) -> bool:
    """An "a" may be a letter, unless it stands between a preposition and a word."""
    if at + 1 == len(tokens):
        return False
    return tokens[at].lower() in _ARTICLES or (tokens[at] == "a" and at > 0 and tokens[at - 1] in _PREPOSITIONS)


def _normalised(tokens: Sequence[str], at: int, bases: Mapping[str, str]) -> str:
    word = tokens[at].casefold()
    before = tokens[at - 1].casefold() if at else ""
    if word in ORDINALS and len(tokens) > 1:
        return NUMBERS[word] + {"first": "st", "second": "nd", "third": "rd"}.get(word, "th")
    if word in NUMBERS and before and word != "x" and (before in _NUMBERED or word not in _AMBIGUOUS_NUMERALS):
        return NUMBERS[word]
    return bases.get(word, word) if len(word) >= _SHORT else word


def _are_alike(first: Sequence[str], second: Sequence[str]) -> bool:
    """Words may be joined, but "a typical" is not "atypical", nor "1 2" 12."""
    if "".join(first) != "".join(second):
        return False
    return not any(token == "a" or token.isdigit() for token in {*first} ^ {*second})


def _contrast(first: Sequence[str], second: Sequence[str]) -> Parts | None:
    parts = " ".join(Counter(first) - Counter(second)), " ".join(Counter(second) - Counter(first))
    return parts if any(parts) else None


def _signs(first: _Name, second: _Name) -> Parts | None:
    return _contrast(first.signs, second.signs)


def _units(first: _Name, second: _Name) -> Parts | None:
    """A name in capitals throughout doesn't show its unit's case."""
    if any(name.is_upper and len(name.words) > 2 for name in (first, second)):
        return None
    theirs = {token.casefold(): token for token in second.written}
    for before, ours in pairwise(["", *first.written]):
        other = theirs.get(ours.casefold(), ours)
        is_unit = _PREFIXED_UNIT.fullmatch(ours) and (before.isdigit() or not (ours.islower() or other.islower()))
        if is_unit and _SMALL_IN_UNIT.findall(ours) != _SMALL_IN_UNIT.findall(other):
            return _contrast([ours], [other])
    return None


def _letters(first: _Name, second: _Name) -> Parts | None:
    """A single letter that the other lacks. The "T" of "T cell" is in "Tcell", and a numeral may be one."""
    if "".join(first.words) == "".join(second.words):
        return None
    own = [Counter(ours.words) - Counter(theirs.words) for ours, theirs in ((first, second), (second, first))]
    letters = [word for words in own for word in words if len(word) == 1 and word.isalpha() and word not in "iv"]
    return _contrast(first.words, second.words) if letters else None


def _directions(first: _Name, second: _Name) -> Parts | None:
    ours, theirs = first.prepositions, second.prepositions
    return _contrast(ours, theirs) if ours and theirs and not _DIRECTIONS.isdisjoint({*ours} ^ {*theirs}) else None


def _swap_roles(first: _Name, second: _Name) -> bool:
    """Whether their order makes another thing of the same words."""
    if "".join(first.words) == "".join(second.words) or "and" in first.words:
        return False
    has_same_links = bool(first.prepositions) and first.prepositions == second.prepositions
    is_swapped = has_same_links and sorted(first.phrases[0]) != sorted(second.phrases[0])
    return is_swapped or (first.head != second.head and first.head in second.words and second.head in first.words)


def _capitals(first: _Name, second: _Name) -> Parts | None:
    """Short words in which they may matter: a unit, a word that stands alone, or one that has some on both sides."""
    theirs = {token.casefold(): token for token in second.written}
    for before, ours in pairwise(["", *first.written]):
        other = theirs.get(ours.casefold(), ours)
        if len(first.written) == 1:
            other = second.written[0]
        if ours == other or min(len(ours), len(other)) > _SHORT:
            continue
        is_lone_acronym = len(first.written) == 1 and (ours[:2].isupper() or other[:2].isupper())
        is_unit = before.isdigit() and len(ours) < _SHORT
        is_symbol = len(ours) == 2 and not (ours.islower() or other.islower() or first.is_upper or second.is_upper)
        if is_lone_acronym or is_unit or is_symbol:
            return _contrast([ours], [other])
    return None
