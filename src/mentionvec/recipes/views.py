"""From senses and selected sentences to each view's mean vectors."""

import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.records import Mention, spelling
from mentionvec.filtering.averaging import average_variants
from mentionvec.filtering.pool import Pool
from mentionvec.io import store
from mentionvec.recipes.glosses import Context, Senses, definition_of, gloss_texts, pool_senses
from mentionvec.recipes.recipe import Recipe, View
from mentionvec.selection.definitions.senses import OWN
from mentionvec.selection.prompts import prompts_of
from mentionvec.selection.selections import read_contexts, read_lists
from mentionvec.selection.templates import CONTEXT

if TYPE_CHECKING:
    from mentionvec.encoding.encoder import Encoder
    from mentionvec.encoding.encoders import Encoders

log = logging.getLogger(__name__)
Selections = Mapping[str, Path]  # by strategy; one that has no sentences is absent
_MAX_VALUES_IN_MEMORY = 250_000_000
_OWN_LENGTH = 5  # a definition in the word list gets the room of this many senses


@dataclass(frozen=True)
class Material:
    """Words, and all that views read about them."""

    words: Sequence[str]
    senses: Senses
    selections: Selections


@dataclass(frozen=True)
class Means:
    """A view of some words."""

    vectors: NDArray[np.float32]  # zeros for a word that lacks the view
    counts: NDArray[np.int64]  # of each word's mentions, before any filter
    tokens: int  # that the model read for them
    rarity: NDArray[np.float32] | None = None  # a row of features for each word


def mentions_of(view: View, material: Material) -> list[list[Mention]]:
    """For each word, the texts that the view reads. A definition in the word list opens every one of them."""
    selection, entries = (
        material.selections.get(view.selection or ""),
        zip(material.words, material.senses, strict=True),
    )
    if view.pools_senses:
        return [gloss_texts(view, word, senses) for word, senses in entries]
    contexts = read_contexts(selection, filled=view.fill) if selection and view.prompts else {}
    lists = read_lists(selection, view.size, filled=view.fill) if selection and not view.prompts else {}
    templates, result = view.prompts[: view.n], []
    for word, senses in entries:
        own = definition_of(word, senses, _OWN_LENGTH) if senses and senses[0].is_own else ""
        if view.prompts:
            context = own or definition_of(word, senses, view.senses or 0) or contexts.get(word, "")
            opened = [CONTEXT + template.removeprefix(CONTEXT) for template in templates] if own else templates
            result.append(next(prompts_of([word], opened, {word: context})))
        else:
            result.append(_after_definition(view, word, own, lists.get(word, [])) if own else lists.get(word, []))
    return result


def _after_definition(view: View, word: str, definition: str, mentions: Sequence[Mention]) -> list[Mention]:
    """Under a strategy that starts with DEF, the definition takes the place of the first sentence."""
    shift = len(definition) + 1
    opened = [Mention(word, f"{definition} {m.sentence}", m.start + shift, m.end + shift) for m in mentions]
    return [Mention(word, definition, 0, len(spelling(word))), *opened[1:]] if view.sources[:1] == ["DEF"] else opened


@contextmanager
def pool_of(lists: Sequence[Sequence[Mention]], encoder: "Encoder", encoding: str) -> Iterator[Pool]:
    """The vectors of the words that have mentions. A large pool is kept in the temporary folder."""
    mentions = [mention for listed in lists for mention in listed]
    shape = (len(mentions), encoder.dimension)
    with TemporaryFile(prefix="mentionvec-") as file:
        large = len(mentions) * encoder.dimension > _MAX_VALUES_IN_MEMORY
        vectors = np.memmap(file, np.float32, "w+", shape=shape) if large else np.empty(shape, np.float32)
        encoder.encode(mentions, encoding, out=vectors)
        yield Pool(vectors, np.array([len(listed) for listed in lists if listed]))


