"""Finding listed words in a sentence, as whole tokens and whatever their case."""

from collections.abc import Callable, Iterator

from mentionvec.selection.strategies import Occurrence, is_in_name
from mentionvec.selection.vocabulary import TOKEN, Vocabulary, fold


def tokens_of(sentence: str) -> list[str]:
    return TOKEN.findall(fold(sentence))


class MentionFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words = vocabulary.words
        self._forms = vocabulary.forms
        self._is_plural = vocabulary.is_plural
        self._phrase_lengths: dict[str, set[int]] = {}  # by first token
        for form in vocabulary.forms:
            first, *rest = form.split(" ")
            if rest:
                self._phrase_lengths.setdefault(first, set()).add(len(rest) + 1)
        self._phrase_starts = frozenset(self._phrase_lengths)
        self._form_set = frozenset(vocabulary.forms)

    def words_in(self, tokens: list[str]) -> set[int]:
        """The words that a sentence mentions. This runs on the whole corpus, so it works out no offsets."""
        if self._phrase_starts.isdisjoint(tokens):
            return {word for form in self._form_set.intersection(tokens) for word in self._forms[form]}
        return {word for word, _, _ in self._matches(tokens)}

    def occurrences(self, sentence: str, tokens: list[str]) -> list[tuple[int, Occurrence]]:
        """All words' occurrences in order, given the sentence's `tokens_of`."""
        written = TOKEN.findall(sentence)
        written = written if len(written) == len(tokens) else tokens
        return [
            (word, Occurrence(written, first, last + 1, self._is_plural(" ".join(tokens[first : last + 1]), word)))
            for word, first, last in self._matches(tokens)
        ]

    def targets_a_name(self, sentence: str, word: int, is_target: Callable[[Occurrence], bool] | None = None) -> bool:
        """Whether the target would be part of a name, although the word is listed without a capital."""
        fitting = (o for w, o in self.occurrences(sentence, tokens_of(sentence)) if w == word)
        return not self._words[word][0].isupper() and is_in_name(next(filter(is_target or bool, fitting)))

    def spans(
        self, sentence: str, word: int, is_target: Callable[[Occurrence], bool] | None = None
    ) -> list[tuple[int, int]]:
        """The character spans of a word's occurrences, or of those that pass a test, in order and without overlaps."""
        tokens = list(TOKEN.finditer(fold(sentence)))
        spans: list[tuple[int, int]] = []
        for found, occurrence in self.occurrences(sentence, [token[0] for token in tokens]):
            start = tokens[occurrence.first].start()
            end = tokens[occurrence.stop - 1].end()
            if found == word and not (spans and start < spans[-1][1]) and (not is_target or is_target(occurrence)):
                spans.append((start, end))
        return spans

    def _matches(self, tokens: list[str]) -> Iterator[tuple[int, int, int]]:
        """(word, first token, last token) of every occurrence."""
        for first, token in enumerate(tokens):
            if token in self._form_set:
                yield from ((word, first, first) for word in self._forms[token])
            if token in self._phrase_starts:
                for length in self._phrase_lengths[token]:
                    if first + length <= len(tokens):
                        words = self._forms.get(" ".join(tokens[first : first + length]), ())
                        yield from ((word, first, first + length - 1) for word in words)
