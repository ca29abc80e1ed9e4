"""From selections to each view's mean vectors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.records import Mention
from mentionvec.filtering.averaging import average_variants
from mentionvec.filtering.pool import Pool
from mentionvec.io import store
from mentionvec.recipes.recipe import View
from mentionvec.selection.prompts import prompts_of
from mentionvec.selection.selections import read_contexts, read_lists

if TYPE_CHECKING:
    from mentionvec.encoding.encoder import Encoder

Selections = Mapping[str, Path]  # by strategy; one that has no sentences is absent
_MAX_VALUES_IN_MEMORY = 250_000_000


@dataclass(frozen=True)
class Means:
    """A view of some words."""

    vectors: NDArray[np.float32]  # zeros for a word that lacks the view
    counts: NDArray[np.int64]  # of each word's mentions, before any filter
    tokens: int  # that the model read for them


def mentions_of(view: View, words: Sequence[str], selections: Selections) -> list[list[Mention]]:
    """Word by word."""
    selection = selections.get(view.selection or "")
    if view.prompts:
        return list(
            prompts_of(words, view.prompts[: view.n], read_contexts(selection, filled=view.fill) if selection else {})
        )
    lists = read_lists(selection, view.size, filled=view.fill) if selection else {}
    return [lists.get(word, []) for word in words]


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


def encode_view(view: View, words: Sequence[str], selections: Selections, encoder: "Encoder") -> Means:
    if view.encoding == "STATIC":
        return Means(encoder.static(words), np.ones(len(words), np.int64), 0)
    lists = mentions_of(view, words, selections)
    counts, vectors = np.array(list(map(len, lists))), np.zeros((len(words), encoder.dimension), np.float32)
    if counts.any():
        with pool_of(lists, encoder, view.encoding) as pool:
            ks = [view.filter_k] if view.filter_k else []
            vectors[counts > 0] = average_variants(pool, view.size, ranks_in(pool, view, encoder), ks=ks)[-1].vectors
    return Means(vectors, counts, sum(encoder.count_tokens(listed, view.encoding) for listed in lists))


def save_views(
    path: Path, words: Sequence[str], views: Sequence[Means], inputs: Sequence[Path], settings: Mapping[str, Any]
) -> None:
    with store.write(path, "views", inputs=inputs, settings=settings) as writer:
        writer.append_texts("words", words)
        writer.set_facts(tokens=[view.tokens for view in views])
        for index, view in enumerate(views):
            writer.put(f"{index}/vectors", view.vectors)
            writer.put(f"{index}/counts", view.counts)


def read_views(path: Path) -> tuple[list[str], list[Means]]:
    with store.read(path, "views") as reader:
        listed = enumerate(reader.facts["tokens"])
        views = [Means(reader.array(f"{i}/vectors"), reader.array(f"{i}/counts"), tokens) for i, tokens in listed]
        return reader.texts("words"), views
