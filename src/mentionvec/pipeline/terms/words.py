"""The distinct tokens of a text, and what each can be in a term."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.languages import ENGLISH, UNSPACED
from mentionvec.pipeline.selection.tokens import fold, without_ligatures
from mentionvec.pipeline.terms.grammar import Grammar
from mentionvec.pipeline.terms.text import Text

Flags = NDArray[np.bool_]
ACRONYM = re.compile(r"(?=[^\W_]*[A-Z][^\W_]*[A-Z])([A-Za-z][A-Za-z\d-]{0,8}[A-Z\d])s?")
_CONTENT = re.compile(rf"(?=.{{1,60}}$)(?:[^_]*[^\W\d_][^_]*[^\W_][^_]*|[{UNSPACED}])(?<!')$")
_IN_CAPITALS = re.compile(r"[A-Z]{6,}|THE|AND|OF")
_SYMBOL = re.compile(r"(?=.*[α-ωΑ-Ω])(?!.*[a-zA-Z]{3}).{1,4}")  # of a formula, unlike the name of a protein
_DIGIT = re.compile(r"\d")
_PROSE_SHARE = 0.12  # of a sentence's tokens
_CONTRACTION = re.compile(r"'(?:t|ll|ve|re|d|m)$")
_NO_NOUN = re.compile(r"\w{3,}(?:ly|(?<!e)ed)$")
_ABBREVIATIONS = frozenset({"et", "al", "eg", "ie", "cf", "vs", "pp", "fig", "figs", "eq", "ibid", "see"})


@dataclass(frozen=True)
class Words:
    """But for the first and the last, each field has a value for each of a text's spellings."""

    lemma_keys: list[str]  # by lemma: without hyphens, and in lower case unless it is an acronym
    lemmas: NDArray[np.int32]  # a number that the forms of one word share
    is_content: Flags  # so it may start or end a term
    is_link: Flags  # so it may stand inside one
    is_article: Flags
    is_capitalised: Flags
    is_acronym: Flags
    is_inflected: Flags
    has_digit: Flags
    is_no_noun: Flags  # by its ending, in English
    counts: NDArray[np.float64]  # of its lemma, in the text
    frequencies: NDArray[np.float64]  # of its lemma's forms, in general text
    is_prose: Flags  # by sentence. A formula, a table or a passage in another language has few function words

    @classmethod
    def of(cls, text: Text, grammar: Grammar) -> Self:
        folded = [without_ligatures(fold(spelling)) for spelling in text.spellings]
        acronyms = [None if _IN_CAPITALS.fullmatch(word) else ACRONYM.fullmatch(word) for word in text.spellings]
        forms = [acronym[1] if acronym else word for acronym, word in zip(acronyms, folded, strict=True)]
        in_text = set(forms)
        lemmas = [
            form if short else grammar.lemma_of(form, in_text) for short, form in zip(acronyms, forms, strict=True)
        ]
        numbers: dict[str, int] = {}
        numbered = np.array([numbers.setdefault(lemma, len(numbers)) for lemma in lemmas], np.int32)
        frequencies = np.zeros(len(numbers))
        for lemma, form in {*zip(lemmas, forms, strict=True), *zip(lemmas, lemmas, strict=True)}:
            frequencies[numbers[lemma]] = max(frequencies[numbers[lemma]], grammar.frequency_of(form))
        counts = np.bincount(numbered, np.bincount(text.tokens)).astype(np.float64)
        is_english = grammar.language == ENGLISH
        is_function_word = np.array(
            [(len(word) > 1 or not word.isascii()) and word in grammar.function_words for word in folded]
        )
        function_words = np.bincount(text.sentence_of[is_function_word[text.tokens]], minlength=len(text.sentences))
        lengths = np.diff(np.flatnonzero(text.tokens == 0))
        return cls(
            lemma_keys=[lemma.replace("-", "") for lemma in numbers],
            lemmas=numbered,
            is_content=np.array([_is_content(form, grammar) for form in forms]),
            is_link=np.array([word in grammar.links for word in folded]),
            is_article=np.array([word in grammar.articles for word in folded]),
            # Where the script has no case, a capital would favour every foreign word.
            is_capitalised=np.array([word[0].isupper() and not grammar.is_unspaced for word in text.spellings]),
            is_acronym=np.array(list(map(bool, acronyms))),
            is_inflected=np.array([lemma.lower() != word for lemma, word in zip(lemmas, folded, strict=True)]),
            has_digit=np.array([bool(_DIGIT.search(word)) for word in folded]),
            is_no_noun=np.array([is_english and bool(_NO_NOUN.search(word)) for word in folded]),
            counts=counts[numbered],
            frequencies=frequencies[numbered],
            is_prose=function_words >= _PROSE_SHARE * lengths,
        )

    def key_of(self, lemmas: Iterable[int]) -> str:
        """The same for "wind farm", "wind-farm" and "windfarms"."""
        return "".join([self.lemma_keys[lemma] for lemma in lemmas])


def _is_content(form: str, grammar: Grammar) -> bool:
    is_small = form in grammar.function_words or form in _ABBREVIATIONS or _CONTRACTION.search(form)
    is_symbol = grammar.language != "el" and _SYMBOL.fullmatch(form)
    return not (is_small or is_symbol) and bool(_CONTENT.match(form))
