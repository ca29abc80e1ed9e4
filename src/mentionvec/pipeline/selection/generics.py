"""GENERIC: GenericsKB's sentences about the word, best score first."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from mentionvec.core.records import spelling
from mentionvec.io.columns import Columns, find_columns
from mentionvec.io.headers import WORD_COLUMN
from mentionvec.io.tables import parse_number, stream_cells
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.tokens import fold
from mentionvec.pipeline.selection.vocabulary import Vocabulary

# The other sources are templates filled in from knowledge bases.
_NATURAL_SOURCES = frozenset({"arc", "simplewikipedia", "waterloo"})
_HEADER = {"term": WORD_COLUMN, "sentence": "(generic )?sentence", "score": "score"}
_HEADERLESS = {3: ["term", "sentence", "score"], 5: ["source", "term", "quantifier", "sentence", "score"]}
# What those templates leave where a file names no sources: "Bees have (part) wings .", "Gin isa alcohol."
_REPAIRS = [
    (re.compile(p), r)
    for p, r in ((r" \(part\)| (?=[.,;]( |$))", ""), (r" isa (?=[aeiou])", " is an "), (" isa ", " is a "))
]


def generic_sentences(
    paths: Sequence[Path], vocabulary: Vocabulary, settings: SelectionSettings
) -> dict[int, list[str]]:
    finder = MentionFinder(vocabulary)
    by_term = vocabulary.by_folded_spelling()
    scored: dict[int, list[tuple[float, str]]] = {}
    for path in paths:
        for term, sentence, score in _read_generics(path):
            for word in by_term.get(fold(spelling(term)), ()):
                text = _repair(sentence)
                tokens = finder.tokens_of(text)
                if len(tokens) <= settings.max_tokens and word in finder.words_in(text, tokens):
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
    table = find_columns(stream_cells(path), _HEADER, {"source": "source"})
    if not table:
        header = _HEADERLESS.get(len(next(stream_cells(path)).cells), _HEADERLESS[3])
        places = {role: header.index(role) for role in (*_HEADER, "source") if role in header}
        table = Columns(header, places, list(_HEADER), stream_cells(path), skips_gaps=False)
    for row in table.rows():
        score = parse_number(row.cells[2])
        if score is None:
            row.reject("a term, a sentence, and a number for the score")
        if "source" not in table.places or row.cells[3].lower() in _NATURAL_SOURCES:
            yield row.cells[0], row.cells[1], score
