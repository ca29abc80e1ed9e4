"""The listed words, and the forms in which they occur."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from unicodedata import normalize

import numpy as np

from mentionvec.core.capitals import is_in_capitals, lowered
from mentionvec.core.records import spelling
from mentionvec.io import store
from mentionvec.pipeline.selection.inflection import is_abbreviated_name, plurals_of

# A token is a punctuation mark or a word, with its hyphens, accents and apostrophes but not its possessive 's.
_LETTERS = r"[\w\u0300-\u036f]++"
TOKEN = re.compile(rf"{_LETTERS}(?:(?:-|['’](?![sS]\b)){_LETTERS})*+|\S")
_FULL_WIDTH = map(chr, range(0xFF01, 0xFF5F))
_PLAIN = str.maketrans(
    {mark: normalize("NFKC", mark) for mark in (*"µ₀₁₂₃₄₅₆₇₈₉", *_FULL_WIDTH)}
    | dict(zip("İ’‐‑−", "i'---", strict=True))
)
_TYPOGRAPHIC = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_LIGATURE = re.compile("[ﬀ-ﬆĳ]")
# Function words that only look like plurals: of "doe", "a", "it", "mine" and so on.
_FALSE_PLURALS = frozenset(
    "as is us has was his its does this thus yes we they them their theirs our ours yours hers themselves".split()  # noqa: SIM905
)


def fold(text: str) -> str:
    """Lower-case, and with plain hyphens, digits and letters for typographic ones. No character moves."""
    if text.isascii():
        return text.lower()
    return (text.translate(_PLAIN) if _TYPOGRAPHIC.search(text) else text).lower()


def tokens_of(sentence: str) -> list[str]:
    """In the form in which they are matched: folded, and with the letters of a ligature apart."""
    folded = fold(sentence)
    return TOKEN.findall(folded if folded.isascii() else _LIGATURE.sub(lambda one: normalize("NFKC", one[0]), folded))


def is_delicate(form: str) -> bool:
    """Whether its tokens alone would find other words too: it has capitals, is one letter, or has a sign at an end."""
    return form != form.lower() or len(form) == 1 or not (form[0].isalnum() and form[-1].isalnum())


def form_of(text: str) -> str:
    """The key under which a term is matched: its tokens, joined by spaces. A delicate one keeps its spelling."""
    return text if is_delicate(text) else " ".join(tokens_of(text))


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
        in_capitals = is_in_capitals(unique)
        for index, word in enumerate(unique):
            text = lowered(spelling(word), in_capitals=in_capitals).replace("İ".lower(), "i")
            for form in _spellings(text):
                listed.setdefault(form, []).append(index)
            for plural in [] if is_abbreviated_name(spelling(word)) else _plurals(text):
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


def _spellings(text: str) -> set[str]:
    """In print, "blood-brain barrier" has a dash."""
    return {form_of(text), form_of(re.sub(r"(?<=\w)-(?=\w)", "–", text))}


def _plurals(text: str) -> list[str]:
    """Modern and classical plurals: cactuses and cacti. A word such as "scissors" is its own."""
    if not text[-1].isalnum() or len(text) == 1:
        return []
    forms = set(plurals_of(text if is_delicate(text) else fold(text))) - _FALSE_PLURALS
    # inflect knows the singulars that end in s, and adds a bare s only to the others.
    return sorted({form_of(text if text.endswith("s") and form == f"{text}s" else form) for form in forms})
