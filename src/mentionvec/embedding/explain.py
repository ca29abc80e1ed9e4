"""The sentences behind a vector, found again from a record of the run that made it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.core.records import WORD_BEHIND_ID, Mention
from mentionvec.encoding.checkpoint import Checkpoint
from mentionvec.encoding.encoder import Encoder
from mentionvec.encoding.encoders import Encoders
from mentionvec.encoding.predictions import top_predictions
from mentionvec.encoding.settings import POOLED
from mentionvec.filtering.pool import Pool
from mentionvec.io.files import digest, write_text
from mentionvec.io.json_files import load_json, save_json
from mentionvec.recipes.glosses import Senses
from mentionvec.recipes.recipe import Recipe, View
from mentionvec.recipes.views import Material, mentions_of, pool_of, ranks_in
from mentionvec.selection.definitions.senses import Sense
from mentionvec.vectors import Vectors
from mentionvec.vectors.variants import unit_length

_PREDICTIONS = 5


@dataclass(frozen=True)
class Explanation:
    view: str
    mention: Mention
    dropped: bool
    nearest_word: str | None  # the other word that has the nearest mention in this view
    predictions: list[str]  # the model's likeliest pieces for the masked span; none for a sentence encoder
    share: float | None = None  # for one of several senses, its part of the view


@dataclass(frozen=True)
class Record:
    listed: list[str]  # the vectors' names
    words: list[str]  # their words as they were searched for, and then any reference nouns
    recipe: Recipe
    encoder: dict[str, Any]
    selections: dict[str, str]
    cache: str
    senses: Senses = field(default_factory=list)  # of each word, as they were weighed
    revisions: dict[str, str] = field(default_factory=dict)

    def save(self, output: Path) -> None:
        save_json(path := _path(Path(self.cache), output), vars(self) | {"recipe": self.recipe.facts()}, indent=None)
        write_text(_path(Path(self.cache), None), path.read_text("utf-8"))

    @classmethod
    def load(cls, cache: Path, output: Path | None) -> Self:
        """Of the run that wrote `output`, or else of the last."""
        if not (path := _path(cache, output)).exists():
            run = f"no record of the run that wrote {output}" if output else "no run"
            raise InputError(f"{cache}: the cache has {run}; run `mentionvec embed` first, with the same --cache")
        content = load_json(path)
        senses = [[Sense(*sense) for sense in listed] for listed in content.pop("senses", ())]
        return cls(recipe=Recipe.of_facts(content.pop("recipe")), senses=senses, **content)

    def explain(self, word: str) -> list[Explanation]:
        aliases = {WORD_BEHIND_ID: self.words[: len(self.listed)]}
        place = Vectors(self.listed, np.empty((len(self.listed), 0), np.float32), columns=aliases).index(word)
        if gone := [path for path in self.selections.values() if not Path(path).exists()]:
            raise InputError(f"{gone[0]}: gone from the cache; run `mentionvec embed` again")
        encoders = Encoders(self.encoder, {"cache": self.cache}, self.revisions)
        if not (rows := [row for view in self.recipe.views for row in self._rows(view, place, encoders[view.model])]):
            raise InputError(f"{word!r} has no sentences")
        return rows

    def _rows(self, view: View, place: int, encoder: Encoder) -> Iterator[Explanation]:
        senses, selections = self.senses or [[]] * len(self.words), {s: Path(p) for s, p in self.selections.items()}
        lists = mentions_of(view, Material(self.words, senses, selections))
        if not (mentions := lists[place]):
            return
        owners = [name for name, listed in zip(self.listed, lists, strict=False) if listed]
        with pool_of(lists, encoder, view.encoding) as pool:
            owner = owners.index(self.listed[place])
            own = slice(*pool.bounds[owner : owner + 2])
            ranks, dropped = ranks_in(pool, view, encoder), np.zeros(len(mentions), np.bool_)
            if ranks is not None and view.filter_k and (ranks[own] < view.filter_k).any():
                dropped = ranks[own] >= view.filter_k
            nearest = [None if other == owner else owners[other] for other in _nearest_owners(pool, owner, len(owners))]
        predicted: list[list[str]] = [[] for _ in mentions]
        if view.encoding != POOLED and not encoder.pooling:
            checkpoint = Checkpoint(encoder.arguments["model"], encoder.arguments["revision"])
            predicted = top_predictions(checkpoint, mentions, _PREDICTIONS, encoder.arguments["max_length"])
        weights = [sense.weight for sense in senses[place][: len(mentions)]] if view.pools_senses else []
        for row, mention in enumerate(mentions):
            share = weights[row] / sum(weights) if len(weights) > 1 else None
            yield Explanation(view.title, mention, bool(dropped[row]), nearest[row], predicted[row], share)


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
