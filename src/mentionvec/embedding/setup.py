"""From `embed`'s arguments to the recipe and the encoders that it will use."""

import logging
from dataclasses import replace
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.embedding.sources import Sources
from mentionvec.encoding.checkpoint import Checkpoint
from mentionvec.encoding.encoder import Encoder
from mentionvec.encoding.encoders import Encoders
from mentionvec.encoding.settings import DEFAULT_MODEL, POOLED
from mentionvec.io import store
from mentionvec.recipes.recipe import Recipe, View
from mentionvec.recipes.space import Space

log = logging.getLogger(__name__)
Method = Recipe | View | Space | str | Path
_INPUTS = {"DEF": "definitions", "GENERIC": "generics"}


def read_method(recipe: Method | None) -> Recipe | Space:
    if isinstance(recipe, Recipe | Space):
        return recipe
    if isinstance(recipe, View):
        return Recipe.plain(recipe)
    if recipe is None:
        return Recipe.read()
    path = Path(recipe).expanduser()
    return (
        Space.load(path) if path.is_file() and (store.is_hdf5(path) or path.suffix == ".npz") else Recipe.read(recipe)
    )


def encoders_for(given: Encoder | Encoders | str | Path | None, saved: Space | None, cache: Path) -> Encoders:
    """A saved space supplies the revisions, and the main model unless one is given."""
    revisions = saved.revisions if saved else {}
    if isinstance(given, Encoder):
        return Encoders.around(given, revisions)
    if isinstance(given, Encoders):
        given.revisions |= revisions
        return given
    main = saved.encoder if saved and saved.encoder and not given else {"model": str(given or DEFAULT_MODEL)}
    return Encoders(main, {"cache": cache}, revisions)


def suited_to(recipe: Recipe, encoders: Encoders) -> Recipe:
    """If the main model is a sentence encoder, it serves the views of that kind, and the views of masks go."""
    model = encoders.main["model"]
    if model == DEFAULT_MODEL and not encoders.loaded:
        return recipe
    if not Checkpoint.resolve(model, encoders.main.get("revision")).pooling:
        if all(view.model for view in recipe.views) and model != DEFAULT_MODEL:
            log.warning("%s is not used: it is no sentence encoder, and each view names a model of its own", model)
        return recipe
    masks = [view for view in recipe.views if view.encoding == "MASK" and not view.model]
    if len(masks) == len(recipe.views):
        raise InputError(f"{model} is a sentence encoder, whose masks mean nothing; use the default recipe, or POOLED")
    for view in masks:
        log.info("%s is a sentence encoder, so the view %s, which needs a masked model, is left out", model, view.title)
    kept = (
        replace(view, model=None) if view.encoding == POOLED else view for view in recipe.views if view not in masks
    )
    return replace(recipe, views=tuple(kept))


def usable_views(recipe: Recipe, sources: Sources, *, saved: bool, has_definitions: bool) -> Recipe:
    """The views that the inputs allow. A saved space keeps them all, since its vectors have a place for each."""
    first_sources = {view: view.sources[0] for view in recipe.views if view.sources and not view.prompts}
    given = {source for source in first_sources.values() if sources.files_of(source)} | (
        {"DEF"} if has_definitions else set()
    )
    lacks = {view: _INPUTS.get(source, "a corpus") for view, source in first_sources.items() if source not in given}
    if not (fed := [view for view in recipe.views if view not in lacks]):
        raise InputError(f"{recipe.views[0].strategy} needs {lacks[recipe.views[0]]}")
    for view, needed in lacks.items():
        log.info("without %s, the view %s %s", needed, view.title, "will differ" if saved else "is left out")
    if "DEF" in recipe.sources and not (sources.definitions or has_definitions or saved):
        log.info("this recipe does better with a dictionary: give --definitions or --data-dir")
    used = {_INPUTS.get(source, "corpus") for source in (*recipe.sources, *(["DEF"] if recipe.senses else []))}
    for source, name in (("RAND", "corpus"), *_INPUTS.items()):
        if sources.files_of(source) and name not in used:
            log.warning("no view uses the given %s", name)
    return recipe if saved else recipe.only(fed)
