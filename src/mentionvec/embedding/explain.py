"""The sentences behind a vector, found again from a record of the run that made it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.core.records import Mention
from mentionvec.embedding.sources import digest
from mentionvec.encoding.checkpoint import Checkpoint
from mentionvec.encoding.encoder import Encoder
from mentionvec.encoding.predictions import top_predictions
from mentionvec.filtering.pool import Pool
from mentionvec.io.json_files import load_json, save_json
from mentionvec.recipes.recipe import Recipe, View
from mentionvec.recipes.views import mentions_of, pool_of, ranks_in
from mentionvec.vectors import Vectors
from mentionvec.vectors.variants import unit_length

_PREDICTIONS = 5


@dataclass(frozen=True)
class Explanation:
    view: str
    mention: Mention
    dropped: bool
    nearest_word: str | None  # the other word that has the nearest mention in this view
    predictions: list[str]  # the model's likeliest pieces for the masked span


@dataclass(frozen=True)
class Record:
    listed: list[str]  # as the user spelt them
    words: list[str]  # the same as they were searched for, and then any reference nouns
    recipe: Recipe
    encoder: dict[str, Any]
    selections: dict[str, str]
    cache: str

    def save(self, output: Path) -> None:
        for path in (_path(Path(self.cache), output), _path(Path(self.cache), None)):
            save_json(path, asdict(self))

    @classmethod
    def load(cls, cache: Path, output: Path | None) -> Self:
        """Of the run that wrote `output`, or else of the last."""
        if not (path := _path(cache, output)).exists():
            run = f"no record of the run that wrote {output}" if output else "no run"
            raise InputError(f"{cache}: the cache has {run}; run `mentionvec embed` first, with the same --cache")
        content = load_json(path)
        return cls(recipe=Recipe.of_facts(content.pop("recipe")), **content)

    def explain(self, word: str) -> list[Explanation]:
        place = Vectors(self.listed, np.empty((len(self.listed), 0), np.float32)).index(word)
        if gone := [path for path in self.selections.values() if not Path(path).exists()]:
            raise InputError(f"{gone[0]}: gone from the cache; run `mentionvec embed` again")
        encoder = Encoder(**self.encoder, cache=self.cache)
        rows = [row for view in self.recipe.views for row in self._rows(view, place, encoder)]
        if not rows:
            raise InputError(f"{word!r} has no sentences")
        checkpoint, mentions = Checkpoint(self.encoder["model"], self.encoder["revision"]), [row[1] for row in rows]
        predicted = top_predictions(checkpoint, mentions, _PREDICTIONS, self.encoder["max_length"])
        return [Explanation(*row, top) for row, top in zip(rows, predicted, strict=True)]

    def _rows(self, view: View, place: int, encoder: Encoder) -> Iterator[tuple[str, Mention, bool, str | None]]:
        lists = mentions_of(view, self.words, {strategy: Path(path) for strategy, path in self.selections.items()})
        if not lists[place]:
            return
        owners = [mentions[0].word for mentions in lists if mentions]
        with pool_of(lists, encoder, view.encoding) as pool:
            owner = owners.index(self.words[place])
            own = slice(*pool.bounds[owner : owner + 2])
            ranks, dropped = ranks_in(pool, view, encoder), np.zeros(len(lists[place]), np.bool_)
            if ranks is not None and view.filter_k and (ranks[own] < view.filter_k).any():
                dropped = ranks[own] >= view.filter_k
            listed = sum(map(bool, lists[: len(self.listed)]))
            nearest = [None if other == owner else owners[other] for other in _nearest_owners(pool, owner, listed)]
        yield from ((view.title, *row) for row in zip(lists[place], dropped.tolist(), nearest, strict=True))


def _nearest_owners(pool: Pool, owner: int, among: int) -> list[int]:
    """For each of a word's mentions, among the pool's first few words. `owner` itself only if there is no other."""
    queries = unit_length(pool.rows(slice(*pool.bounds[owner : owner + 2])))
    best, owners = np.full(len(queries), -np.inf), np.full(len(queries), owner)
    for slab, _ in pool.slabs():
        hidden = (pool.owners[slab] == owner) | (pool.owners[slab] >= among)
        cosines = np.where(hidden, -np.inf, queries @ unit_length(pool.rows(slab)).T)
        owners = np.where(cosines.max(1) > best, pool.owners[slab][cosines.argmax(1)], owners)
        best = np.maximum(best, cosines.max(1))
    return list(owners)


def _path(cache: Path, output: Path | None) -> Path:
    return cache / "runs" / f"{digest(str(output.resolve())) if output else 'last'}.json"
