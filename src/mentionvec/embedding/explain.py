"""The sentences behind a vector, found again from a record of the run that made it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.core.records import WORD_BEHIND_ID, Mention
from mentionvec.embedding.means import pool_of, ranks_in
from mentionvec.embedding.models import choose_encoders
from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.texts import Material, Senses, mentions_of
from mentionvec.embedding.views import CorpusView, GlossView, View
from mentionvec.io.files import digest, sha256
from mentionvec.io.json_files import load_json, save_json
from mentionvec.io.paths import found_path, stored_path
from mentionvec.io.vectors import Vectors
from mentionvec.io.vectors.origin import with_found_paths, with_stored_paths
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.pipeline.corpus.shards import titles_of
from mentionvec.pipeline.encoding.encoder import Encoder
from mentionvec.pipeline.encoding.settings import AUTO, POOLED
from mentionvec.pipeline.filtering.averaging import with_fall_back
from mentionvec.pipeline.filtering.filters import FILTERS, kept_by
from mentionvec.pipeline.filtering.pool import Pool
from mentionvec.pipeline.selection.definitions.senses import Sense
from mentionvec.pipeline.selection.selections import read_lists

FORMAT_VERSION = 4
_PREDICTIONS = 5


@dataclass(frozen=True)
class Explanation:
    view: str
    mention: Mention
    dropped: bool
    nearest_word: str | None  # the other word that has the nearest mention in this view
    predictions: list[str]  # the model's likeliest pieces for the masked span; none for a sentence encoder
    share: float | None = None  # for one of several senses, its part of the view
    document: str | None = None  # for a sentence of the corpus, its title


@dataclass(frozen=True)
class Record:
    listed: list[str]  # the vectors' names
    words: list[str]  # their words as they were searched for, and then any reference nouns
    recipe: Recipe
    encoder: dict[str, Any]
    selections: dict[str, str]
    cache: str
    senses: Senses = field(default_factory=list)  # of each word, as they were weighed
    revisions: dict[str, str] = field(default_factory=dict)  # of the models that the views name
    precisions: dict[str, str] | None = None  # of the same
    prefixes: dict[str, str] | None = None  # of the same
    corpus: str | None = None  # the name of its parsed copy in the cache

    def save(self, output: Path) -> None:
        """Under the hash of the file of vectors, which becomes the last of this folder and of its own."""
        cache = Path(self.cache)
        folder = output.resolve().parent
        selections = {strategy: Path(path).name for strategy, path in self.selections.items()}
        content = vars(self) | {"recipe": self.recipe.metadata(), "selections": selections}
        del content["cache"]
        save_json(_path(cache, sha256(output)), with_stored_paths(content, folder), None, version=FORMAT_VERSION)
        for place in {folder, Path.cwd()}:
            save_json(_last_in(cache, place), {"output": stored_path(output, place)})
        _path(cache, digest(str(output.resolve()))).unlink(missing_ok=True)

    @classmethod
    def load(cls, cache: Path, output: Path | None) -> Self:
        """Of the run that wrote `output`, or else of the last in the working directory."""
        output = output or _last_output(cache)
        path = _path(cache, sha256(output))
        if not path.exists():  # an earlier release named a record after the file's path
            path = _path(cache, digest(str(output.resolve())))
        if not path.exists():
            raise InputError(
                f"{cache}: the cache has no record of the run that wrote {output}; "
                "run `mentionvec embed` first, with the same --cache"
            )
        return cls.read(path, output.resolve().parent)

    @classmethod
    def read(cls, path: Path, folder: Path) -> Self:
        """A record in a cache. `folder` is that of its vectors."""
        cache = path.parents[1]
        content = with_found_paths(load_json(path, newest=FORMAT_VERSION), folder)
        content["cache"] = str(cache)
        content["selections"] = {
            strategy: str(cache / "selections" / Path(file).name) for strategy, file in content["selections"].items()
        }
        senses = [[Sense(*sense) for sense in listed] for listed in content.pop("senses", ())]
        return cls(recipe=Recipe.of_metadata(content.pop("recipe")), senses=senses, **content)

    def explain(self, word: str) -> list[Explanation]:
        aliases = {WORD_BEHIND_ID: self.words[: len(self.listed)]}
        row = Vectors(self.listed, np.empty((len(self.listed), 0), np.float32), columns=aliases).index(word)
        selections = {strategy: Path(path) for strategy, path in self.selections.items()}
        for path in selections.values():
            if not path.exists():
                raise InputError(f"{path}: gone from the cache; run `mentionvec embed` again")
        material = Material(self.words, len(self.listed), self.senses or [[]] * len(self.words), selections)
        encoders = choose_encoders(None, AUTO, Path(self.cache), saved=self)
        explanations: list[Explanation] = []
        for view in self.recipe.views:
            explanations += self._of_view(view, material, row, encoders[view.model])
        if not explanations:
            raise InputError(f"{word!r} has no sentences")
        return explanations

    def _of_view(self, view: View, material: Material, row: int, encoder: Encoder) -> Iterator[Explanation]:
        by_word = mentions_of(view, material)
        mentions = by_word[row]
        if not mentions:
            return
        owners = [name for name, listed in zip(self.listed, by_word, strict=False) if listed]
        owner = owners.index(self.listed[row])
        with pool_of(by_word, encoder, view) as pool:
            dropped = _dropped(pool, owner, view, encoder)
            nearest = _nearest_owners(pool, owner, len(owners))
        predicts = view.encoding != POOLED and encoder.can_predict
        predictions = encoder.predict(mentions, _PREDICTIONS) if predicts else [[] for _ in mentions]
        weights = [sense.weight for sense in material.senses[row][: len(mentions)]]
        documents = self._documents(view, material, row)
        has_shares = isinstance(view, GlossView) and len(weights) > 1
        for index, mention in enumerate(mentions):
            yield Explanation(
                view=view.title,
                mention=mention,
                dropped=dropped[index],
                nearest_word=None if nearest[index] == owner else owners[nearest[index]],
                predictions=predictions[index],
                share=weights[index] / sum(weights) if has_shares else None,
                document=documents[index] if len(documents) == len(mentions) else None,
            )

    def _documents(self, view: View, material: Material, row: int) -> list[str | None]:
        if not (self.corpus and isinstance(view, CorpusView) and view.selection in material.selections):
            return []
        selected = read_lists(material.selections[view.selection], view.size, filled=view.fill)
        sentences = [mention.sentence for mention in selected.get(self.words[row], [])]
        titles = titles_of(sentences, sorted(Path(self.cache, "corpora", self.corpus).glob("*.h5")))
        return list(map(titles.get, sentences))


def _dropped(pool: Pool, owner: int, view: View, encoder: Encoder) -> list[bool]:
    """Whether the filter drops each of a word's mentions. If it would drop them all, it drops none."""
    own = slice(*pool.bounds[owner : owner + 2])
    kept = np.ones(pool.counts[owner], np.bool_)
    for plugin in FILTERS.plugins([view.filter]):
        kept = kept_by(plugin, pool.rows(own))
    ranks = ranks_in(pool, view, encoder)
    if ranks is not None and view.filter_k:
        kept = ranks[own] < view.filter_k
    return [not is_kept for is_kept in with_fall_back(kept, pool.counts[[owner]])]


