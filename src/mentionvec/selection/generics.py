"""GENERIC: GenericsKB's sentences about the word, best score first."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.core.records import spelling
from mentionvec.io.tables import read_rows
from mentionvec.selection.finder import MentionFinder, tokens_of
from mentionvec.selection.settings import SelectionSettings
from mentionvec.selection.vocabulary import Vocabulary, fold

# The other sources are templates filled in from knowledge bases.
_NATURAL_SOURCES = frozenset({"arc", "simplewikipedia", "waterloo"})
_HEADERLESS = {3: ["term", "sentence", "score"], 5: ["source", "term", "quantifier", "sentence", "score"]}
# What those templates leave where a file names no sources: "Bees have (part) wings .", "Gin isa alcohol."
_REPAIRS = [
    (re.compile(p), r)
    for p, r in ((r" \(part\)| (?=[.,;]( |$))", ""), (r" isa (?=[aeiou])", " is an "), (" isa ", " is a "))
]


def generic_sentences(
    paths: Sequence[Path], vocabulary: Vocabulary, settings: SelectionSettings
) -> dict[int, list[str]]:
    finder, by_term = MentionFinder(vocabulary), vocabulary.by_folded_spelling()
    scored: dict[int, list[tuple[float, str]]] = {}
    for path in paths:
        for term, sentence, score in _read_generics(path):
            for word in by_term.get(fold(spelling(term)), ()):
                text = _repair(sentence)
                tokens = tokens_of(text)
                if len(tokens) <= settings.max_tokens and word in finder.words_in(tokens):
                    scored.setdefault(word, []).append((-score, text))
    return {
        word: list(dict.fromkeys(text for _, text in sorted(rows)))[: settings.sentences]
        for word, rows in scored.items()
    }


def _repair(sentence: str) -> str:
    sentence = " ".join(sentence.split())
    for pattern, replacement in _REPAIRS:
        sentence = pattern.sub(replacement, sentence)
    return sentence


def _read_generics(path: Path) -> Iterator[tuple[str, str, float]]:
    columns: list[str] = []
    for number, cells in read_rows(path):
        if not columns:
            names = [cell.lower().removeprefix("generic ") for cell in cells]
            if {"term", "sentence", "score"} <= set(names):
                columns = names
                continue
            columns = _HEADERLESS.get(len(cells), _HEADERLESS[3])
        try:
            row = dict(zip(columns, cells, strict=True))
            if not math.isfinite(score := float(row["score"].replace(",", "."))):
                raise ValueError
        except ValueError:
            raise InputError(
                f"{path}, line {number}: expected {', '.join(columns)}, separated by tabs and with a number for the "
                f"score, but found {'<TAB>'.join(cells)[:80]!r}"
            ) from None
        if "source" not in row or row["source"].lower() in _NATURAL_SOURCES:
            yield row["term"], row["sentence"], score
