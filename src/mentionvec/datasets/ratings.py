"""Regression datasets: words with a rating on each of several scales, in three parts."""

import math
import re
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
from mentionvec.datasets.splitting import cut, shuffled
from mentionvec.io import store
from mentionvec.io.tables import WORD_COLUMN, Row, parse_number, read_cells, required_columns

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


def read_rating_table(path: Path) -> Rated:
    """A header, and then a word and its ratings a row. The word comes first, unless a column is named for it."""
    rows = read_cells(path)
    while len(rows) > 1 and len(rows[0].cells) == 1:  # a title
        del rows[0]
    place = next((n for n, cell in enumerate(rows[0].cells) if re.fullmatch(WORD_COLUMN, cell, re.IGNORECASE)), 0)
    rows = [Row(path, r.line, [*r.cells[place : place + 1], *r.cells[:place], *r.cells[place + 1 :]]) for r in rows]
    rows = _without_remarks(rows)
    header, scales = rows[0], rows[0].cells[1:]
    if len(rows) < 2 or len({*scales} - {""}) < max(len(scales), 1) or parse_number(scales[0]) is not None:
        header.reject("a header, such as 'word, size, weight', above the rows")
    body = [row for row in rows[1:] if row.cells != header.cells]
    for row in body:
        if len(row.cells) != len(header.cells) or not row.cells[0]:
            row.reject(f"a word and {len(scales)} ratings")
    if (
        len(body) > 2
        and math.isclose(body[-1].number(1), sum(row.number(1) for row in body[:-1]))
        and body[-1].cells[0].lower() in ("total", "sum")
    ):
        body[-1].reject("a word and not the columns' totals")
    return scales, _means(body, range(1, len(header.cells)))


def _without_remarks(rows: list[Row]) -> list[Row]:
    """The rows without the columns that hold no number, other than the first."""
    numeric = {place for row in rows[1:] for place, cell in enumerate(row.cells) if parse_number(cell) is not None}
    remarks = {*range(1, len(rows[0].cells))} - numeric if numeric - {0} else set()
    return [Row(r.path, r.line, [cell for place, cell in enumerate(r.cells) if place not in remarks]) for r in rows]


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


def _means(rows: Iterable[Row], columns: Sequence[int]) -> dict[str, list[float]]:
    """Each word's ratings. One that is listed twice gets its mean, or it could be both trained and tested on."""
    by_key: dict[str, list[Row]] = {}
    for row in rows:
        by_key.setdefault(word_key(row.cells[0]), []).append(row)
    return {
        same[0].cells[0]: [sum(row.number(column) for row in same) / len(same) for column in columns]
        for same in by_key.values()
    }


READERS: dict[str, Callable[[Path], Rated]] = {"ratings": read_rating_table, "glasgow": read_glasgow, "anew": read_anew}
