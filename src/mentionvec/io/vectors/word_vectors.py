"""Word vectors, in all the variants among which evaluation chooses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.vectors.listing import Listing
from mentionvec.io.vectors.origin import Origin


@dataclass(frozen=True)
class Variant:
    method: str  # all, outlier or filter
    setting: str  # such as k=5; a method's settings compete on validation data
    vectors: NDArray[np.float32]
    dropped: float = 0.0  # the share of mentions left out
    emptied: int = 0  # words that lost all their mentions, and so have the fall-back
    sentences: int | None = None  # the most that a word had before filtering
    filled: float = 0.0  # the share of those that RAND filled in
    tokens: float = 0.0  # that the model read for the average word, if a recipe counted them
    kept: NDArray[np.bool_] | None = None  # which mentions its filter kept, unless their ranks say so

    def metadata(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("vectors", "kept")}


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    variants: list[Variant]
    origin: Origin | None = None
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the user's own, with a cell for each word
    listing: Listing | None = None  # the user's rows, if some share a vector

    @classmethod
    def plain(cls, words: list[str], vectors: NDArray[np.float32]) -> Self:
        return cls(words, [Variant("all", "", vectors)])

    def methods(self) -> list[list[Variant]]:
        """The variants, in groups that compete with each other on validation data."""
        return [list(same) for _, same in groupby(self.variants, lambda variant: (variant.sentences, variant.method))]

    def save(
        self,
        path: Path,
        inputs: Sequence[Path],
        settings: Mapping[str, Any],
        encoders: Sequence[Mapping[str, str]] = (),
    ) -> None:
        self._check(path)
        with store.write(path, "word-vectors", inputs=inputs, settings=settings) as writer:
            writer.add_encoders(encoders)
            writer.append_texts("words", self.words)
            writer.set_metadata(variants=[variant.metadata() for variant in self.variants])
            for index, variant in enumerate(self.variants):
                writer.put(f"vectors/{index}", variant.vectors)
                if variant.kept is not None:
                    writer.put(f"kept/{index}", variant.kept)
            if self.origin:
                writer.set_metadata(recipe=self.origin.stored_in(path.parent).metadata)
                for name, values in self.origin.arrays.items():
                    writer.put(f"recipe/{name}", values)
            if self.columns:
                writer.set_metadata(columns=list(self.columns))
                for index, cells in enumerate(self.columns.values()):
                    writer.append_texts(f"columns/{index}", cells)
            if self.listing:
                writer.set_metadata(listed_columns=list(self.listing.columns))
                writer.put("listing/rows", np.array(self.listing.rows, np.int64))
                for index, cells in enumerate((self.listing.words, *self.listing.columns.values())):
                    writer.append_texts(f"listing/{index}", cells)

    @classmethod
    def load(cls, path: Path) -> Self:
        with store.read(path, "word-vectors") as reader:
            metadata = enumerate(reader.metadata["variants"])
            variants = [Variant(vectors=reader.array(f"vectors/{i}"), **f) for i, f in metadata]
            origin = None
            if "recipe" in reader.metadata:
                origin = Origin(reader.metadata["recipe"], reader.arrays("recipe")).found_in(path.resolve().parent)
            columns = {name: reader.texts(f"columns/{i}") for i, name in enumerate(reader.metadata.get("columns", ()))}
            listing = None
            if "listed_columns" in reader.metadata:
                listed = {
                    name: reader.texts(f"listing/{i}") for i, name in enumerate(reader.metadata["listed_columns"], 1)
                }
                listing = Listing(reader.array("listing/rows").tolist(), reader.texts("listing/0"), listed)
            loaded = cls(reader.texts("words"), variants, origin, columns, listing)
        loaded._check(path)
        return loaded

    def _check(self, path: Path) -> None:
        for variant in self.variants:
            require_finite(path, self.words, variant.vectors)


def read_variant(path: Path, wanted: Mapping[str, Any]) -> tuple[list[str], NDArray[np.float32]]:
    """The words, and the vectors of the one variant that has the `wanted` method, setting and sentences."""
    with store.read(path, "word-vectors") as reader:
        return reader.texts("words"), reader.array(f"vectors/{_place_of(wanted, reader)}")


def read_kept(path: Path, wanted: Mapping[str, Any]) -> NDArray[np.bool_]:
    with store.read(path, "word-vectors") as reader:
        name = f"kept/{_place_of(wanted, reader)}"
        if name not in reader:
            raise InputError(f"{path}: its release didn't store which mentions this filter kept; run the table again")
        return reader.array(name)


def _place_of(wanted: Mapping[str, Any], reader: store.Reader) -> int:
    for place, variant in enumerate(reader.metadata["variants"]):
        if all(variant.get(key) == wanted.get(key) for key in ("method", "setting", "sentences")):
            return place
    raise InputError(f"{reader.path}: has changed since it was scored; run the table again")


def require_finite(path: Path | str, words: Sequence[str], vectors: NDArray[Any]) -> None:
    with np.errstate(all="ignore"):
        is_doubtful = not np.isfinite(vectors.sum())  # far quicker than a look at each value
    if not is_doubtful:
        return
    finite = np.isfinite(vectors).all(1)
    if not finite.all():
        raise InputError(f"{path}: the vector of {words[finite.argmin()]!r} holds a value that is not a finite number")


def unit_length(vectors: NDArray[Any]) -> NDArray[Any]:
    """The rows, scaled to length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def principal_axes(vectors: NDArray[Any], count: int) -> NDArray[np.float32]:
    """The first right singular vectors, as columns. Their signs are fixed, since LAPACK's differ between machines."""
    tall = len(vectors) > 4 * vectors.shape[1] > 2000  # R has the same right singular vectors, and is far smaller
    axes = np.linalg.svd(np.linalg.qr(vectors, mode="r") if tall else vectors, full_matrices=False).Vh[:count].T
    largest = np.take_along_axis(axes, np.abs(axes).argmax(0)[None], axis=0)
    return np.asarray(axes * np.sign(largest), np.float32)
