"""From the texts that a view reads to each word's mean vector in it."""

import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.core.errors import InputError
from mentionvec.core.records import Mention
from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.senses import Context, pool_senses, without_unfit
from mentionvec.embedding.texts import Material, mentions_of
from mentionvec.embedding.views import CorpusView, GlossView, StaticView, View
from mentionvec.io import store
from mentionvec.io.scratch import scratch_array
from mentionvec.pipeline.encoding.calibration import calibration_mentions
from mentionvec.pipeline.filtering.aggregators import MEAN
from mentionvec.pipeline.filtering.averaging import average_variants
from mentionvec.pipeline.filtering.filters import IDIOSYNCRASY, FilterSettings
from mentionvec.pipeline.filtering.pool import Pool
from mentionvec.pipeline.selection.definitions.senses import OWN
from mentionvec.pipeline.selection.windows import framed

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.encoder import Encoder
    from mentionvec.pipeline.encoding.encoders import Encoders

log = logging.getLogger(__name__)
_MAX_VALUES_IN_MEMORY = 250_000_000


@dataclass(frozen=True)
class Means:
    """A view of some words."""

    vectors: NDArray[np.float32]  # zeros for a word that lacks the view
    counts: NDArray[np.int64]  # of each word's mentions, before any filter
    tokens: int  # that the model read for them
    rarity: NDArray[np.float32] | None = None  # a row of features for each word
    has_sense: NDArray[np.bool_] | None = None
    usual: NDArray[np.float32] | None = None  # the mean of mentions in general, for a view that joins another


def encode_views(
    recipe: Recipe, material: Material, encoders: "Encoders", context: Context | None
) -> tuple[list[Means], Material]:
    """Each view's means, and the material with its senses weighed by the context.

    The view that weighs the senses goes first, so that the others read them by those weights.
    """
    means: dict[View, Means] = {}
    weighing = recipe.weighing_view
    everyone = np.ones(len(material.words), np.int64)
    for number, view in enumerate(sorted(recipe.views, key=lambda view: view is not weighing), 1):
        log.info("view %d of %d: %s", number, len(recipe.views), view.title)
        encoder = encoders[view.model]
        match view:
            case GlossView():
                pooled = pool_senses(view, material, encoder, context if view is weighing else None)
                if view is weighing:
                    unfit: list[int] = []
                    if recipe.reject_senses and context:
                        pooled, unfit = without_unfit(view, material, encoder, context, pooled)
                    material = replace(material, senses=pooled.senses, unfit=unfit)
                of_view = Means(pooled.vectors, everyone, pooled.tokens)
            case StaticView():
                of_view = Means(encoder.static(material.words), everyone, tokens=0)
            case _:
                of_view = _average_mentions(view, material, encoder)
        has_sense = np.array(list(map(bool, material.senses)))
        means[view] = replace(of_view, rarity=_rarity(material, encoder), has_sense=has_sense)
    return [means[view] for view in recipe.views], material


def has_vector(views: Sequence[Means]) -> NDArray[np.bool_]:
    return np.asarray(np.any([view.counts for view in views], axis=0))


@contextmanager
def pool_of(by_word: Sequence[Sequence[Mention]], encoder: "Encoder", view: View) -> Iterator[Pool]:
    """The vectors of the words that have mentions. A large pool lies on disk, beside the cache."""
    mentions = [mention for listed in by_word for mention in listed]
    shape = (len(mentions), encoder.dimension_of(view.encoding))
    is_large = math.prod(shape) > _MAX_VALUES_IN_MEMORY
    with (
        scratch_array(shape, encoder.options["cache"])
        if is_large
        else nullcontext(np.empty(shape, np.float32)) as vectors
    ):
        encoder.encode(mentions, view.encoding, layer=view.layer, out=vectors)
        lists = list(filter(None, by_word))
        yield Pool(vectors, np.array(list(map(len, lists))), names=[listed[0].word for listed in lists])


def ranks_in(pool: Pool, view: View, encoder: "Encoder") -> NDArray[np.int32] | None:
    """The mentions' idiosyncrasy ranks, or None if the view has no filter."""
    if not view.filter_k or len(pool.counts) < 2:  # with one word, nothing would be left
        return None
    from mentionvec.pipeline.filtering.idiosyncrasy import DEFAULT_MEMORY_MB, rank_pool  # imports torch

    return rank_pool(pool, "auto", view.filter_k, device=encoder.device, memory_mb=DEFAULT_MEMORY_MB).ranks


def read_views(path: Path) -> tuple[list[str], list[Means]]:
    """The words and the means in a stored file of the kind `views`."""
    with store.read(path, "views") as reader:
        tokens = reader.metadata["tokens"]
        views = [Means(**reader.arrays(str(index)), tokens=count) for index, count in enumerate(tokens)]
        return reader.texts("words"), views


def _average_mentions(view: View, material: Material, encoder: "Encoder") -> Means:
    by_word = mentions_of(view, material)
    counts = np.array(list(map(len, by_word)))
    dimension = encoder.dimension_of(view.encoding)
    lists = list(filter(None, by_word))
    # A filter or an aggregator may compare a word's mentions with all others. A plain mean needs only its own.
    is_plain = not (view.filter_k or view.filter or view.aggregator)
    words_at_once = _MAX_VALUES_IN_MEMORY // (dimension * counts.max(initial=1)) if is_plain else len(lists)
    parts = [_averages(view, lists[block], encoder) for block in blocks_of(len(lists), max(words_at_once, 1))]
    found = np.concatenate(parts) if parts else np.empty((0, dimension), np.float32)
    if view.joins and found.shape[1] != dimension:
        raise InputError(f"the view {view.title} joins another, so {view.aggregator} must keep the dimension")
    vectors = np.zeros((len(by_word), found.shape[1]), np.float32)
    vectors[counts > 0] = found
    tokens = sum(encoder.count_tokens(listed, view.encoding) for listed in by_word)
    usual = None
    if view.joins and isinstance(view, CorpusView):
        general = [framed(mention, view.frame) for mention in calibration_mentions()]
        usual = encoder.encode(general, view.encoding, layer=view.layer).mean(0)
    return Means(vectors, counts, tokens, usual=usual)


def _averages(view: View, by_word: Sequence[Sequence[Mention]], encoder: "Encoder") -> NDArray[np.float32]:
    with pool_of(by_word, encoder, view) as pool:
        ranks = ranks_in(pool, view, encoder)
        filters = [IDIOSYNCRASY] if ranks is not None else list(filter(None, [view.filter]))
        settings = FilterSettings(list(filter(None, [view.filter_k])), ranks=ranks)
        return average_variants(pool, view.size, filters, settings, [view.aggregator or MEAN])[-1].vectors


def _rarity(material: Material, encoder: "Encoder") -> NDArray[np.float32]:
    rows = []
    for pieces, senses in zip(encoder.pieces(material.words), material.senses, strict=True):
        dictionaries = {sense.dictionary for sense in senses}
        is_one_piece = len(pieces) == 1
        length = math.log(len(pieces) or 1)
        rarest_piece = math.log(max([1, *pieces]))  # a vocabulary lists its commonest pieces first
        in_first_dictionary = bool(dictionaries & {OWN, 0})
        in_later_dictionary = bool(dictionaries - {0})
        rows.append((is_one_piece, length, rarest_piece, in_first_dictionary, in_later_dictionary))
    return np.array(rows, np.float32)
