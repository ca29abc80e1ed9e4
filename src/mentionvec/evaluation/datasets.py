"""Classification datasets: for each class, positive and negative words in three parts."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec import store
from mentionvec.errors import InputError
from mentionvec.files import find_variant, read_lines
from mentionvec.sources import SPLIT_FILES

PARTS = ("train", "valid", "test")


@dataclass(frozen=True)
class Examples:
    words: NDArray[np.int32]  # indices into the dataset's words
    labels: NDArray[np.bool_]

    def among(self, included: NDArray[np.bool_]) -> "Examples":
        mask = included[self.words]
        return Examples(self.words[mask], self.labels[mask])


@dataclass(frozen=True)
class Dataset:
    words: list[str]
    classes: dict[str, dict[str, Examples]]  # by class, then by part

    def save(self, path: Path, inputs: list[Path]) -> None:
        with store.write(path, "dataset", inputs=inputs) as writer:
            writer.append_texts("words", self.words)
            writer.append_texts("classes", list(self.classes))
            for part in PARTS:
                examples = [parts[part] for parts in self.classes.values()]
                writer.put(f"{part}/ends", np.cumsum([len(e.words) for e in examples]))
                writer.put(f"{part}/words", np.concatenate([e.words for e in examples]))
                writer.put(f"{part}/labels", np.concatenate([e.labels for e in examples]))

    @classmethod
    def load(cls, path: Path) -> Self:
        with store.read(path, "dataset") as reader:
            classes: dict[str, dict[str, Examples]] = {name: {} for name in reader.texts("classes")}
            for part in PARTS:
                cuts = reader.array(f"{part}/ends")[:-1]
                words, labels = (np.split(reader.array(f"{part}/{name}"), cuts) for name in ("words", "labels"))
                for parts, examples in zip(classes.values(), map(Examples, words, labels), strict=True):
                    parts[part] = examples
            return cls(reader.texts("words"), classes)


def read_dataset(folder: Path) -> Dataset:
    """A folder of six split files, each of which may be compressed."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; a dataset is a folder with the files {', '.join(SPLIT_FILES)}")
    return read_split_files([find_variant(folder / name) or folder / name for name in SPLIT_FILES])


def read_split_files(paths: list[Path]) -> Dataset:
    """The files in the order of `SPLIT_FILES`."""
    tables = [_read_split(path) for path in paths]
    for (path, table), (other_path, other) in product(zip(paths, tables, strict=True), repeat=2):
        if absent := next((name for name in other if name not in table), None):
            raise InputError(f"{path}: no line for the class {absent!r}, which {other_path} has")
    words = sorted({word for table in tables for listed in table.values() for word in listed})
    index = {word: position for position, word in enumerate(words)}

    def examples(positives: list[str], negatives: list[str]) -> Examples:
        listed = positives + negatives
        return Examples(np.array([index[word] for word in listed], np.int32), np.arange(len(listed)) < len(positives))

    pairs = list(zip(PARTS, tables[::2], tables[1::2], strict=True))
    return Dataset(words, {name: {part: examples(p[name], n[name]) for part, p, n in pairs} for name in tables[0]})


def _read_split(path: Path) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for number, line in read_lines(path):
        if not line.strip():
            continue
        name, *cells = map(_unquote, unicodedata.normalize("NFC", line).split("\t"))
        if not cells or not name or any(cells[1:]):
            raise InputError(
                f"{path}, line {number}: expected a class, a tab and words with commas between them, "
                f"but found {line[:60]!r}"
            )
        if name in table:
            raise InputError(f"{path}, line {number}: the class {name!r} has a line already")
        # A comma between digits, as in 1,000, is part of the word.
        words = (word.strip() for word in re.split(r"(?<!\d),|,(?!\d)", cells[0]))
        table[name] = [word for word in words if word]
    if not table:
        raise InputError(f"{path}: the file is empty")
    return table


def _unquote(cell: str) -> str:
    """Spreadsheets put quotes around a cell that holds commas."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
