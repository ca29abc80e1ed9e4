"""A recipe's rows in a table: itself, and in an ablation its parts and the papers' masked RAND."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress

from mentionvec.recipes.recipe import BEST, Recipe, View
from mentionvec.recipes.space import Space, has_vector
from mentionvec.recipes.views import Means
from mentionvec.vectors.variants import Variant, WordVectors


def rows_of(recipe: Recipe, baselines: Sequence[View]) -> Iterator[tuple[str, Recipe]]:
    """Each row's name and recipe: the recipe itself, and if there are baselines, its parts and those too."""
    yield BEST, recipe
    if not baselines:
        return
    whole = replace(recipe, dimension=None)
    if recipe.remove_rarity:
        yield "with rarity left in", replace(whole, remove_rarity=False)
    if recipe.centre:
        yield "uncentred", replace(whole, centre=False, remove_rarity=False)
    if len(recipe.views) > 1:
        yield from ((f"only {view.title}", whole.only([view])) for view in recipe.views)
    if len(recipe.views) > 2:
        yield from ((f"without {view.title}", whole.only({*recipe.views} - {view})) for view in recipe.views)
    yield from ((view.title, Recipe.plain(view)) for view in baselines)


def word_vectors(words: Sequence[str], means: Mapping[View, Means], rows: Mapping[str, Recipe]) -> WordVectors:
    """A variant for each row, of the words that have any of the views."""
    kept, variants = has_vector(list(means.values())), []
    for name, recipe in rows.items():
        views = [means[view] for view in recipe.views]
        passes, tokens = sum(view.size for view in recipe.views), sum(view.tokens for view in views) / len(words)
        variants.append(
            Variant(name, "", Space.fit(recipe, views).combine(views)[kept], sentences=passes, tokens=tokens)
        )
    return WordVectors(list(compress(words, kept)), variants)
