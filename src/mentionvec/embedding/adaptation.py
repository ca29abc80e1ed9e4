"""Narrowing a recipe to the views that the model and the inputs allow."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.embedding.means import Means
from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.sources import Sources
from mentionvec.embedding.views import CorpusView, PromptView, View
from mentionvec.pipeline.encoding.encoders import Encoders
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL, OF_ONE_LAYER, POOLED, Readout
from mentionvec.pipeline.selection.templates import ends_at_gap
from mentionvec.pipeline.selection.windows import WORD_FIELD, frame_in

log = logging.getLogger(__name__)
_INPUTS = {"DEF": "definitions", "GENERIC": "generics"}  # by source; any other is read from the corpus


def suited_to_model(recipe: Recipe, encoders: Encoders) -> Recipe:
    """A sentence encoder as the main model serves the views of that kind. Views that it can't read go."""
    model = encoders.main["model"]
    if model == DEFAULT_MODEL:  # known without a download, which a recipe may not need
        return recipe
    if not encoders[None].pooling:
        if all(view.model for view in recipe.views):
            log.warning("%s is not used: it is no sentence encoder, and each view names a model of its own", model)
        return _for_decoder(recipe, model) if encoders[None].is_decoder else recipe
    masked = [view for view in recipe.views if view.encoding == "MASK" and not view.model]
    if len(masked) == len(recipe.views):
        raise InputError(f"{model} is a sentence encoder, whose masks mean nothing; use the default recipe, or POOLED")
    for view in masked:
        log.info("%s is a sentence encoder, so the view %s, which needs a masked model, is left out", model, view.title)
    kept = (view for view in recipe.views if view not in masked)
    return recipe.with_views(
        [
            replace(view, model=None, prefix=None if view.model else view.prefix) if view.encoding == POOLED else view
            for view in kept
        ]
    )


def _for_decoder(recipe: Recipe, model: str) -> Recipe:
    views = []
    for view in recipe.views:
        if view.encoding == "MASK" and not view.model:
            log.info("%s is a decoder, so the view %s reads the state before each gap", model, view.title)
        if isinstance(view, CorpusView) and not view.model:
            view = replace(view, frame=WORD_FIELD)  # the sentence goes on after a frame's gap
        if isinstance(view, PromptView) and not view.model:
            usable = tuple(filter(ends_at_gap, view.prompts))
            if not usable:
                raise InputError(f"{model} is a decoder, which needs a prompt that ends at its gap: {view.prompts[0]}")
            for prompt in (prompt for prompt in view.prompts if prompt not in usable):
                log.warning("a decoder reads nothing after the gap, so this prompt is left out: %s", prompt)
            view = replace(view, prompts=usable)
        views.append(view)
    return replace(recipe, views=tuple(views))


def in_language(recipe: Recipe, language: str) -> Recipe:
    if language != ENGLISH and (recipe.senses or any(isinstance(view, PromptView) for view in recipe.views)):
        log.warning(
            "the language is %s, but prompts and the default dictionaries are English; --recipe multilingual has none",
            language,
        )
    views = (
        replace(view, frame=frame_in(language, view.frame)) if isinstance(view, CorpusView) else view
        for view in recipe.views
    )
    return replace(recipe, views=tuple(views))


def with_coverage(recipe: Recipe, means: Sequence[Means], listed: int) -> Recipe:
    """A corpus that mentions few of the listed words is not their field's, and would set those few apart.

    Words with and without a sense count separately, since a corpus may be there just for those that no dictionary has.
    """
    views = []
    for view, of_view in zip(recipe.views, means, strict=True):
        if view.by_coverage and of_view.has_sense is not None:
            is_mentioned = of_view.counts[:listed] > 0
            has_sense = of_view.has_sense[:listed]
            # One more word that is mentioned keeps a weight above 0, and whole for an empty group.
            known, unknown = (float(np.mean([*is_mentioned[group], True])) for group in (has_sense, ~has_sense))
            without_sense = (view.weight_without_sense or view.weight) * unknown
            view = replace(view, weight=view.weight * known, weight_without_sense=without_sense, by_coverage=False)  # type: ignore[call-arg]
        views.append(view)
    return replace(recipe, views=tuple(views))


def warn_of_unused_prefix(recipe: Recipe, encoders: Encoders) -> None:
    if encoders.main.get("prefix") and not any(view.encoding == POOLED and not view.model for view in recipe.views):
        log.warning("the prefix has no effect, since no view reads %s with POOLED", encoders.main["model"])


def at_layer(recipe: Recipe, layer: int | None) -> Recipe:
    """With this layer in the views of the main model, or if there are none, in all."""
    if layer is None:
        return recipe
    concerned = [view for view in recipe.views if not view.model] or recipe.views
    layered = [view for view in concerned if view.encoding in OF_ONE_LAYER]
    Readout((layered or concerned)[0].encoding, layer).check()
    views = (replace(view, layer=int(layer)) if view in layered else view for view in recipe.views)
    return replace(recipe, views=tuple(views))


def views_without_input(recipe: Recipe, sources: Sources, *, has_definitions: bool) -> dict[View, str]:
    """Each view that has nothing to read, with what it needs. `has_definitions` speaks of the word list."""
    lacking: dict[View, str] = {}
    for view in recipe.views:
        if isinstance(view, CorpusView):
            source = view.sources[0]
            if not (sources.supplies(source) or (source == "DEF" and has_definitions)):
                lacking[view] = _INPUTS.get(source, "a corpus")
    if len(lacking) == len(recipe.views):
        raise InputError(f"{recipe.views[0].strategy} needs {lacking[recipe.views[0]]}")
    return lacking


def warn_of_unused_inputs(recipe: Recipe, sources: Sources) -> None:
    used = {_INPUTS.get(source, "corpus") for source in recipe.sources}
    if recipe.senses:
        used.add(_INPUTS["DEF"])
    for source, name in {"RAND": "corpus", **_INPUTS}.items():
        if sources.files_of(source) and name not in used:
            log.warning("no view uses the given %s", name)
    if sources.mentions and "RAND" not in recipe.selections:
        raise InputError("your own mentions take the place of RAND's, which no view of this recipe reads")
