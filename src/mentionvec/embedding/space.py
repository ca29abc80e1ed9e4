"""A recipe that is fitted to some words, and so puts any others in the same space."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.embedding.means import Means, has_vector
from mentionvec.embedding.options import GivenRecipe
from mentionvec.embedding.recipe import MULTILINGUAL, NAMED, Recipe
from mentionvec.embedding.senses import Context
from mentionvec.embedding.views import View
from mentionvec.io import store
from mentionvec.io.stored_formats import FORMAT_VERSIONS
from mentionvec.io.vectors.origin import Origin
from mentionvec.io.vectors.reading import read_vectors
from mentionvec.io.vectors.word_vectors import principal_axes, unit_length

Matrix = NDArray[np.float32]
_RIDGE = 200  # in words; a short list, whose rare words may be one class, then loses little
_USUAL_WORDS = 10  # for how many words mentions in general count in a centre
_WORDS_PER_BLOCK = 4096


@dataclass(frozen=True)
class Space:
    """A fitted recipe. Give it to `embed` as the recipe, to get more words in the same space.

    Args:
        recipe: the recipe.
        centres: what is subtracted from each view.
        axes: the reduction to the recipe's `dimension`, if it has one.
        encoder: the arguments of the main `Encoder`, if a view used it.
        slopes: for each view, how it moves with each feature of a word's rarity.
        context: the words that senses are chosen to fit.
        revisions: those of the models that the views name.
        dictionaries: the SHA-256 of each dictionary of senses that was used, by its file's name.
        precisions: those of the models that the views name. Without them, the main one's holds, or else fp32.
        prefixes: what those models put before each text. Without them, nothing.
        inputs: the paths of the corpus and glossaries, their settings, and the hashes of the corpus and any plug-ins.

    Example:
        >>> embed(["owl", "hawk"]).space.save("birds.h5")
        >>> embed(["crane"], recipe="birds.h5").words
        ['crane']
    """

    recipe: Recipe
    centres: list[Matrix]
    axes: Matrix | None = None
    encoder: Mapping[str, Any] | None = None
    slopes: list[Matrix] = field(default_factory=list)
    context: Context | None = None
    revisions: Mapping[str, str] = field(default_factory=dict)
    dictionaries: Mapping[str, str] = field(default_factory=dict)
    precisions: Mapping[str, str] | None = None
    prefixes: Mapping[str, str] | None = None
    inputs: Mapping[str, Any] | None = None

    @classmethod
    def fit(cls, recipe: Recipe, views: Sequence[Means], encoder: Mapping[str, Any] | None = None) -> Self:
        """Fit the centres, the slopes and any reduction to some words' means in each view of the recipe."""
        centres = []
        slopes = []
        for view in views:
            centre = np.zeros(view.vectors.shape[1])
            if recipe.centre:
                centre = _centre_of(view)
            if recipe.remove_rarity:
                mean_rarity, slope = _regress_on_rarity(view)
                centre -= mean_rarity @ slope
                slopes.append(slope)
            centres.append(centre.astype(np.float32))
        space = cls(recipe, centres, encoder=encoder, slopes=slopes)
        if not recipe.dimension:
            return space
        joined = space.combine(views)[has_vector(views)]
        if recipe.dimension > min(joined.shape):
            raise InputError(
                f"{len(joined)} words with {joined.shape[1]} dimensions can't be reduced to {recipe.dimension}: "
                "give more words, or a smaller dimension"
            )
        return replace(space, axes=principal_axes(joined, recipe.dimension))

    def combine(self, views: Sequence[Means]) -> Matrix:
        """Join the views into a row a word. A view that a word lacks has zeros, which stand for the average word."""
        scale = unit_length if self.recipe.normalise else np.asarray
        count = len(views[0].counts)
        blocks = [view.joins or view.title for view in self.recipe.views]
        widths = dict(zip(blocks, map(len, self.centres), strict=True))
        width = sum(widths.values()) if self.axes is None else self.axes.shape[1]
        vectors = np.empty((count, width), np.float32)
        for rows in blocks_of(count, _WORDS_PER_BLOCK):
            parts: dict[str, Any] = dict.fromkeys(blocks, 0)
            for index, (view, means) in enumerate(zip(self.recipe.views, views, strict=True)):
                if not means.counts[rows].any():  # an aggregator's dimension is unknown where it saw no mention
                    parts[blocks[index]] += np.zeros((len(means.counts[rows]), len(self.centres[index])), np.float32)
                    continue
                part = means.vectors[rows] - self.centres[index]
                if self.slopes and means.rarity is not None:
                    part -= means.rarity[rows] @ self.slopes[index]
                part[means.counts[rows] == 0] = 0
                parts[blocks[index]] += scale(part) * _weights(view, means, rows)[:, None]
            joined = scale(np.hstack(list(parts.values())))
            vectors[rows] = joined if self.axes is None else scale(joined @ self.axes)
        return vectors

    def require(self, encoder: Mapping[str, Any]) -> None:
        """Refuse an `Encoder`'s arguments unless they give vectors in this space. Precision and name don't matter."""
        saved = {"prefix": "", **(self.encoder or encoder)}
        for key in ("revision", "max_length", "mask_repeats", "prefix"):
            if saved[key] != encoder[key]:
                raise InputError(
                    f"the recipe was saved with {saved['model']} and {key} {saved[key]!r}, but this is "
                    f"{encoder['model']} with {encoder[key]!r}; their vectors are not in one space"
                )

    @property
    def origin(self) -> Origin:
        """The space as a file of vectors carries it."""
        metadata: dict[str, Any] = {
            "format_version": FORMAT_VERSIONS["space"],
            "recipe": self.recipe.metadata(),
            "encoder": self.encoder,
            "revisions": self.revisions,
            "precisions": self.precisions,
            "prefixes": self.prefixes,
            "dictionaries": self.dictionaries,
            "inputs": self.inputs,
        }
        arrays = {f"centres/{index}": centre for index, centre in enumerate(self.centres)}
        arrays |= {f"slopes/{index}": slope for index, slope in enumerate(self.slopes)}
        if self.axes is not None:
            arrays["axes"] = self.axes
        if self.context:
            metadata["context"] = self.context.keys
            arrays["context"] = self.context.vectors
        return Origin(metadata, arrays)

    def save(self, path: str | Path) -> None:
        """Write the space as HDF5."""
        path = Path(path).expanduser()
        metadata, arrays = self.origin.stored_in(path.parent)
        with store.write(path, "space") as writer:
            writer.set_metadata(**metadata)
            for name, values in arrays.items():
                writer.put(name, values)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle doesn't know its folder, so its paths start from the working directory."""
        return _unpickled, tuple(self.origin.stored_in(Path.cwd()))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `save` wrote, or an `.h5` or `.npz` file of vectors that `embed` wrote."""
        path = Path(path).expanduser()
        if store.is_hdf5(path) and store.kind_of(path) == "space":
            with store.read(path, "space") as reader:
                return cls.of_origin(Origin(reader.metadata, reader.arrays()).found_in(path.resolve().parent))
        origin = read_vectors(path).origin
        if not origin:
            raise InputError(f"{path}: these vectors carry no recipe; only `embed`'s .h5 and .npz files do")
        return cls.of_origin(origin)

    @classmethod
    def of_origin(cls, origin: Origin) -> Self:
        """The space that a file of vectors carries, in any version of the format up to this release's."""
        metadata, arrays = origin
        if metadata.get("format_version", 1) > FORMAT_VERSIONS["space"]:
            raise InputError("the recipe in these vectors was stored by a newer release; upgrade mentionvec")
        recipe = Recipe.of_metadata(metadata["recipe"])
        indices = range(len(recipe.views))
        return cls(
            recipe,
            centres=[arrays[f"centres/{index}"] for index in indices],
            axes=arrays.get("axes"),
            encoder=metadata["encoder"],
            slopes=[arrays[f"slopes/{index}"] for index in indices] if recipe.remove_rarity else [],
            context=Context(metadata["context"], arrays["context"]) if "context" in metadata else None,
            revisions=metadata.get("revisions", {}),
            dictionaries=metadata.get("dictionaries", {}),
            precisions=metadata.get("precisions"),
            prefixes=metadata.get("prefixes"),
            inputs=metadata.get("inputs"),
        )


