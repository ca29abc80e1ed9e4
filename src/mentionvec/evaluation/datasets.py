"""Classification datasets: for each class, positive and negative words in three parts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress, product
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec import store
from mentionvec.errors import InputError
from mentionvec.files import find_variant, read_rows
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

    def subsample(self, size: int, seed: int) -> Self:
        """The same splits among some of the words, drawn without a look at any label. A larger draw includes them."""
        order = np.random.default_rng(seed).permutation(len(self.words))
        included = np.isin(np.arange(len(self.words)), order[:size])
        renumbered = np.cumsum(included, dtype=np.int32) - 1

        def narrow(examples: Examples) -> Examples:
            kept = examples.among(included)
            return Examples(renumbered[kept.words], kept.labels)

        classes = {name: {part: narrow(e) for part, e in parts.items()} for name, parts in self.classes.items()}
        return type(self)(list(compress(self.words, included)), classes)

    def deduplicated(self) -> Self:
        """Within a class, a word stays only in the first part that has it, so no tested word was seen before."""
        classes: dict[str, dict[str, Examples]] = {}
        for name, parts in self.classes.items():
            unseen, classes[name] = np.ones(len(self.words), np.bool_), {}
            for part in PARTS:
                classes[name][part] = parts[part].among(unseen)
                unseen[parts[part].words] = False
        return type(self)(self.words, classes)

    def save(self, path: Path, inputs: list[Path], settings: Mapping[str, int] = {}) -> None:
        with store.write(path, "dataset", inputs=inputs, settings=settings) as writer:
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
