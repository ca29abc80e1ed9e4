"""The listed words, and the forms in which they occur."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from mentionvec.core.records import spelling
from mentionvec.io import store
from mentionvec.selection.inflection import is_abbreviated_name, plurals_of

# A token is a punctuation mark or a word, with its hyphens, accents and apostrophes but not its possessive 's.
_LETTERS = r"[\w\u0300-\u036f]++"
TOKEN = re.compile(rf"{_LETTERS}(?:(?:-|['’](?![sS]\b)){_LETTERS})*+|\S")
# Function words that only look like plurals: of "doe", "a", "it", "mine" and so on.
_FALSE_PLURALS = frozenset(
    "as is us has was his its does this thus yes we they them their theirs our ours yours hers themselves".split()  # noqa: SIM905
)


def fold(text: str) -> str:
    """Lower-case without moving any character, so that offsets still hold."""
    return text.replace("İ", "i").lower().replace("’", "'")


def form_of(text: str) -> str:
    """The key under which a term is matched: its folded tokens, joined by spaces."""
    return " ".join(TOKEN.findall(fold(text)))


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    forms: dict[str, list[int]]  # to the words that the form mentions
    plurals: dict[str, list[int]]  # to the words whose plural it is, whichever it mentions

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        unique = list(dict.fromkeys(words))
        listed: dict[str, list[int]] = {}
        plurals: dict[str, list[int]] = {}
        for index, word in enumerate(unique):
            listed.setdefault(form_of(spelling(word)), []).append(index)
            for plural in _plurals(word):
                plurals.setdefault(plural, []).append(index)
        return cls(unique, plurals | listed, plurals)  # "glasses", if listed, is no mention of "glass"

    def is_plural(self, form: str, word: int) -> bool:
        """Whether a form that mentions the word is the plural of any listed one."""
        return form in self.plurals

    def by_folded_spelling(self) -> dict[str, list[int]]:
        """The words' numbers by their lower-case spellings, for finding them among a dictionary's headwords."""
        words: dict[str, list[int]] = {}
        for index, word in enumerate(self.words):
            words.setdefault(fold(spelling(word)), []).append(index)
        return words

    def save(self, path: Path) -> None:
        with store.write(path, "vocabulary") as writer:
            writer.append_texts("words", self.words)
            for name, forms in (("forms", self.forms), ("plurals", self.plurals)):
                writer.append_texts(f"{name}/texts", [form for form, indices in forms.items() for _ in indices])
                writer.put(f"{name}/words", np.array([i for indices in forms.values() for i in indices], np.int32))

    @classmethod
    def load(cls, path: Path) -> Self:
        tables: dict[str, dict[str, list[int]]] = {"forms": {}, "plurals": {}}
        with store.read(path, "vocabulary") as reader:
            for name, forms in tables.items():
                for form, index in zip(reader.texts(f"{name}/texts"), reader.array(f"{name}/words"), strict=True):
                    forms.setdefault(form, []).append(int(index))
            return cls(reader.texts("words"), **tables)


def _plurals(word: str) -> list[str]:
    """Modern and classical plurals: cactuses and cacti. A word such as "scissors" is its own."""
    text = fold(spelling(word))
    if not text[-1:].isalnum() or is_abbreviated_name(spelling(word)):
        return []
    forms = set(plurals_of(text)) - _FALSE_PLURALS
    # inflect knows the singulars that end in s, and adds a bare s only to the others.
    return sorted({form_of(text if text.endswith("s") and form == f"{text}s" else form) for form in forms})
