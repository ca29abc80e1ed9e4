"""The rows of an ablation: a recipe's parts, and plain means beside them."""

from collections.abc import Sequence
from dataclasses import replace

from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.views import View


def ablations(recipe: Recipe, baselines: Sequence[View]) -> dict[str, Recipe]:
    """By the rows' names. None of them is reduced, since a part may have fewer dimensions than that."""
    whole = replace(recipe, dimension=None)
    rows = {}
    if recipe.remove_rarity:
        rows["with rarity left in"] = replace(whole, remove_rarity=False)
    if recipe.centre:
        rows["uncentred"] = replace(whole, centre=False, remove_rarity=False)
    if len(recipe.views) > 1:
        rows |= {f"only {view.title}": whole.only([view]) for view in recipe.views}
    if len(recipe.views) > 2:
        rows |= {f"without {view.title}": whole.only(set(recipe.views) - {view}) for view in recipe.views}
    return rows | {view.title: Recipe.plain(view) for view in baselines}
