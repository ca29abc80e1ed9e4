"""The one way from words to a recipe's vectors. `embed`, the tools, `WordVectorizer` and the workflow all take it."""

import logging
import pickle
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any, Self

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.core.records import Term
from mentionvec.embedding.adaptation import (
    at_layer,
    in_language,
    suited_to_model,
    views_without_input,
    warn_of_unused_inputs,
    warn_of_unused_prefix,
    with_coverage,
)
from mentionvec.embedding.explain import Record
from mentionvec.embedding.inputs import hashes_of, inputs_of, sources_for
from mentionvec.embedding.means import Means, encode_views, has_vector
from mentionvec.embedding.models import choose_encoders
from mentionvec.embedding.options import GivenEncoder, GivenRecipe
from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.result import Embedding
from mentionvec.embedding.sense_lookup import find_senses
from mentionvec.embedding.senses import Context
from mentionvec.embedding.sources import Paths, Sources
from mentionvec.embedding.space import Space, read_recipe
from mentionvec.embedding.texts import Material, count_mentions, count_texts
from mentionvec.embedding.word_checks import warn_of_words
from mentionvec.io.locations import writable_cache
from mentionvec.io.vectors.listing import Listing
from mentionvec.io.word_lists import Words, columns_of, reference_nouns_for, terms_of, variants_of, without_styling
from mentionvec.pipeline.encoding.encoders import Encoders
from mentionvec.pipeline.encoding.settings import AUTO

log = logging.getLogger(__name__)
_FEW_TERMS = 16
_REMEMBERED_CALLS = 2000


