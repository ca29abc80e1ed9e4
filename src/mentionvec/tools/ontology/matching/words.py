"""A name as words, without the differences that change no meaning."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from mentionvec.pipeline.selection.definitions.spellings import singulars_of

Words = tuple[str, ...]
MOST_COMPARED_WORDS = 30  # of a name, where each is tried against all the others, which takes quadratic time
SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to"})
_WORD = re.compile(r"[^\W\d_]+[+#]*|\d+(?:\.\d+)*(?:st|nd|rd|th)?")
CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
]
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
NUMBERS = {word: str(number) for words in (ORDINALS, _ROMAN) for number, word in enumerate(words, 1)}
_BRITISH = (
    (r"(?<=\w\w)our(?=s?$|ed|ing|al)", "or"),
    (r"(?<=[bt])re(?=s?$)", "er"),
    (r"is(?=e[drs]?$|ation|ing)", "iz"),
    (r"[ao]e(?!s?$)", "e"),
    (r"^grey", "gray"),
)
_CLASSICAL = (("i", "us"), ("a", "um"), ("a", "on"), ("ices", "ex"), ("ices", "ix"), ("ina", "en"), ("ata", "a"))
_LEAST_CLASSICAL = 5  # letters
_STEM = 5


def written_words(name: str) -> list[str]:
    """With their capitals, but without accents, apostrophes and the points of an abbreviation."""
    plain = "".join(mark for mark in unicodedata.normalize("NFKD", name) if not _is_accent(mark))
    plain = re.sub(r"['’]s\b|['’]|(?<=\b[A-Z])\.(?=[A-Z]\b)", "", plain).replace("&", " and ")
    return _WORD.findall(plain if " " in plain else CAMEL_CASE.sub(" ", plain)) or [name]


def words_in(name: str) -> Words:
    """In lower case, with numbers as digits."""
    words = [word.casefold() for word in written_words(name)]
    if len(words) > 1:
        words = [NUMBERS.get(word, word) for word in words]
    return tuple(re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word) for word in words)


def content_of(words: Words) -> Words:
    """A last "a" is a letter, as in "vitamin A"."""
    return (*(word for word in words[:-1] if word not in SMALL_WORDS), words[-1])


def stems_of(text: str) -> list[str]:
    return list(map(stem_of, content_of(words_in(text))))


def stem_of(word: str) -> str:
    return word.removesuffix("s")[:_STEM]


def own_words(first: Words, second: Words) -> tuple[list[str], list[str]]:
    """Those of each that the other lacks, as far as they are compared."""
    ours = [word for word in first[:MOST_COMPARED_WORDS] if word not in second]
    return ours, [word for word in second[:MOST_COMPARED_WORDS] if word not in first]


def base_forms(names: Iterable[Words]) -> dict[str, str]:
    """Each word's singular or American spelling, if the names have that too. Otherwise it stands for itself."""
    vocabulary = {word for words in names for word in words}
    steps = {word: _other_form(word, vocabulary) for word in vocabulary}
    return {word: steps[step] for word, step in steps.items()}


def _other_form(word: str, vocabulary: Collection[str]) -> str:
    american = word
    for british, ending in _BRITISH if len(word) > 3 else ():
        american = re.sub(british, ending, american)
    forms = [*singulars_of(word), *singulars_of(american)]
    if len(word) >= _LEAST_CLASSICAL:
        forms += [word.removesuffix(plural) + one for plural, one in _CLASSICAL if word.endswith(plural)]
    if len(word) > 4 or word == "grey":
        forms.append(american)
    return next((form for form in forms if form in vocabulary), word)


def _is_accent(mark: str) -> bool:
    return "\u0300" <= mark <= "\u036f"
