"""Regression datasets: words with a rating on each of several scales, in three parts."""

import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.io import store
from mentionvec.io.columns import Columns, find_columns, numbers, required_columns, without_missing
from mentionvec.io.headers import WORD_COLUMN
from mentionvec.io.tables import Row, parse_number, read_cells
from mentionvec.pipeline.datasets.classes import draw
from mentionvec.pipeline.datasets.reading import AS_IS, Reading
from mentionvec.pipeline.datasets.splitting import cut, shuffled

log = logging.getLogger(__name__)
Rated = tuple[list[str], dict[str, list[float]]]  # the scales, and each word's ratings
_ANEW_SCALES = {"ValMn": "VAL", "AroMn": "ARO", "DomMn": "DOM"}


@dataclass(frozen=True)
class Ratings:
    words: list[str]
    scales: list[str]
    values: NDArray[np.float64]  # by word, then by scale
    parts: NDArray[np.int8]  # each word's place in PARTS

    @classmethod
    def split(cls, rated: Rated, seed: int, nouns: Collection[str] | None = None) -> Self:
        scales, values = rated
        keys = set(map(word_key, values if nouns is None else nouns))
        words = sorted(word for word in values if word_key(word) in keys)
        if not words:
            raise InputError("none of the rated words is in the list of nouns")
        part_of = {word: n for n, part in enumerate(cut(shuffled(words, seed, "parts"), (64, 16, 20))) for word in part}
        return cls(words, scales, np.array([values[w] for w in words]), np.array([part_of[w] for w in words], np.int8))

    def subsample(self, size: int, seed: int, keep: Collection[str] = ()) -> Self:
        included = draw(self.words, size, seed, keep)
        return type(self)(
            list(compress(self.words, included)), self.scales, self.values[included], self.parts[included]
        )

    def save(self, path: Path, inputs: Sequence[Path], settings: Mapping[str, Any] = {}) -> None:
        with store.write(path, "ratings", inputs=inputs, settings=settings) as writer:
            writer.append_texts("words", self.words)
            writer.append_texts("scales", self.scales)
            writer.put("values", self.values)
            writer.put("parts", self.parts)

    @classmethod
    def load(cls, path: Path) -> Self:
        with store.read(path, "ratings") as reader:
            return cls(reader.texts("words"), reader.texts("scales"), reader.array("values"), reader.array("parts"))


def read_rating_table(path: Path, reading: Reading = AS_IS) -> Rated:
    """A header, and then a word and its ratings a row. The word comes first, unless a column is named for it."""
    rows = read_cells(path)
    while len(rows) > 1 and len(rows[0].cells) == 1:  # a title
        del rows[0]
    table = find_columns(rows, {"word": WORD_COLUMN}, chosen=reading.columns, quiet=True)
    header, word, body = (
        (table.header, table.places["word"], list(table.body)) if table else (rows[0].cells, 0, rows[1:])
    )
    numeric = [
        at for at in range(len(header)) if at != word and any(parse_number(r.cell(at)) is not None for r in body)
    ]
    scales = [header[at] for at in numeric if header[at].lower() != "id"]
    if not scales and body and len(header) > 1:
        body[0].reject("a number beside the word")
    if not scales or len({*scales} - {""}) < len(scales) or parse_number(scales[0]) is not None:
        rows[0].reject("a header, such as 'word, size, weight', above the rows")
    log.info("%s: word from %r, and ratings from %s", path, header[word], ", ".join(map(repr, scales)))
    places = {"word": word} | {f"scale {name}": header.index(name) for name in scales}
    body = list(Columns(header, places, list(places), without_missing(body, numeric)).rows())
    return scales, _means(body, range(1, len(places)), reading.decimal)


def read_glasgow(path: Path) -> Rated:
    """Each scale has the columns M, SD and N. Words with a sense tag, such as "address (postal)", are left out."""
    rows = read_cells(path)
    columns = [place for place, cell in enumerate(rows[1].cells) if cell == "M"] if len(rows) > 2 else []
    if not columns or len(rows[0].cells) <= columns[-1]:
        rows[0].reject("the two header rows of the Glasgow norms")
    # A spreadsheet has made TRUE and FALSE of two words.
    untagged = (Row(path, r.line, [r.cells[0].lower(), *r.cells[1:]]) for r in rows[2:] if "(" not in r.cells[0])
    return [rows[0].cells[column] for column in columns], _means(untagged, columns)


def read_anew(path: Path) -> Rated:
    return list(_ANEW_SCALES.values()), _means(required_columns(read_cells(path), "Word", *_ANEW_SCALES), (1, 2, 3))


def _means(rows: Iterable[Row], columns: Sequence[int], decimal: str | None = None) -> dict[str, list[float]]:
    """Each word's ratings. One that is listed twice gets its mean, or it could be both trained and tested on."""
    listed = list(rows)
    by_key: dict[str, tuple[str, list[list[float]]]] = {}
    for row, values in zip(listed, numbers(listed, columns, decimal), strict=True):
        by_key.setdefault(word_key(row.cells[0]), (row.cells[0], []))[1].append(values)
    return {word: [sum(scale) / len(same) for scale in zip(*same, strict=True)] for word, same in by_key.values()}


READERS: dict[str, Callable[[Path], Rated]] = {"ratings": read_rating_table, "glasgow": read_glasgow, "anew": read_anew}