def _nearest_owners(pool: Pool, owner: int, among: int) -> list[int]:
    """For each of a word's mentions, the other word with the nearest one, or else `owner`. The first `among` count."""
    queries = unit_length(pool.rows(slice(*pool.bounds[owner : owner + 2])))
    best = np.full(len(queries), -np.inf)
    owners = np.full(len(queries), owner)
    for slab, _ in pool.slabs():
        hidden = (pool.owners[slab] == owner) | (pool.owners[slab] >= among)
        cosines = np.where(hidden, -np.inf, queries @ unit_length(pool.rows(slab)).T)
        owners = np.where(cosines.max(1) > best, pool.owners[slab][cosines.argmax(1)], owners)
        best = np.maximum(best, cosines.max(1))
    return list(owners)


def _last_output(cache: Path) -> Path:
    pointer = _last_in(cache, Path.cwd())
    output = Path(found_path(load_json(pointer)["output"], Path.cwd())) if pointer.exists() else None
    if not (output and output.exists()):
        raise InputError(
            f"{cache}: the cache knows no vectors in this folder; run `mentionvec embed` first, or give --vectors"
        )
    return output


def _last_in(cache: Path, folder: Path) -> Path:
    return _path(cache, f"last-{digest(str(folder))}")


def _path(cache: Path, name: str) -> Path:
    return cache / "runs" / f"{name}.json"
