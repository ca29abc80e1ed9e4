"""The listed words, and the forms in which they occur."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from mentionvec.core.capitals import is_in_capitals, lowered
from mentionvec.core.languages import ENGLISH, UNSPACED
from mentionvec.core.records import spelling
from mentionvec.io import store
from mentionvec.pipeline.selection.inflection import is_abbreviated_name, plurals_of
from mentionvec.pipeline.selection.tokens import fold, is_letter, tokens_of
from mentionvec.pipeline.selection.word_forms import inflected_forms

Variants = Mapping[str, Sequence[str]]  # other names, by word
NO_VARIANTS: Variants = {}
_ONE_SPACED = re.compile(f"[^{UNSPACED}]")
# Function words that only look like plurals: of "doe", "a", "it", "mine" and so on.
_FALSE_PLURALS = frozenset(
    "as is us has was his its does this thus yes we they them their theirs our ours yours hers themselves".split()  # noqa: SIM905
)


def is_delicate(form: str) -> bool:
    """Whether its tokens alone would find other words too: it has capitals, is one letter, or has a sign at an end."""
    return form != form.lower() or bool(_ONE_SPACED.fullmatch(form)) or not (is_letter(form[0]) and is_letter(form[-1]))


def form_of(text: str, language: str = ENGLISH) -> str:
    """The key under which a term is matched: its tokens, joined by spaces. A delicate one keeps its spelling."""
    return text if is_delicate(text) else " ".join(tokens_of(text, language))


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    forms: dict[str, list[int]]  # to the words that the form mentions
    plurals: dict[str, list[int]]  # to the words whose plural it is, whichever it mentions
    language: str = field(default=ENGLISH, kw_only=True)

    @classmethod
    def of(cls, words: Iterable[str], language: str = ENGLISH, variants: Variants = NO_VARIANTS) -> Self:
        """`variants` are further names of some words. Outside English, all inflected forms count as plurals."""
        unique = list(dict.fromkeys(words))
        names = [(index, spelling(word)) for index, word in enumerate(unique)]
        names += [(index, name) for index, word in enumerate(unique) for name in variants.get(word, ())]
        in_capitals = is_in_capitals(unique)
        texts = [lowered(name, in_capitals=in_capitals).replace("İ".lower(), "i") for _, name in names]
        inflected = {} if language == ENGLISH else inflected_forms([name for _, name in names], language)
        listed: dict[str, list[int]] = {}
        plurals: dict[str, list[int]] = {}
        for (index, name), text in zip(names, texts, strict=True):
            _enter(listed, _spellings(text, language), index)
            if language != ENGLISH:
                _enter(plurals, [] if is_delicate(text) else inflected[name], index)
            elif not is_abbreviated_name(name):
                _enter(plurals, _plurals(text), index)
        # "glasses", if listed, is no mention of "glass"
        return cls(unique, plurals | listed, plurals, language=language)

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
            writer.set_metadata(language=self.language)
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
            return cls(reader.texts("words"), **tables, language=reader.metadata.get("language", ENGLISH))


def _enter(table: dict[str, list[int]], forms: Iterable[str], word: int) -> None:
    for form in forms:
        if word not in table.setdefault(form, []):
            table[form].append(word)


def _spellings(text: str, language: str) -> set[str]:
    """In print, "blood-brain barrier" has a dash."""
    return {form_of(text, language), form_of(re.sub(r"(?<=\w)-(?=\w)", "–", text), language)}


def _plurals(text: str) -> list[str]:
    """Modern and classical plurals: cactuses and cacti. A word such as "scissors" is its own."""
    if not text[-1].isalnum() or len(text) == 1:
        return []
    forms = set(plurals_of(text if is_delicate(text) else fold(text))) - _FALSE_PLURALS
    # inflect knows the singulars that end in s, and adds a bare s only to the others.
    return sorted({form_of(text if text.endswith("s") and form == f"{text}s" else form) for form in forms})
