"""Classification datasets: for each class, positive and negative words in three parts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.io import store

PARTS = ("train", "valid", "test")
Listed = tuple[Sequence[str], Sequence[str]]  # positives and negatives


def draw(names: Sequence[str], size: int, seed: int, keep: Collection[str] = ()) -> NDArray[np.bool_]:
    """A subsample, drawn without a look at any label, and all of `keep` besides. A larger draw includes it."""
    order = np.random.default_rng(seed).permutation(len(names))
    return np.asarray(np.isin(np.arange(len(names)), order[:size]) | [name in keep for name in names])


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

    @classmethod
    def of(cls, classes: Mapping[str, Sequence[Listed]]) -> Self:
        """A dataset from each class's positive and negative words, in the order of `PARTS`."""
        words = sorted({word for parts in classes.values() for part in parts for side in part for word in side})
        index = {word: position for position, word in enumerate(words)}

        def examples(listed: Listed) -> Examples:
            rows = np.array([index[word] for side in listed for word in side], np.int32)
            return Examples(rows, np.arange(len(rows)) < len(listed[0]))

        by_class = {name: dict(zip(PARTS, map(examples, parts), strict=True)) for name, parts in classes.items()}
        return cls(words, by_class)

    def members(self) -> dict[str, set[str]]:
        return {
            name: {self.words[word] for examples in parts.values() for word in examples.words[examples.labels]}
            for name, parts in self.classes.items()
        }

    def own_nouns(self) -> list[str]:
        """All words but those that are only training negatives, which are drawn from outside a dataset."""
        tested = {self.words[w] for parts in self.classes.values() for part in PARTS[1:] for w in parts[part].words}
        return sorted(tested.union(*self.members().values()))

    def has_splits_of(self, other: Any) -> bool:
        def listed(data: Dataset) -> list[list[int]]:
            return [examples.words.tolist() for parts in data.classes.values() for examples in parts.values()]

        return bool(self.words == other.words and listed(self) == listed(other))

    def subsample(self, size: int, seed: int, keep: Collection[str] = ()) -> Self:
        """The same splits among some of the words."""
        return self._among(draw(self.words, size, seed, keep))

    def some_classes(self, size: int, seed: int, keep: Collection[str] = ()) -> Self:
        """A seeded draw of the classes, each with all its words."""
        classes = dict(compress(self.classes.items(), draw(list(self.classes), size, seed, keep)))
        used = np.concatenate([examples.words for parts in classes.values() for examples in parts.values()])
        kept = np.array([word in keep for word in self.words])
        return type(self)(self.words, classes)._among(np.isin(np.arange(len(self.words)), used) | kept)

    def _among(self, included: NDArray[np.bool_]) -> Self:
        renumbered = np.cumsum(included, dtype=np.int32) - 1

        def narrow(examples: Examples) -> Examples:
            kept = examples.among(included)
            return Examples(renumbered[kept.words], kept.labels)

        classes = {name: {part: narrow(e) for part, e in parts.items()} for name, parts in self.classes.items()}
        return type(self)(list(compress(self.words, included)), classes)

    def deduplicated(self) -> Self:
        """The dataset with each word only in the first of a class's parts that has it, so no tested word was seen."""
        classes: dict[str, dict[str, Examples]] = {}
        for name, parts in self.classes.items():
            unseen = np.ones(len(self.words), np.bool_)
            classes[name] = {}
            for part in PARTS:
                classes[name][part] = parts[part].among(unseen)
                unseen[parts[part].words] = False
        return type(self)(self.words, classes)

    def save(self, path: Path, inputs: Sequence[Path], settings: Mapping[str, Any] = {}) -> None:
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
