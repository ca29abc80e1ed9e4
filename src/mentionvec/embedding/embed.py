"""`embed`: from words to their vectors."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.records import Term
from mentionvec.embedding.explain import Explanation, Record
from mentionvec.embedding.meanings import find_meanings, warn_of_foreign_words, with_dictionaries
from mentionvec.embedding.setup import Method, encoders_for, read_method, suited_to, usable_views
from mentionvec.embedding.sources import Paths, Sources
from mentionvec.encoding.encoder import Encoder
from mentionvec.encoding.encoders import Encoders
from mentionvec.io.locating import default_cache
from mentionvec.io.word_lists import Words, columns_of, terms_of, with_reference_nouns, without_styling
from mentionvec.recipes.recipe import Recipe, View
from mentionvec.recipes.space import Space, has_vector
from mentionvec.recipes.views import Material, context_of, encode_views, mentions_of
from mentionvec.vectors import Vectors

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, repr=False)
class Embedding(Vectors):
    """The `Vectors` that `embed` gives, with what went into them.

    Args:
        words: the vectors' names.
        matrix: a row for each.
        missing: the words that got no vector.
        sentences: each word's number of distinct sentences and senses; empty if none were sought.
        space: the fitted recipe.
        record: what `explain` reads.
        terms: the word list's row behind each vector.
        cost: the tokens read for the average word, with a smaller model's counted as fewer of BERT-base's.
        origin: the space, as files carry it.
        columns: the word list's other columns.

    Example:
        >>> embed(["owl", "hawk"]).explain("owl")[0].mention.sentence  # doctest: +SKIP
    """

    missing: list[str]
    sentences: dict[str, int]
    space: Space
    record: Record
    terms: list[Term] = field(default_factory=list)
    cost: float = 0.0

    def explain(self, word: str) -> list[Explanation]:
        """Show what is behind a vector.

        Args:
            word: one of the words.

        Returns:
            A row for each sense and sentence, view by view.

        Raises:
            InputError: if the word has no vector, or the cache has lost its sentences.
        """
        return self.record.explain(word)


def embed(
    words: Words,
    sources: Sources | Paths = (),
    *,
    recipe: Method | None = None,
    encoder: Encoder | Encoders | str | Path | None = None,
    cache: str | Path | None = None,
    keep_case: bool = False,
) -> Embedding:
    """Make word vectors, by default with the recommended recipe and dictionaries.

    Args:
        words: a list of words or terms; or the `Path` of a word list, or a DataFrame with a column `word`. Either may
            have the columns `definition` and `id`.
        sources: a corpus's files or folders, or `Sources` with dictionaries and settings too.
        recipe: a `Recipe` or its name or file; a `View`, for its plain mean; or a fitted `Space` or its file.
        encoder: an `Encoder`, or a model's name or folder. By default a space's own, or else BERT-base.
        cache: the folder for dictionaries, parsed corpora, selections and, unless `encoder` is an `Encoder`, vectors.
        keep_case: take capitals to mark names even where every word has one, and keep `Turkey` apart from `turkey`.

    Returns:
        A vector for each word that has anything to read, which under the default recipe is every word.

    Raises:
        InputError: if there are no words, or a file, model or recipe is unusable.

    Example:
        >>> embed(["banana", "cherry", "hammer"]).neighbours("banana", 1)  # doctest: +SKIP
        [('cherry', 0.557)]
    """
    terms, method = terms_of(words, keep_case=keep_case), read_method(recipe)
    folder, saved = _writable(Path(cache or default_cache())), method if isinstance(method, Space) else None
    encoders = encoders_for(encoder, saved, folder)
    wanted = method.recipe if isinstance(method, Space) else suited_to(method, encoders)
    sources = with_dictionaries(sources if isinstance(sources, Sources) else Sources(sources), wanted, saved, folder)
    usable = usable_views(wanted, sources, saved=bool(saved), has_definitions=any(term.definition for term in terms))
    if saved and saved.encoder:
        saved.require(encoders[None].arguments)

    listed = [term.word for term in terms] if keep_case else without_styling([term.word for term in terms])
    everyone = with_reference_nouns(listed) if usable.centre and not saved else listed
    rows = [
        *(replace(t, word=word) for t, word in zip(terms, listed, strict=True)),
        *map(Term, everyone[len(listed) :]),
    ]
    meanings = find_meanings(rows, sources, usable, saved, folder)
    material = Material(everyone, meanings.senses, sources.select(usable, list(dict.fromkeys(everyone)), folder))
    _warn_of_words(usable, terms, listed, material, encoders)
    context = saved.context if saved else context_of(usable, listed, meanings.senses, encoders)
    views, material = encode_views(usable, material, encoders, context, len(listed))
    found = has_vector(views)[: len(listed)]
    if not found.any():
        raise InputError(f"none of the {len(listed)} words has a sentence in the given files")

    hashes, main = meanings.hashes(), encoders[None].arguments if any(not view.model for view in usable.views) else None
    revisions = {model: encoders[model].arguments["revision"] for model in usable.models}
    if saved and hashes and not set(hashes.values()) <= set(saved.dictionaries.values()):
        log.warning("the recipe was saved with other dictionaries (%s)", ", ".join(saved.dictionaries) or "none")
    space = saved or replace(Space.fit(usable, views, main), context=context, revisions=revisions, dictionaries=hashes)
    names, selections = [term.name for term in terms], {name: str(path) for name, path in material.selections.items()}
    record = Record(names, everyone, usable, main or encoders.main, selections, str(folder), material.senses, revisions)
    cost = sum(means.tokens * encoders[v.model].relative_cost for v, means in zip(usable.views, views, strict=True))
    matrix = space.combine(views)[: len(listed)]
    return Embedding(
        list(compress(names, found)),
        matrix if found.all() else matrix[found],
        list(compress(names, ~found)),
        dict(zip(names, _count_texts(usable, material, meanings.dictionaries), strict=False)),
        space,
        record,
        list(compress(terms, found)),
        cost / len(everyone),
        origin=space.origin,
        columns=columns_of(list(compress(terms, found))),
    )


def _writable(cache: Path) -> Path:
    cache = cache.expanduser().resolve()
    nearest = next(folder for folder in (cache, *cache.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{cache}: the cache is not a folder that can be written to; name another with --cache")
    return cache


def _warn_of_words(
    recipe: Recipe, terms: Sequence[Term], words: Sequence[str], material: Material, encoders: Encoders
) -> None:
    encoder = encoders[recipe.views[-1].model]
    if unknown := encoder.unknown_words(
        [word for word, senses in zip(words, material.senses, strict=False) if not senses]
    ):
        log.warning(
            "the model knows no piece of %d words, and can't tell them apart: %s", len(unknown), some_of(unknown)
        )
    first: dict[tuple[object, ...], str] = {}
    for term, word, pieces in zip(terms, words, encoder.pieces(words), strict=True):
        if (other := first.setdefault((term.definition, *pieces), word)) != word and other.lower() == word.lower():
            log.warning("the model ignores case, so it can't tell %s from %s; give each a definition", word, other)
    if recipe.senses or any(view.prompts for view in recipe.views):
        warn_of_foreign_words(words, material.senses, encoder)


def _count_texts(recipe: Recipe, material: Material, dictionaries: Sequence[Path]) -> list[int]:
    if not (material.selections or dictionaries):
        return []
    views = [View(view.selection, n=view.size, fill=view.fill) for view in recipe.views if view.selection]
    rows = zip(material.senses, *(mentions_of(view, material) for view in views), strict=True)
    return [len({mention.sentence for listed in lists for mention in listed}) or len(senses) for senses, *lists in rows]
