"""The papers' format: six files with a class, a tab and its words on each line."""

import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.tables import read_rows
from mentionvec.pipeline.datasets.classes import Dataset


def read_split_files(paths: Sequence[Path]) -> Dataset:
    """A dataset from its six files, given in the order of `SPLIT_FILES`."""
    tables = [_read_split(path) for path in paths]
    for (path, table), (other_path, other) in product(zip(paths, tables, strict=True), repeat=2):
        absent = next((name for name in other if name not in table), None)
        if absent:
            raise InputError(f"{path}: no line for the class {absent!r}, which {other_path} has")
    parts = list(zip(tables[::2], tables[1::2], strict=True))
    return Dataset.of({name: [(positive[name], negative[name]) for positive, negative in parts] for name in tables[0]})


def _read_split(path: Path) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for number, (name, *cells) in read_rows(path):
        if not cells or not name or any(cells[1:]):
            raise InputError(
                f"{path}, line {number}: expected a class, a tab and words with commas between them, "
                f"but found {'<TAB>'.join([name, *cells])[:60]!r}"
            )
        if name in table:
            raise InputError(f"{path}, line {number}: the class {name!r} has a line already")
        # A comma between digits, as in 1,000, is part of the word.
        words = (word.strip() for word in re.split(r"(?<!\d),|,(?!\d)", cells[0]))
        table[name] = [word for word in words if word]
    return table
