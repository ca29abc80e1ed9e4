"""A recipe that is fitted to some words, and so puts any others in the same space."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.recipes.recipe import Recipe
from mentionvec.recipes.views import Means
from mentionvec.vectors.variants import principal_axes, unit_length


@dataclass(frozen=True)
class Space:
    recipe: Recipe
    centres: list[NDArray[np.float32]]  # of each view
    axes: NDArray[np.float32] | None = None  # of the reduction
    encoder: Mapping[str, Any] | None = None  # the arguments of the `Encoder` that made the views

    @classmethod
    def fit(cls, recipe: Recipe, views: Sequence[Means], encoder: Mapping[str, Any] | None = None) -> Self:
        """No label is involved."""
        centres = [view.vectors.sum(0, np.float64) * recipe.centre / max((view.counts > 0).sum(), 1) for view in views]
        space = cls(recipe, [centre.astype(np.float32) for centre in centres], None, encoder)
        if not recipe.dimension:
            return space
        joined = space.combine(views)[has_vector(views)]
        if recipe.dimension > min(joined.shape):
            raise InputError(
                f"{len(joined)} words with {joined.shape[1]} dimensions can't be reduced to {recipe.dimension}: "
                "give more words, or a smaller dimension"
            )
        return replace(space, axes=principal_axes(joined, recipe.dimension))

    def combine(self, views: Sequence[Means]) -> NDArray[np.float32]:
        """A word that lacks a view has zeros there, which after centring stand for the average word."""
        scale = unit_length if self.recipe.normalise else np.asarray
        joined = np.hstack(
            [
                scale((means.vectors - centre) * (means.counts > 0)[:, None]) * view.weight
                for view, means, centre in zip(self.recipe.views, views, self.centres, strict=True)
            ]
        )
        return np.asarray(scale(joined) if self.axes is None else scale(scale(joined) @ self.axes), np.float32)

    def require(self, encoder: Mapping[str, Any]) -> None:
        """Precision hardly moves a vector, and a model's name or folder may change."""
        for key in ("revision", "max_length", "mask_repeats"):
            if self.encoder and self.encoder[key] != encoder[key]:
                raise InputError(
                    f"the recipe was saved with {self.encoder['model']} and {key} {self.encoder[key]}, but this is "
                    f"{encoder['model']} with {encoder[key]}; their vectors are not in one space"
                )

    def save(self, path: str | Path) -> None:
        with store.write(Path(path), "space") as writer:
            writer.set_facts(recipe=self.recipe.facts(), encoder=self.encoder)
            for index, centre in enumerate(self.centres):
                writer.put(f"centres/{index}", centre)
            if self.axes is not None:
                writer.put("axes", self.axes)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with store.read(Path(path), "space") as reader:
            recipe = Recipe.of_facts(reader.facts["recipe"])
            centres = [reader.array(f"centres/{index}") for index in range(len(recipe.views))]
            return cls(recipe, centres, reader.array("axes") if recipe.dimension else None, reader.facts["encoder"])


def has_vector(views: Sequence[Means]) -> NDArray[np.bool_]:
    return np.asarray(np.any([view.counts for view in views], axis=0))
