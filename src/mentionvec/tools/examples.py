"""Labelled examples, in any of the forms in which users have them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import Term, label_key, word_key
from mentionvec.io.columns import find_columns
from mentionvec.io.headers import DEFINITION_COLUMN
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.tables import Row, read_cells, rows_of_frame
from mentionvec.io.text import read_lines
from mentionvec.pipeline.datasets.reading import Reading
from mentionvec.pipeline.datasets.statements import CLASS_COLUMN, CLASS_HEADER, Statement, statements

GivenExamples: TypeAlias = Mapping[str, Any] | Iterable[str] | Iterable[tuple[str, str]] | pd.DataFrame | Path | str


@dataclass(frozen=True)
class Examples:
    labels: list[str]
    terms: list[Term]  # with only the labels' names to go by, those names
    members: NDArray[np.bool_]  # by term and label
    are_names: bool = False

    @classmethod
    def of(cls, given: GivenExamples, columns: Mapping[str, str] = {}) -> Self:
        stated = _read(given, Reading(columns))
        if not stated:
            raise InputError("there are no examples")
        labels: dict[str, str] = {}
        terms: dict[tuple[str, str], Term] = {}
        for statement in stated:
            labels.setdefault(label_key(statement.name), statement.name)
            terms.setdefault(_key(statement), Term(statement.word or statement.name, _key(statement)[1]))
        members = np.zeros((len(terms), len(labels)), np.bool_)
        rows = {key: place for place, key in enumerate(terms)}
        places = {key: place for place, key in enumerate(labels)}
        for statement in stated:
            members[rows[_key(statement)], places[label_key(statement.name)]] |= statement.is_member
        empty = [name for name, column in zip(labels.values(), members.T, strict=True) if not column.any()]
        if empty:
            raise InputError(f"the label {empty[0]!r} has only words that don't belong to it")
        return cls(list(labels.values()), list(terms.values()), members, not any(s.word for s in stated))


def _key(statement: Statement) -> tuple[str, str]:
    cells = (
        cell for name, cell in statement.columns.items() if re.fullmatch("|".join(DEFINITION_COLUMN), name.lower())
    )
    return word_key(statement.word or statement.name), " ".join(next(cells, "").split())


def _read(given: GivenExamples, reading: Reading) -> list[Statement]:
    """A label that is given by its name alone has a statement with no word."""
    if isinstance(given, str | Path | pd.DataFrame):
        rows = rows_of_frame(given) if isinstance(given, pd.DataFrame) else read_cells(Path(given).expanduser())
        if any(len(row.cells) > 1 for row in rows) and not _are_names_with_commas(rows):
            return statements(rows, reading)
        has_header = re.fullmatch(CLASS_COLUMN, rows[0].cells[0].lower())
        given = [", ".join(row.cells) for row in (rows[1:] if has_header else rows)]
    if isinstance(given, Mapping):  # a word's label, or a label's words
        given = [pair for key, value in given.items() for pair in _pairs(key, value)]
    pairs = [("", item) if isinstance(item, str) else tuple(item) for item in given]
    wrong = [pair for pair in pairs if len(pair) != 2 or not isinstance(pair[0], str) or not str(pair[1]).strip()]
    if wrong:
        raise InputError(f"an example must be a word and its label, not {wrong[0]!r}")
    return [Statement(word.strip(), str(name).strip(), True, {}) for word, name in pairs]


def _are_names_with_commas(rows: Sequence[Row]) -> bool:
    """Such as "Food, Beverages & Tobacco": some lines have no comma, each comma has a space, and no label recurs."""
    if rows[0].separator != "," or is_spreadsheet(rows[0].path):
        return False
    widths = [len(row.cells) for row in rows]
    seconds = [row.cells[1] for row in rows if len(row.cells) > 1]
    is_prose = not any(re.search(r",(?! )", line) for _, line in read_lines(rows[0].path))
    return (
        is_prose
        and 1 in widths
        and len(set(seconds)) == len(seconds)
        and not find_columns(rows, CLASS_HEADER, quiet=True)
    )


def _pairs(key: str, value: Any) -> list[tuple[str, str]]:
    return [(key, str(value))] if np.isscalar(value) else [(word, key) for word in list(value) or [""]]