def read_recipe(given: GivenRecipe, language: str | None = None) -> Recipe | Space:
    """A recipe, fitted or not, from any of the forms in which users give one. The default suits the language."""
    if given is None:
        return Recipe.read() if language in (None, ENGLISH) else Recipe.read(NAMED[MULTILINGUAL])
    if isinstance(given, Recipe | Space):
        return given
    if isinstance(given, View):
        return Recipe.plain(given)
    path = Path(given).expanduser()
    is_fitted = path.is_file() and (store.is_hdf5(path) or path.suffix == ".npz")
    return Space.load(path) if is_fitted else Recipe.read(given)


def _unpickled(metadata: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Space:
    return Space.of_origin(Origin(metadata, arrays).found_in(Path.cwd()))


def _centre_of(view: Means) -> NDArray[np.float64]:
    """The few words that a corpus mentions may all be of one kind, which their own mean would take away."""
    total = view.vectors.sum(0, np.float64)
    words = int((view.counts > 0).sum())
    if view.usual is None:
        return np.asarray(total / max(words, 1))
    return np.asarray((total + _USUAL_WORDS * view.usual) / (words + _USUAL_WORDS))


def _weights(view: View, means: Means, rows: slice) -> NDArray[np.float32]:
    counts = means.counts[rows]
    weights = np.full(len(counts), view.weight, np.float32)
    if view.weight_without_sense and means.has_sense is not None:
        weights[~means.has_sense[rows]] = view.weight_without_sense
    if view.half_weight_at:
        weights *= counts / (counts + view.half_weight_at)
    return weights


def _regress_on_rarity(view: Means) -> tuple[NDArray[np.float64], Matrix]:
    """The mean features of the words that have the view, and the ridge regression's slopes on those features."""
    assert view.rarity is not None
    present = (view.counts > 0)[:, None]
    mean = (view.rarity * present).sum(0) / max(present.sum(), 1)
    features = ((view.rarity - mean) * present).astype(np.float32)
    gram = features.T @ features + _RIDGE * np.eye(len(mean))
    return mean, np.linalg.solve(gram, features.T @ view.vectors).astype(np.float32)
