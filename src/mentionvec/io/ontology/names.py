"""From a concept's name to the phrase that stands for it in running text."""

import re
from collections.abc import Iterable
from itertools import pairwise
from urllib.parse import unquote

_RUN = re.compile(r"[^\W\d_]+|\d+")
_OPAQUE = re.compile(r"[A-Za-z]{0,2}_?\d+|[A-Za-z]+[_-][A-Za-z]?\d{3,}|\w{0,8}[_-]?(?=.*\d.*\d)[\da-fA-F-]{8,}")


def local_name(name: str) -> str:
    """The last part of an IRI, in angle brackets or not, or of a prefixed name."""
    return unquote(re.split(r"[#/:]", name.strip("<>").rstrip("#/"))[-1])


def phrase_of(name: str) -> str:
    """`<http://example.org/money#USDollar2>` is "us dollar 2"."""
    return " ".join(word.lower() for run in _RUN.findall(local_name(name)) for word in _split_at_capitals(run))


def is_opaque(name: str) -> bool:
    """Whether its last part is an id that says nothing, such as `c101` or `GO_0005634`."""
    return bool(_OPAQUE.fullmatch(local_name(name)))


def searched_terms(phrases: Iterable[str]) -> list[str]:
    """What to find in the corpus: the phrases, and their single words, which stand in for an absent phrase."""
    return sorted({term for phrase in phrases for term in (phrase, *phrase.split()) if term})


def _split_at_capitals(letters: str) -> list[str]:
    starts = [
        place
        for place in range(1, len(letters))
        if letters[place].isupper() and (letters[place - 1].islower() or letters[place + 1 : place + 2].islower())
    ]
    return [letters[start:stop] for start, stop in pairwise([0, *starts, len(letters)])]
