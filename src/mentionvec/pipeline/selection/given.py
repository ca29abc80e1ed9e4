"""A user's own mentions, as JSON Lines in the format that `select` writes."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.core.records import Mention, spelling, word_key
from mentionvec.io.text import read_lines, replace_surrogates
from mentionvec.pipeline.selection.tokens import tokens_of
from mentionvec.pipeline.selection.vocabulary import NO_VARIANTS, Variants, Vocabulary

_KEYS = {"word": str, "sentence": str, "start": int, "end": int}


def read_given(paths: Sequence[Path], language: str = ENGLISH, variants: Variants = NO_VARIANTS) -> Iterator[Mention]:
    """In the files' order. A line whose offsets don't mark a form of its word is refused."""

    @cache
    def forms() -> set[tuple[str, str]]:
        """Each word with each of its forms, which are slow to work out."""
        vocabulary = Vocabulary.of(filter(None, given_words(paths)), language, variants)
        entries = chain(vocabulary.forms.items(), vocabulary.plurals.items())
        return {(vocabulary.words[word], _key_of(form)) for form, words in entries for word in words}

    def check(mention: Mention) -> None:
        marked = _key_of(mention.sentence[mention.start : mention.end])
        _check_span(mention, is_form=marked == _key_of(spelling(mention.word)) or (mention.word, marked) in forms())

    return _read(paths, check)


def _read(paths: Iterable[Path], check: Callable[[Mention], None] = lambda _: None) -> Iterator[Mention]:
    for path in paths:
        lines = ((number, line) for number, line in read_lines(path) if line.strip())
        first = next(lines, None)
        if not first:
            raise InputError(f"{path}: holds no mentions")
        for number, line in chain([first], lines):
            try:
                mention = _mention(line)
                check(mention)
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from error
            yield mention


def given_words(paths: Iterable[Path]) -> list[str]:
    return list(dict.fromkeys(mention.word for mention in _read(paths)))


def given_by_word(
    paths: Sequence[Path], words: Sequence[str], language: str, variants: Variants
) -> dict[str, list[Mention]]:
    """Each listed word's distinct mentions. A file's word is found as it is written, or else in any letter case."""
    listed = set(words)
    by_key = {word_key(word): word for word in reversed(words)}
    found: dict[str, dict[Mention, None]] = {}
    for mention in read_given(paths, language, variants):
        word = mention.word if mention.word in listed else by_key.get(word_key(mention.word))
        if word:
            found.setdefault(word, {})[Mention(word, mention.sentence, mention.start, mention.end)] = None
    return {word: list(mentions) for word, mentions in found.items()}


def _mention(line: str) -> Mention:
    try:
        record = json.loads(line, parse_float=_whole_if_it_is)
    except (ValueError, RecursionError) as error:
        raise InputError(f"need a JSON object with the keys {', '.join(_KEYS)}, as `select` writes it") from error
    for key, kind in _KEYS.items():
        if not isinstance(record, dict) or type(record.get(key)) is not kind:
            raise InputError(f"need {'a text' if kind is str else 'a whole number'} under the key {key!r}")
    word = normalize("NFC", replace_surrogates(record["word"]).strip())
    return Mention(word, replace_surrogates(record["sentence"]), record["start"], record["end"])


def _whole_if_it_is(text: str) -> float:
    """pandas writes 5 as 5.0 in a column that has had a gap."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _check_span(mention: Mention, *, is_form: bool) -> None:
    sentence = mention.sentence
    marked = sentence[mention.start : mention.end]
    advice = "offsets count characters from 0, and `end` is just past the word"
    if marked != marked.strip() or not is_form:
        raise InputError(f"{mention.start}:{mention.end} marks {marked!r}, which is not {mention.word!r}; {advice}")
    edges = (sentence[mention.start - 1 : mention.start + 1], sentence[mention.end - 1 : mention.end + 1])
    # Scripts without letter case, such as Chinese, have no spaces either.
    if any(len(edge) == 2 and all(letter.lower() != letter.upper() for letter in edge) for edge in edges):
        raise InputError(f"{mention.start}:{mention.end} marks only a part of a longer word; {advice}")


def _key_of(text: str) -> str:
    return "".join(tokens_of(normalize("NFC", text)))
