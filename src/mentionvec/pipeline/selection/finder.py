"""Finding listed words in a sentence, as whole tokens and, acronyms aside, whatever their case."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress

from mentionvec.core.languages import UNSPACED
from mentionvec.pipeline.selection.strategies import Occurrence, is_in_name
from mentionvec.pipeline.selection.tokens import fold, token_pattern, tokens_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary, is_delicate

# What makes a longer name of a delicate one: NET is not in ASP.NET, nor C in C++ or °C, nor R in R&D.
_GLUED_BEFORE = re.compile(rf"(?<=[\w.°&])(?<![{UNSPACED}])")
_RUN = re.compile(r"[^\W_]+")
_GLUED_AFTER = re.compile(rf"[^\W{UNSPACED}]|[+#]|[.&][^\W\d{UNSPACED}]")
_occurrence = partial(tuple.__new__, Occurrence)  # three times as fast as its constructor


class MentionFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.tokens_of = partial(tokens_of, language=vocabulary.language)
        self._token = token_pattern(vocabulary.language)
        self._words = vocabulary.words
        self._forms = vocabulary.forms
        self._is_plural = vocabulary.is_plural
        self._single = frozenset(form for form in vocabulary.forms if " " not in form and not is_delicate(form))
        self._others: dict[tuple[str, ...], list[str]] = {}  # phrases and delicate forms, by their tokens
        self._lengths: dict[str, set[int]] = {}  # of those, by first token
        for form in vocabulary.forms:
            tokens = self.tokens_of(form)
            if tokens and form not in self._single:
                self._others.setdefault(tuple(tokens), []).append(form)
                self._lengths.setdefault(tokens[0], set()).add(len(tokens))
        self._other_starts = frozenset(self._lengths)
        self._starts = self._single | self._other_starts

    def words_in(self, sentence: str, tokens: list[str]) -> set[int]:
        """The words that a sentence mentions, given its `tokens_of`. This runs on the whole corpus."""
        if self._other_starts.isdisjoint(tokens):
            return {word for form in self._single.intersection(tokens) for word in self._forms[form]}
        return {word for form, _, _ in self._matches(sentence, tokens) for word in self._forms[form]}

    def occurrences(self, sentence: str, tokens: list[str]) -> list[tuple[int, Occurrence]]:
        """All words' occurrences in order, given the sentence's `tokens_of`. Each has its own copy of the tokens."""
        written = (
            self._token.findall(sentence)
            if sentence.isascii()
            else [sentence[a:b] for a, b in self._spans_in(sentence)]
        )
        return [
            (word, _occurrence((written.copy(), first, stop, self._is_plural(form, word))))
            for form, first, stop in self._matches(sentence, tokens)
            for word in self._forms[form]
        ]

    def is_name(self, word: int, occurrence: Occurrence) -> bool:
        """Whether an occurrence is part of a name, although the word is listed without a capital."""
        return not self._words[word][0].isupper() and is_in_name(occurrence)

    def targets_a_name(self, sentence: str, word: int, is_target: Callable[[Occurrence], bool] | None = None) -> bool:
        """`is_name` of the occurrence that would be the target."""
        fitting = (o for w, o in self.occurrences(sentence, self.tokens_of(sentence)) if w == word)
        return self.is_name(word, next(filter(is_target or bool, fitting)))

    def spans(
        self, sentence: str, word: int, is_target: Callable[[Occurrence], bool] | None = None
    ) -> list[tuple[int, int]]:
        """The character spans of a word's occurrences, or of those that pass a test, in order and without overlaps."""
        tokens = self._spans_in(sentence)
        spans: list[tuple[int, int]] = []
        for found, occurrence in self.occurrences(sentence, self.tokens_of(sentence)):
            start = tokens[occurrence.first][0]
            end = tokens[occurrence.stop - 1][1]
            if found == word and not (spans and start < spans[-1][1]) and (not is_target or is_target(occurrence)):
                spans.append((start, end))
        return spans

    def best_span(self, sentence: str, word: int, score: Callable[[Occurrence], float]) -> tuple[int, int]:
        """That of the word's first occurrence with the highest score."""
        own = (
            occurrence for found, occurrence in self.occurrences(sentence, self.tokens_of(sentence)) if found == word
        )
        best = max(own, key=score)
        tokens = self._spans_in(sentence)
        return tokens[best.first][0], tokens[best.stop - 1][1]

    def _matches(self, sentence: str, tokens: list[str]) -> Iterator[tuple[str, int, int]]:
        """Each form that occurs, with its first token and the one after its last."""
        for first, token in compress(enumerate(tokens), map(self._starts.__contains__, tokens)):
            if token in self._single:
                yield token, first, first + 1
            if token in self._other_starts:
                yield from self._others_at(first, sentence, tokens)

    def _others_at(self, first: int, sentence: str, tokens: list[str]) -> Iterator[tuple[str, int, int]]:
        for length in self._lengths[tokens[first]]:
            stop = first + length
            for form in self._others.get(tuple(tokens[first:stop]), ()) if stop <= len(tokens) else ():
                if not is_delicate(form) or self._is_written_so(form, sentence, first, stop):
                    yield form, first, stop

    def _spans_in(self, sentence: str) -> list[tuple[int, int]]:
        return [token.span() for token in self._token.finditer(fold(sentence))]

    def _is_written_so(self, form: str, sentence: str, first: int, stop: int) -> bool:
        """With the form's capitals, with its signs attached, and as no part of a longer name."""
        spans = self._spans_in(sentence)
        start = spans[first][0]
        end = spans[stop - 1][1]
        written = sentence[start:end]
        capitals = {run for run in _RUN.findall(form) if run != run.lower()}
        if capitals and (sentence.isupper() or not capitals <= set(_RUN.findall(written))):
            return False
        is_glued = _GLUED_BEFORE.match(sentence, start) or _GLUED_AFTER.match(sentence, end)
        return written.count(" ") <= form.count(" ") and not is_glued
