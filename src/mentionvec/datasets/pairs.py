"""Similarity datasets: pairs of words, each with a score."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.datasets.classes import draw
from mentionvec.io import store
from mentionvec.io.tables import named_columns, plain_columns, read_cells, required_columns

Scored = tuple[str, str, float]
PAIR_HEADER = {
    "word1": "(word|term)[ _]?1",
    "word2": "(word|term)[ _]?2",
    "score": "score|sim(ilarity)?|rating|human.*",
}


@dataclass(frozen=True)
class Pairs:
    words: list[str]
    pairs: NDArray[np.int32]  # two indices into `words` a row
    scores: NDArray[np.float64]

    @classmethod
    def of(cls, scored: Iterable[Scored]) -> Self:
        """Pairs from scored words. Spellings that find the same mentions become one word, or the filter would be misled."""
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


def read_pair_table(path: Path) -> Pairs:
    """Two words and a score a row, as in WordSim-353."""
    rows = read_cells(path)
    rows = named_columns(rows, PAIR_HEADER) or plain_columns(rows, *PAIR_HEADER)
    return Pairs.of((row.cells[0], row.cells[1], row.number(2)) for row in rows)


def read_simlex(path: Path) -> Pairs:
    """SimLex-999's pairs of nouns."""
    rows = required_columns(read_cells(path), "word1", "word2", "SimLex999", "POS")
    return Pairs.of((row.cells[0], row.cells[1], row.number(2)) for row in rows if row.cells[3] == "N")


def read_semeval(data: Path, gold: Path) -> Pairs:
    pairs, scores = plain_columns(read_cells(data), "word1", "word2"), plain_columns(read_cells(gold), "score")
    if len(pairs) != len(scores):
        raise InputError(f"{gold}: has {len(scores)} scores, but {data} has {len(pairs)} pairs")
    return Pairs.of((pair.cells[0], pair.cells[1], score.number(0)) for pair, score in zip(pairs, scores, strict=True))


READERS: dict[str, Callable[..., Pairs]] = {"pairs": read_pair_table, "simlex": read_simlex, "semeval": read_semeval}
