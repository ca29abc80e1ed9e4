"""Similarity datasets: pairs of words, each with a score."""

import logging
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.io import store
from mentionvec.io.columns import Columns, find_columns, numbers, plain_columns, required_columns, without_missing
from mentionvec.io.tables import Row, parse_number, read_cells
from mentionvec.pipeline.datasets.classes import draw
from mentionvec.pipeline.datasets.reading import AS_IS, Reading

log = logging.getLogger(__name__)
Scored = tuple[str, str, float]
PAIR_HEADER = {
    "word1": r"(word|term|concept|noun|item|w) ?[1a]|first( word)?",
    "word2": r"(word|term|concept|noun|item|w) ?[2b]|second( word)?",
}
# Columns of numbers that hold something other than the score, and the names that it usually has.
_NOT_SCORE = re.compile(
    r"(?i)(?<![a-z])(sd|std|stdev|stddev|se|sem|var|variance|deviation|error|n|count|id|raters?|rank)(?![a-z])"
)
SCORE_NAME = re.compile(r"(?i)score|sim|related|rating|human|gold|^(mean|average|avg)$")
_MEAN = re.compile(r"(?i)(?<![a-z])(mean|average|avg)(?![a-z])")


@dataclass(frozen=True)
class Pairs:
    words: list[str]
    pairs: NDArray[np.int32]  # two indices into `words` a row
    scores: NDArray[np.float64]

    @classmethod
    def of(cls, scored: Iterable[Scored]) -> Self:
        """Pairs from scored words. Spellings that find the same mentions become one, or the filter would be misled."""
        first: dict[str, str] = {}
        rows = [([first.setdefault(word_key(word), word) for word in pair], score) for *pair, score in scored]
        words = sorted(first.values())
        index = {word: place for place, word in enumerate(words)}
        pairs = np.array([[index[word] for word in pair] for pair, _ in rows], np.int32).reshape(-1, 2)
        return cls(words, pairs, np.array([score for _, score in rows], np.float64))

    def listed(self) -> list[Scored]:
        return [
            (self.words[a], self.words[b], float(score)) for (a, b), score in zip(self.pairs, self.scores, strict=True)
        ]

    def subsample(self, size: int, seed: int, keep: Collection[str] = ()) -> Self:
        """A seeded draw of whole pairs, which have `size` words at most."""
        listed = self.listed()
        included = draw([first for first, _, _ in listed], size // 2, seed, keep)
        return self.of(compress(listed, included))

    def save(self, path: Path, inputs: Sequence[Path], settings: Mapping[str, Any] = {}) -> None:
        with store.write(path, "pairs", inputs=inputs, settings=settings) as writer:
            writer.append_texts("words", self.words)
            writer.put("pairs", self.pairs)
            writer.put("scores", self.scores)

    @classmethod
    def load(cls, path: Path) -> Self:
        with store.read(path, "pairs") as reader:
            return cls(reader.texts("words"), reader.array("pairs"), reader.array("scores"))


def read_pair_table(path: Path, reading: Reading = AS_IS) -> Pairs:
    """Two words and a score a row, as in WordSim-353."""
    rows = spaced_out(read_cells(path))
    table = find_columns(rows, PAIR_HEADER, chosen=reading.columns, quiet=True)
    if table:
        score = reading.columns.get("score") or _score_column(table)
        table = find_columns(rows, PAIR_HEADER | {"score": ""}, chosen={**reading.columns, "score": score})
    elif len(rows) > 1 and len(rows[0].cells) == 3 and parse_number(rows[0].cells[2]) is None:
        log.info("%s: word1, word2 and score from %s", path, ", ".join(map(repr, rows.pop(0).cells)))
    table = table or plain_columns(rows, *PAIR_HEADER, "score")
    body = without_missing(table.body, [table.places["score"]])
    return _pairs(list(replace(table, body=body, skips_gaps=True).rows()), reading)


def spaced_out(rows: list[Row]) -> list[Row]:
    """The rows cut at spaces, if they are lines such as `owl hawk 7.8`, and otherwise as they are."""
    spaced = [Row(row.path, row.line, (row.separator or ",").join(row.cells).split(" ")) for row in rows]
    spaced = [Row(row.path, row.line, list(filter(None, row.cells))) for row in spaced]
    scored = sum(len(row.cells) == 3 and parse_number(row.cells[2]) is not None for row in spaced)
    return spaced if 2 * scored > len(rows) and max(len(row.cells) for row in rows) < 3 else rows


def _score_column(table: Columns) -> str:
    """The one column of numbers that is no spread, count or rank; or the one among them that is named as a score is."""
    body = list(table.body)
    numeric = [
        name
        for place, name in enumerate(table.header)
        if name
        and place not in table.places.values()
        and any(parse_number(row.cell(place)) is not None for row in body)
    ]
    likely = [name for name in numeric if not _NOT_SCORE.search(name)]
    named = list(filter(SCORE_NAME.search, likely))
    likely = list(filter(_MEAN.search, named)) or named or likely
    if len(likely) != 1:
        which = f"any of {', '.join(map(repr, likely or numeric))} could be" if likely else "no column seems to be"
        raise InputError(f"{body[0].path}: {which} the pairs' score; choose with --column 'score=NAME'")
    return likely[0]


def _pairs(rows: Sequence[Row], reading: Reading = AS_IS) -> Pairs:
    scores = numbers(rows, [2], reading.decimal)
    return Pairs.of((row.cells[0], row.cells[1], score) for row, (score,) in zip(rows, scores, strict=True))


def read_simlex(path: Path) -> Pairs:
    """SimLex-999's pairs of nouns."""
    rows = required_columns(read_cells(path), "word1", "word2", "SimLex999", "POS")
    return _pairs([row for row in rows if row.cells[3] == "N"])


def read_semeval(data: Path, gold: Path) -> Pairs:
    pairs = list(plain_columns(read_cells(data), *PAIR_HEADER).rows())
    scores = list(plain_columns(read_cells(gold), *["score"]).rows())
    if len(pairs) != len(scores):
        raise InputError(f"{gold}: has {len(scores)} scores, but {data} has {len(pairs)} pairs")
    return _pairs([Row(gold, score.line, pair.cells + score.cells) for pair, score in zip(pairs, scores, strict=True)])


READERS: dict[str, Callable[..., Pairs]] = {"pairs": read_pair_table, "simlex": read_simlex, "semeval": read_semeval}