class Embedder:
    """Fits a recipe to some words, and then puts any words in that space. Its models stay loaded between calls.

    Args:
        recipe: a `Recipe` or its name or file; a `View`, for its plain mean; or a fitted `Space` or its file.
        sources: a corpus's files or folders, or `Sources` with dictionaries and settings too.
        encoder: an `Encoder`, or a model's name or folder. By default a space's own, or else BERT-base.
        layer: a hidden state to read in place of the last, in the views of the main model; or without any, in all.
        precision: as for `Encoder`. With auto, a space or an `Encoder` keeps its own.
        cache: the folder for dictionaries, parsed corpora, selections and, unless `encoder` is an `Encoder`, vectors.
        keep_case: take capitals to mark names even where most words have one, and keep `Turkey` apart from `turkey`.

    Raises:
        InputError: if there are no words, or a file, model or recipe is unusable.

    Example:
        >>> embedder = Embedder("fast").fit(["owl", "hawk", "hammer"])
        >>> embedder.transform(["crow"]).matrix.shape
        (1, 384)
    """

    _recent: dict[bytes, Embedding] | None = None  # the latest calls with a few words; None until it has been used

    def __init__(
        self,
        recipe: GivenRecipe = None,
        sources: Sources | Paths = (),
        *,
        encoder: GivenEncoder = None,
        layer: int | None = None,
        precision: str = AUTO,
        cache: str | Path | None = None,
        keep_case: bool = False,
    ) -> None:
        sources = Sources.of(sources)
        given = None if recipe is None else read_recipe(recipe)
        self._sources = sources if isinstance(given, Space) else sources.with_language()
        given = given or read_recipe(None, self._sources.language)
        self.space = given if isinstance(given, Space) else None  # None until it is fitted
        self._recipe = given.recipe if isinstance(given, Space) else given
        self._cache = writable_cache(cache)
        self._encoders = choose_encoders(encoder, precision, self._cache, self.space)
        self._keep_case = keep_case
        self._layer = layer
        if self.space and at_layer(self._recipe, layer) != self._recipe:
            raise InputError(f"a saved recipe keeps its layers, so it can't be read at layer {layer}")

    @classmethod
    def load(cls, path: str | Path, sources: Sources | Paths = (), **options: Any) -> Self:
        """An embedder from the file that `save` wrote, or from `.h5` or `.npz` vectors."""
        return cls(Space.load(path), sources, **options)

    @property
    def origins(self) -> list[dict[str, str]]:
        """The models, precisions, processors and kernels that computed the vectors which it has read."""
        return self._encoders.origins

    def save(self, path: str | Path) -> None:
        """Write the fitted recipe, as HDF5."""
        self._fitted().save(path)

    def fit(self, words: Words) -> Self:
        """Fit the centres, rarity, choice of senses and any reduction to some words. No label is involved."""
        self.fit_transform(words)
        return self

    def fit_transform(self, words: Words) -> Embedding:
        """Fit the recipe to the words, and return their vectors."""
        terms = terms_of(words, keep_case=self._keep_case)
        recipe = self._usable_recipe(terms)
        self._encoders = self._encoders.with_prefixes(recipe.prefixes)
        material = self._gather(recipe, terms, self._sources, with_reference_nouns=recipe.centre)
        context = None
        if recipe.weighing_view:
            context = Context.of(recipe.weighing_view, material, self._encoders[recipe.weighing_view.model])
        means, material = _encode(recipe, material, self._encoders, context)
        uses_main_model = not all(view.model for view in recipe.views)
        self.space = replace(
            Space.fit(with_coverage(recipe, means, material.listed), means),
            encoder=self._encoders[None].arguments if uses_main_model else None,
            context=context,
            revisions=self._of_other_models(recipe, "revision"),
            precisions=self._of_other_models(recipe, "precision"),
            prefixes=self._of_other_models(recipe, "prefix"),
            dictionaries=hashes_of(material.dictionaries),
            inputs=inputs_of(recipe, self._sources, self._cache, needed_more=not all(material.senses)),
        )
        self._recent = {}
        return self._embedding(terms, material, means)

    def transform(self, words: Words) -> Embedding:
        """The words' vectors in the fitted space.

        Once the embedder has been used, a call with a few words leaves no vector in the cache, and is remembered.
        """
        self._fitted()
        terms = terms_of(words, keep_case=self._keep_case)
        if self._recent is None or len(terms) > _FEW_TERMS:
            embedding = self._transform(terms, self._encoders)
            self._recent = self._recent or {}
            return embedding
        key = pickle.dumps(terms)
        remembered = self._recent.pop(key, None)
        embedding = remembered or self._transform(terms, self._encoders.uncached())
        if not embedding.record.selections:  # a corpus may change
            self._recent[key] = embedding
        if len(self._recent) > _REMEMBERED_CALLS:
            del self._recent[next(iter(self._recent))]
        return replace(embedding, matrix=embedding.matrix.copy())

    def _transform(self, terms: Sequence[Term], encoders: Encoders) -> Embedding:
        space = self._fitted()
        sources = sources_for(space, self._sources, self._cache)
        lacking = views_without_input(space.recipe, sources, has_definitions=_have_definitions(terms))
        for view, needed in lacking.items():
            raise InputError(f"the recipe's view {view.title} was saved with {needed}; give that again")
        warn_of_unused_inputs(space.recipe, sources)
        if space.encoder:
            space.require(self._encoders[None].arguments)
        material = self._gather(space.recipe, terms, sources, with_reference_nouns=False)
        means, material = _encode(space.recipe, material, encoders, space.context)
        return self._embedding(terms, material, means)

    def _fitted(self) -> Space:
        if not self.space:
            raise InputError("the Embedder is not fitted: call `fit` first, or `load` one")
        return self.space

    def _usable_recipe(self, terms: Sequence[Term]) -> Recipe:
        recipe = at_layer(suited_to_model(self._recipe, self._encoders), self._layer)
        lacking = views_without_input(recipe, self._sources, has_definitions=_have_definitions(terms))
        for view, needed in lacking.items():
            if not view.optional:
                log.info("without %s, the view %s is left out", needed, view.title)
        if "DEF" in recipe.sources and not (self._sources.supplies("DEF") or _have_definitions(terms)):
            log.info("this recipe does better with a dictionary, and reads only those of --definitions")
        warn_of_unused_inputs(recipe, self._sources)
        warn_of_unused_prefix(recipe, self._encoders)
        usable = recipe.only([view for view in recipe.views if view not in lacking])
        return in_language(usable, self._sources.language or ENGLISH)

    def _gather(
        self, recipe: Recipe, terms: Sequence[Term], sources: Sources, *, with_reference_nouns: bool
    ) -> Material:
        """Look up the terms' senses and select their sentences."""
        for view in recipe.views:  # before the slow steps
            self._encoders[view.model].require(view.readout)
        words = [term.word for term in terms]
        if not self._keep_case:
            words = without_styling(words)
        listed = [replace(term, word=word) for term, word in zip(terms, words, strict=True)]
        reference = reference_nouns_for(words) if with_reference_nouns else []

        def load_models() -> None:
            for view in recipe.views:
                self._encoders[view.model].load()

        sought = [*listed, *map(Term, reference)]
        senses, dictionaries = find_senses(
            sought, sources, recipe.senses, self._cache, loose=recipe.loose_look_up, meanwhile=load_models
        )
        selections = sources.select(recipe, list(dict.fromkeys(words + reference)), self._cache, variants_of(listed))
        corpus = sources.parsed_folder(self._cache) if selections and sources.files_of("RAND") else None
        warn_of_words(recipe, listed, senses, self._encoders[recipe.views[-1].model])
        return Material(words + reference, len(listed), senses, selections, dictionaries, corpus=corpus)

    def _embedding(self, terms: Sequence[Term], material: Material, means: Sequence[Means]) -> Embedding:
        space = self._fitted()
        recipe = space.recipe
        names = [term.name for term in terms]
        found = has_vector(means)[: material.listed]
        matrix = space.combine(means)[: material.listed]
        embedded = list(compress(terms, found))
        tokens = [of_view.tokens / len(material.words) for of_view in means]
        costs = [self._encoders[view.model].relative_cost for view in recipe.views]
        record = Record(
            listed=names,
            words=list(material.words),
            recipe=recipe,
            encoder=self._encoders[None].arguments if space.encoder else dict(self._encoders.main),
            selections={strategy: str(path) for strategy, path in material.selections.items()},
            cache=str(self._cache),
            corpus=material.corpus.name if material.corpus else None,
            senses=material.senses,
            revisions=self._of_other_models(recipe, "revision"),
            precisions=self._of_other_models(recipe, "precision"),
            prefixes=self._of_other_models(recipe, "prefix"),
        )
        glosses = {
            name: max(senses, key=lambda sense: sense.weight).gloss
            for name, senses in zip(names, material.senses, strict=False)
            if senses
        }
        return Embedding(
            words=[term.name for term in embedded],
            matrix=matrix if found.all() else matrix[found],
            missing=list(compress(names, ~found)),
            sentences=dict(zip(names, count_texts(recipe.views, material), strict=False)),
            space=space,
            record=record,
            terms=embedded,
            cost=sum(count * cost for count, cost in zip(tokens, costs, strict=True)),
            tokens=sum(tokens),
            mentions=dict(zip(names, count_mentions(recipe.views, material), strict=False)),
            unfit=[names[row] for row in material.unfit],
            origin=space.origin.with_glosses(glosses),
            columns=columns_of(embedded),
            listing=Listing.if_repeating(embedded),
        )

    def _of_other_models(self, recipe: Recipe, argument: str) -> dict[str, str]:
        return {model: self._encoders[model].arguments[argument] for model in recipe.models}


def _encode(
    recipe: Recipe, material: Material, encoders: Encoders, context: Context | None
) -> tuple[list[Means], Material]:
    means, material = encode_views(recipe, material, encoders, context)
    if not has_vector(means)[: material.listed].any():
        raise InputError(f"none of the {material.listed} words has a sentence in the given files")
    return means, material


def _have_definitions(terms: Sequence[Term]) -> bool:
    return any(term.definition for term in terms)
