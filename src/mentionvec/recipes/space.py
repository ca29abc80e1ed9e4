"""A recipe that is fitted to some words, and so puts any others in the same space."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.recipes.glosses import Context
from mentionvec.recipes.recipe import Recipe
from mentionvec.recipes.views import Means
from mentionvec.vectors.reading import read_vectors
from mentionvec.vectors.variants import Origin, principal_axes, unit_length

Matrix = NDArray[np.float32]
_RIDGE = 200  # in words; a short list, whose rare words may be one class, then loses little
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

    Example:
        >>> embed(["owl", "hawk"]).space.save("birds.h5")  # doctest: +SKIP
        >>> embed(["crane"], recipe="birds.h5")  # doctest: +SKIP
    """

    recipe: Recipe
    centres: list[Matrix]
    axes: Matrix | None = None
    encoder: Mapping[str, Any] | None = None
    slopes: list[Matrix] = field(default_factory=list)
    context: Context | None = None
    revisions: Mapping[str, str] = field(default_factory=dict)
    dictionaries: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def fit(cls, recipe: Recipe, views: Sequence[Means], encoder: Mapping[str, Any] | None = None) -> Self:
        """Fit the centres, the slopes and any reduction. No label is involved.

        Args:
            recipe: the recipe.
            views: the words' means in each of its views.
            encoder: the arguments of the main `Encoder`.

        Returns:
            The space.

        Raises:
            InputError: if there are fewer words than the recipe's `dimension`.
        """
        centres = [view.vectors.sum(0, np.float64) * recipe.centre / max((view.counts > 0).sum(), 1) for view in views]
        slopes = []
        for centre, view in zip(centres, views, strict=True) if recipe.remove_rarity else ():
            assert view.rarity is not None
            present = (view.counts > 0)[:, None]
            mean = (view.rarity * present).sum(0) / max(present.sum(), 1)
            features = ((view.rarity - mean) * present).astype(np.float32)
            gram = features.T @ features + _RIDGE * np.eye(len(mean))
            slopes.append(np.linalg.solve(gram, features.T @ view.vectors).astype(np.float32))
            centre -= mean @ slopes[-1]
        space = cls(recipe, [centre.astype(np.float32) for centre in centres], None, encoder, slopes)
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
        """Join the views into word vectors.

        Args:
            views: the words' means in each view of the recipe.

        Returns:
            A row a word. One that lacks a view has zeros there, which after centring stand for the average word.
        """
        scale, count = unit_length if self.recipe.normalise else np.asarray, len(views[0].counts)
        width = sum(map(len, self.centres)) if self.axes is None else self.axes.shape[1]
        vectors = np.empty((count, width), np.float32)
        for rows in (slice(start, start + _WORDS_PER_BLOCK) for start in range(0, count, _WORDS_PER_BLOCK)):
            parts = []
            for index, (view, means) in enumerate(zip(self.recipe.views, views, strict=True)):
                part = means.vectors[rows] - self.centres[index]
                if self.slopes and means.rarity is not None:
                    part -= means.rarity[rows] @ self.slopes[index]
                parts.append(scale(part * (means.counts[rows] > 0)[:, None]) * view.weight)
            joined = scale(np.hstack(parts))
            vectors[rows] = joined if self.axes is None else scale(joined @ self.axes)
        return vectors

    def require(self, encoder: Mapping[str, Any]) -> None:
        """Check that an encoder gives vectors in this space. Its precision and the model's name don't matter.

        Args:
            encoder: the `arguments` of an `Encoder`.

        Raises:
            InputError: if its revision, length limit or masking differs.
        """
        for key in ("revision", "max_length", "mask_repeats"):
            if self.encoder and self.encoder[key] != encoder[key]:
                raise InputError(
                    f"the recipe was saved with {self.encoder['model']} and {key} {self.encoder[key]}, but this is "
                    f"{encoder['model']} with {encoder[key]}; their vectors are not in one space"
                )

    @property
    def origin(self) -> Origin:
        """The space as a file of vectors carries it."""
        facts: dict[str, Any] = {"recipe": self.recipe.facts(), "encoder": self.encoder, "revisions": self.revisions}
        facts |= {"dictionaries": self.dictionaries, "format_version": store.FORMAT_VERSIONS["space"]}
        arrays = {
            f"{name}/{n}": values for name in ("centres", "slopes") for n, values in enumerate(getattr(self, name))
        }
        arrays |= {} if self.axes is None else {"axes": self.axes}
        if self.context:
            facts["context"], arrays["context"] = self.context.keys, self.context.vectors
        return Origin(facts, arrays)

    def save(self, path: str | Path) -> None:
        """Write the space as HDF5.

        Args:
            path: the file.
        """
        facts, arrays = self.origin
        with store.write(Path(path).expanduser(), "space") as writer:
            writer.set_facts(**facts)
            for name, values in arrays.items():
                writer.put(name, values)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a space.

        Args:
            path: a file that `save` wrote, or an `.h5` or `.npz` file of vectors that `embed` wrote.

        Returns:
            The space.

        Raises:
            InputError: if the file is neither, or is damaged.
        """
        path = Path(path).expanduser()
        if not (store.is_hdf5(path) and store.kind_of(path) == "space"):
            if not (origin := read_vectors(path).origin):
                raise InputError(f"{path}: these vectors carry no recipe; only `embed`'s .h5 and .npz files do")
            return cls.of_origin(origin)
        with store.read(path, "space") as reader:
            return cls.of_origin(Origin(reader.facts, reader.arrays()))

    @classmethod
    def of_origin(cls, origin: Origin) -> Self:
        """Restore a space.

        Args:
            origin: what `origin` gave.

        Returns:
            The space.

        Raises:
            InputError: if a newer release stored it.
        """
        facts, arrays = origin
        if facts.get("format_version", 1) > store.FORMAT_VERSIONS["space"]:
            raise InputError("the recipe in these vectors was stored by a newer release; upgrade mentionvec")
        recipe = Recipe.of_facts(facts["recipe"])
        centres, slopes = (
            [arrays[name] for n in range(len(recipe.views)) if (name := f"{group}/{n}") in arrays]
            for group in ("centres", "slopes")
        )
        context = Context(facts["context"], arrays["context"]) if "context" in facts else None
        versions = facts.get("revisions", {}), facts.get("dictionaries", {})
        return cls(recipe, centres, arrays.get("axes"), facts["encoder"], slopes, context, *versions)


def has_vector(views: Sequence[Means]) -> NDArray[np.bool_]:
    return np.asarray(np.any([view.counts for view in views], axis=0))