def ranks_in(pool: Pool, view: View, encoder: "Encoder") -> NDArray[np.int32] | None:
    """The mentions' idiosyncrasy ranks, or None if the view has no filter."""
    from mentionvec.filtering.idiosyncrasy import DEFAULT_MEMORY_MB, rank_pool

    if not view.filter_k or len(pool.counts) < 2:  # with one word, nothing would be left
        return None
    return rank_pool(pool, "auto", view.filter_k, device=str(encoder.device), memory_mb=DEFAULT_MEMORY_MB).ranks


def encode_views(
    recipe: Recipe, material: Material, encoders: "Encoders", context: Context | None, listed: int | None = None
) -> tuple[list[Means], Material]:
    """Each view's means, and the material as the views read it: `context` weighs the first `listed` words' senses."""
    means: dict[View, Means] = {}
    chooser = chooser_of(recipe)
    for number, view in enumerate(sorted(recipe.views, key=lambda view: view is not chooser), 1):
        log.info("view %d of %d: %s", number, len(recipe.views), view.title)
        encoder = encoders[view.model]
        if view.pools_senses:
            fitting = context if view is chooser else None
            vectors, weighed, tokens = pool_senses(view, material.words, material.senses, encoder, fitting, listed)
            material = replace(material, senses=weighed) if view is chooser else material
            means[view] = Means(vectors, np.ones(len(vectors), np.int64), tokens)
        else:
            means[view] = _average_mentions(view, material, encoder)
        means[view] = replace(means[view], rarity=_rarity(material, encoder))
    return [means[view] for view in recipe.views], material


def chooser_of(recipe: Recipe) -> View | None:
    """The view by whose vectors senses are weighed: the one that reads the most of them one by one."""
    return max((v for v in recipe.views if v.pools_senses and v.size > 1), key=lambda view: view.size, default=None)


def context_of(recipe: Recipe, words: Sequence[str], senses: Senses, encoders: "Encoders") -> Context | None:
    chooser = chooser_of(recipe)
    return Context.of(chooser, words, senses, encoders[chooser.model]) if chooser else None


def _average_mentions(view: View, material: Material, encoder: "Encoder") -> Means:
    if view.encoding == "STATIC":
        return Means(encoder.static(material.words), np.ones(len(material.words), np.int64), 0)
    lists = mentions_of(view, material)
    counts, vectors = np.array(list(map(len, lists))), np.zeros((len(lists), encoder.dimension), np.float32)
    if counts.any():
        with pool_of(lists, encoder, view.encoding) as pool:
            ks = [view.filter_k] if view.filter_k else []
            vectors[counts > 0] = average_variants(pool, view.size, ranks_in(pool, view, encoder), ks=ks)[-1].vectors
    return Means(vectors, counts, sum(encoder.count_tokens(listed, view.encoding) for listed in lists))


def _rarity(material: Material, encoder: "Encoder") -> NDArray[np.float32]:
    """Whether a word is one piece, its pieces, its rarest piece, and whether the first or a later dictionary has it."""
    rows = []
    for pieces, senses in zip(encoder.pieces(material.words), material.senses, strict=True):
        sources = {sense.dictionary for sense in senses}
        known = (bool(sources & {OWN, 0}), bool(sources - {0}))
        rows.append((len(pieces) == 1, math.log(len(pieces) or 1), math.log(max([1, *pieces])), *known))
    return np.array(rows, np.float32)


def save_views(
    path: Path, words: Sequence[str], views: Sequence[Means], inputs: Sequence[Path], settings: Mapping[str, Any]
) -> None:
    with store.write(path, "views", inputs=inputs, settings=settings) as writer:
        writer.append_texts("words", words)
        writer.set_facts(tokens=[view.tokens for view in views])
        for index, view in enumerate(views):
            for name, values in vars(view).items():
                if isinstance(values, np.ndarray):
                    writer.put(f"{index}/{name}", values)


def read_views(path: Path) -> tuple[list[str], list[Means]]:
    with store.read(path, "views") as reader:
        views = [
            Means(**reader.arrays(str(index)), tokens=tokens) for index, tokens in enumerate(reader.facts["tokens"])
        ]
        return reader.texts("words"), views
