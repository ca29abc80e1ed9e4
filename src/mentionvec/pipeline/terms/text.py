"""A corpus as one array of tokens."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.languages import UNSPACED
from mentionvec.pipeline.selection.tokens import token_pattern, without_ligatures
from mentionvec.pipeline.terms.grammar import Grammar

BREAK = "\n"  # the token before and after each sentence, whose number is 0
_LINK = re.compile(r"(?:https?://|www\.|@(?<=\w@)|/(?<![A-Za-z\d]/)[a-z]+/)[!-~]+")  # or an address, or a path
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_NO_SPACE = re.compile(f"(?<=['’]) |(?<=[{UNSPACED}])(?<![가-힣]) | (?=[{UNSPACED}])(?![가-힣])")
_LONGEST_WORD = 8  # in characters, of a script without spaces


@dataclass(frozen=True)
class Text:
    spellings: list[str]  # of the distinct tokens, as written
    tokens: NDArray[np.int32]  # their numbers
    sentences: list[str]
    sentence_of: NDArray[np.int32]  # by token; a break belongs to the sentence after it
    document_of: NDArray[np.int32]  # by sentence

    @classmethod
    def of(cls, documents: Iterable[tuple[str, list[str]]], grammar: Grammar) -> Self:
        """From titles and their sentences. Successive parts with one title are one document."""
        tokenise = _tokeniser(grammar)
        numbers = defaultdict(count(1).__next__, {BREAK: 0})
        parts = [np.zeros(1, np.int32)]
        sentences: list[str] = []
        titles = defaultdict[str, int](count().__next__)
        document_of: list[int] = []
        for title, own in documents:
            # A sentence in capitals, such as a heading, says nothing of its words' case.
            lines = BREAK.join(sentence.lower() if _is_in_capitals(sentence) else sentence for sentence in own)
            tokens = tokenise(_LINK.sub("/", lines) + BREAK)
            parts.append(np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens)))
            sentences += own
            document_of += [titles[title]] * len(own)
        joined = np.concatenate(parts)
        sentence_of = np.cumsum(joined == 0, dtype=np.int32) - 1
        return cls(list(numbers), joined, sentences, sentence_of, np.array(document_of, np.int32))

    def written(self, tokens: Iterable[int]) -> str:
        """With spaces where a writer puts them."""
        return _NO_SPACE.sub("", without_ligatures(" ".join([self.spellings[token] for token in tokens])))


def _is_in_capitals(sentence: str) -> bool:
    return sentence.isupper() and not _UNSPACED_RUN.search(sentence)


def _tokeniser(grammar: Grammar) -> Callable[[str], list[str]]:
    pattern = f"{token_pattern(grammar.language).pattern}|{BREAK}"
    if not grammar.is_unspaced:
        return re.compile(pattern).findall
    with_runs = re.compile(f"{_UNSPACED_RUN.pattern}|{pattern}")

    def tokenise(text: str) -> list[str]:
        runs = with_runs.findall(text)
        return [
            word for run in runs for word in (_likeliest_words(run, grammar) if _UNSPACED_RUN.match(run) else [run])
        ]

    return tokenise


def _likeliest_words(run: str, grammar: Grammar) -> list[str]:
    """The division into known words, or single characters, whose frequencies have the largest product."""
    frequencies = grammar.frequencies
    best = [(0.0, 0)]  # for each end, the cost and the start of the last word
    for end in range(1, len(run) + 1):
        starts = (start for start in range(max(end - _LONGEST_WORD, 0), end - 1) if run[start:end] in frequencies)
        costs = (
            (best[start][0] - math.log(grammar.frequency_of(run[start:end])), start) for start in (*starts, end - 1)
        )
        best.append(min(costs))
    words = []
    end = len(run)
    while end:
        words.append(run[best[end][1] : end])
        end = best[end][1]
    return words[::-1]
