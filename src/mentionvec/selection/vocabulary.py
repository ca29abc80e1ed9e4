"""The listed words, and the forms in which they occur."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from mentionvec import store
from mentionvec.records import spelling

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

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        unique = list(dict.fromkeys(words))
        listed: dict[str, list[int]] = {}
        plurals: dict[str, list[int]] = {}
        for index, word in enumerate(unique):
            listed.setdefault(form_of(spelling(word)), []).append(index)
            for plural in _plurals(word):
                plurals.setdefault(plural, []).append(index)
        return cls(unique, plurals | listed)  # "glasses", if listed, is no mention of "glass"

    def save(self, path: Path) -> None:
        pairs = [(form, index) for form, indices in self.forms.items() for index in indices]
        with store.write(path, "vocabulary") as writer:
            writer.append_texts("words", self.words)
            writer.append_texts("forms", [form for form, _ in pairs])
            writer.put("form_words", np.array([index for _, index in pairs], np.int32))

    @classmethod
    def load(cls, path: Path) -> Self:
        forms: dict[str, list[int]] = {}
        with store.read(path, "vocabulary") as reader:
            for form, index in zip(reader.texts("forms"), reader.array("form_words").tolist(), strict=True):
                forms.setdefault(form, []).append(index)
            return cls(reader.texts("words"), forms)


def _plurals(word: str) -> list[str]:
    """Modern and classical plurals: cactuses and cacti."""
    text = fold(spelling(word))
    if not text[-1:].isalnum():
        return []
    forms = dict.fromkeys(form_of(engine.plural_noun(text)) for engine in _inflectors())
    return [form for form in forms if form not in _FALSE_PLURALS]


@cache
def _inflectors() -> tuple[Any, Any]:
    import inflect  # takes seconds to import

    modern, classical = inflect.engine(), inflect.engine()
    classical.classical(ancient=True, persons=True)
    return modern, classical
