"""`embed`: from words to their vectors."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from mentionvec.core import bundled
from mentionvec.core.errors import InputError
from mentionvec.embedding.explain import Explanation, Record
from mentionvec.embedding.sources import Paths, Sources
from mentionvec.encoding.encoder import Encoder
from mentionvec.encoding.settings import DEFAULT_MODEL
from mentionvec.io import store
from mentionvec.io.locating import default_cache
from mentionvec.io.word_lists import distinct_words, read_word_list, with_reference_nouns, without_styling
from mentionvec.recipes.recipe import Recipe, View
from mentionvec.recipes.space import Space, has_vector
from mentionvec.recipes.views import encode_view, mentions_of
from mentionvec.vectors import Vectors

log = logging.getLogger(__name__)
_INPUTS = {"DEF": "definitions", "GENERIC": "generics"}


@dataclass(frozen=True, eq=False, repr=False)
class Embedding(Vectors):
    missing: list[str]  # the words that got no vector
    sentences: dict[str, int]  # the distinct sentences and definitions that each word had; empty if none were sought
    space: Space
    record: Record

    def explain(self, word: str) -> list[Explanation]:
        """The sentences behind a word's vector."""
        return self.record.explain(word)


def embed(
    words: Iterable[str] | Path,
    sources: Sources | Paths = (),
    *,
    recipe: Recipe | View | Space | str | Path | None = None,
    encoder: Encoder | str | Path | None = None,
    cache: str | Path | None = None,
    keep_case: bool = False,
) -> Embedding:
    """Vectors for the words, by default from the recommended recipe.

    Args:
        words: words or terms, or the `Path` of a file of them.
        sources: a corpus's files or folders, or `Sources` with dictionaries and settings too.
        recipe: a `Recipe`; a `View`, for its plain mean; a fitted `Space`; or the file of a recipe or a space.
        encoder: an `Encoder`, or a model's name or folder. By default a space's own, or else BERT-base.
        cache: the folder for parsed corpora, selections and, unless `encoder` is an `Encoder`, mention vectors.
        keep_case: take capitals to mark names even where every word has one.
    """
    if isinstance(words, str):
        raise InputError(f"words must be a list or a Path, but is the string {words!r}")
    listed = distinct_words(read_word_list(words) if isinstance(words, Path) else words)
    if not listed:
        raise InputError("there are no words to embed")
    sources = sources if isinstance(sources, Sources) else Sources(sources)
    folder, method = Path(cache or default_cache()).resolve(), read_method(recipe)
    saved = method if isinstance(method, Space) else None
    wanted = method.recipe if isinstance(method, Space) else method
    usable = _usable(wanted, sources, saved=bool(saved))
    if not isinstance(encoder, Encoder):
        arguments = saved.encoder if saved and saved.encoder and not encoder else {"model": encoder or DEFAULT_MODEL}
        encoder = Encoder(**arguments, cache=folder)
    if saved:
        saved.require(encoder.arguments)

    searched = listed if keep_case else without_styling(listed)
    everyone = with_reference_nouns(searched) if usable.centre and not saved else searched
    selections = sources.select(usable, everyone, folder)
    views = []
    for number, view in enumerate(usable.views, 1):
        log.info("view %d of %d: %s", number, len(usable.views), view.title)
        views.append(encode_view(view, everyone, selections, encoder))
    found = has_vector(views)[: len(listed)]
    if not found.any():
        raise InputError(f"none of the {len(listed)} words has a sentence in the given files")
    space = saved or Space.fit(usable, views, encoder.arguments)
    record = Record(
        listed, everyone, usable, encoder.arguments, {s: str(p) for s, p in selections.items()}, str(folder)
    )
    counts = dict(zip(listed, _count_sentences(usable, searched, selections), strict=False))
    matrix = space.combine(views)[: len(listed)][found]
    return Embedding(list(compress(listed, found)), matrix, list(compress(listed, ~found)), counts, space, record)


def read_method(recipe: Recipe | View | Space | str | Path | None) -> Recipe | Space:
    if isinstance(recipe, Recipe | Space):
        return recipe
    if isinstance(recipe, View):
        return Recipe.plain(recipe)
    path = Path(recipe or bundled.BEST_RECIPE)
    return Space.load(path) if store.is_hdf5(path) else Recipe.read(path)


def _usable(recipe: Recipe, sources: Sources, *, saved: bool) -> Recipe:
    """The views that the inputs allow. A saved space keeps them all, since its vectors have a place for each."""
    first_sources = {view: view.sources[0] for view in recipe.views if view.sources and not view.prompts}
    lacks = {view: _INPUTS.get(s, "a corpus") for view, s in first_sources.items() if not sources.files_of(s)}
    if not (fed := [view for view in recipe.views if view not in lacks]):
        raise InputError(f"{recipe.views[0].strategy} needs {lacks[recipe.views[0]]}")
    for view, needed in lacks.items():
        log.info("without %s, the view %s %s", needed, view.title, "will differ" if saved else "is left out")
    if "DEF" in recipe.sources and not sources.definitions:
        log.info("no dictionary was given; the recipe does better with definitions")
    used = {_INPUTS.get(source, "corpus") for source in recipe.sources}
    for source, name in (("RAND", "corpus"), *_INPUTS.items()):
        if sources.files_of(source) and name not in used:
            log.warning("no view uses the given %s", name)
    return recipe if saved else recipe.only(fed)


def _count_sentences(recipe: Recipe, words: Sequence[str], selections: dict[str, Path]) -> list[int]:
    views = [View(view.selection, n=view.size, fill=view.fill) for view in recipe.views if view.selection]
    if not selections:
        return []
    lists = zip(*(mentions_of(view, words, selections) for view in views), strict=True)
    return [len({mention.sentence for listed in of_word for mention in listed}) for of_word in lists]
