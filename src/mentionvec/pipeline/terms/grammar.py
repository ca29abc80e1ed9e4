"""What is known of a language: its function words, the frequencies of its words, and their lemmas."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self

import wordfreq

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.core.stop_words import STOP_WORDS
from mentionvec.pipeline.selection.word_forms import lemmas_of

# The articles, and the prepositions that join the parts of a term, as in "conflict of interest".
_SMALL_WORDS = {
    "ca": ("el la els les l' un una", "de d' del dels"),
    "da": ("en et den det de", "af"),
    "de": ("der die das den dem des ein eine einer einem einen eines", "von für"),
    "en": ("the a an", "of on for"),
    "es": ("el la los las un una del al", "de del"),
    "fr": ("le la les l' un une du des au aux", "de d' du des à au en"),
    "it": ("il lo la i gli le l' un uno una un' del della dei delle dell'", "di d' del della dei delle dell' da a"),
    "nb": ("en et ei den det de", "av"),
    "nl": ("de het een", "van op"),
    "pt": ("o a os as um uma do da dos das", "de do da dos das"),
    "sv": ("en ett den det de", "av"),
}
_COMMONEST = 120  # so many of another language's words stand for its function words
_IN_WORDFREQ = {"bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}
_IRREGULAR_ENDINGS = ("men", "ae", "i", "a", "feet", "teeth", "ice", "geese", "children")
_COMPOUNDING = ("da", "de", "fi", "hu", "is", "nb", "nl", "sv")
_SHORTEST_PART = 3
_LONGEST_WORD = 60
UNKNOWN_FREQUENCY = 1e-8


@dataclass(frozen=True)
class Grammar:
    language: str
    function_words: frozenset[str]
    articles: frozenset[str]
    links: frozenset[str]
    frequencies: dict[str, float]  # in general text

    @classmethod
    @cache
    def of(cls, language: str) -> Self:
        known = wordfreq.available_languages()
        code = _IN_WORDFREQ.get(language, language)
        if code not in known:
            raise InputError(
                f"terms can't be found in the language {language}, only in {', '.join(sorted(known))}; "
                "give a list of words with --words"
            )
        frequencies = wordfreq.get_frequency_dict(code)
        articles, links = (frozenset(words.split()) for words in _SMALL_WORDS.get(language, ("", "")))
        commonest = STOP_WORDS if language == ENGLISH else wordfreq.top_n_list(code, _COMMONEST)
        return cls(language, articles.union(links, commonest), articles, links, frequencies)

    @property
    def is_unspaced(self) -> bool:
        return self.language in ("ja", "ko", "zh")

    def frequency_of(self, word: str) -> float:
        """A word with hyphens is rarer than each of its parts."""
        parts = word.casefold().rstrip("'").split("-")
        rarest = min(self.frequencies.get(part, 0) for part in parts)
        return max(rarest / 100 ** (len(parts) - 1), UNKNOWN_FREQUENCY)

    def lemma_of(self, word: str, in_text: Container[str]) -> str:
        """Of a folded word. In English only a plural has another, since "training" is a term beside "train"."""
        if self.language == ENGLISH and not word.endswith(("s", *_IRREGULAR_ENDINGS)):
            return word
        start, hyphen, last = word.rpartition("-")
        if known := self._known_lemma(last):
            return start + hyphen + known
        return next((guess for guess in self._guessed_lemmas(word) if guess in in_text), word)

    def _known_lemma(self, word: str) -> str:
        lemmas = lemmas_of(self.language)
        capitalised = self.language == "de" and lemmas.get(word.capitalize())
        return (capitalised or lemmas.get(word, "")).lower()

    def _guessed_lemmas(self, word: str) -> Iterator[str]:
        """An unknown word may be inflected as its last part is, or have a plural in s."""
        if self.language in _COMPOUNDING:
            for cut in range(_SHORTEST_PART, min(len(word), _LONGEST_WORD) - _SHORTEST_PART):
                if head := self._known_lemma(word[cut:]):
                    yield word[:cut] + head
        if len(word) > _SHORTEST_PART + 1:
            yield word.removesuffix("s")
