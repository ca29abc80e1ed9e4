"""The intermediates of one dataset, as the examples read them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.records import Mention
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.jobs import cache_of
from mentionvec.pipeline.evaluation.coverage import ABSENT, look_up
from mentionvec.pipeline.evaluation.scores import MethodScores, read_scores
from mentionvec.pipeline.filtering.ranks import read_ranks
from mentionvec.pipeline.selection.selections import read_mentions, read_words
from mentionvec.suite.papers.li2021.words import run_and_paper
from mentionvec.suite.tables.paper import Material
from mentionvec.suite.tables.provenance import precisions_behind
from mentionvec.suite.tables.summaries import method_name

VectorByWord = dict[str, NDArray[np.float32]]


@dataclass(frozen=True)
class DatasetRun(Material):
    @classmethod
    def of(cls, material: Material) -> Self:
        return cls(**vars(material))

    @property
    def name(self) -> str:
        assert self.exhibit.example
        return self.exhibit.example.dataset

    @property
    def shown(self) -> list[str]:
        """The words or classes that the config asks to see."""
        assert self.exhibit.example
        return self.exhibit.example.show

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.load(self._file("dataset"))

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint.read_pin(self._file("model"))

    @cached_property
    def words(self) -> list[str]:
        """The dataset's words that the corpus covers."""
        return read_words(self._file("selection"))[0]

    @cached_property
    def methods(self) -> dict[str, tuple[MethodScores, VectorByWord]]:
        """Each row of Table 3, with the setting that validation data chose there."""
        methods = {}
        for scores_file, vectors_file in zip(self.files["scores"], self.files["vectors"], strict=True):
            labels, chosen = read_scores(Path(scores_file))
            stored = WordVectors.load(Path(vectors_file))
            rows = dict(zip(self.words, look_up(self.words, stored.words), strict=True))
            for scores in chosen:
                variant = next(v for v in stored.variants if (v.method, v.setting) == (scores.method, scores.setting))
                vectors = {word: variant.vectors[row].copy() for word, row in rows.items() if row != ABSENT}
                methods[method_name(labels, scores, self.table.names)] = scores, vectors
        return methods

    @property
    def k(self) -> int:
        return int(self.methods["AVG_filter"][0].setting.removeprefix("k="))

    def vectors(self, method: str) -> VectorByWord:
        return self.methods[method][1]

    def listed(self, word: str) -> str | None:
        """The dataset's spelling of a covered word."""
        (row,) = look_up([word], self.words)
        return None if row == ABSENT else self.words[row]

    def mentions(self, words: Collection[str]) -> dict[str, dict[int, Mention]]:
        """Each word's mentions, by their places in the pool."""
        found: dict[str, dict[int, Mention]] = {word: {} for word in words}
        asked = {self.listed(word): word for word in words}
        for place, mention in enumerate(read_mentions(self._file("selection"))):
            if mention.word in asked:
                found[asked[mention.word]][place] = mention
        return found

    @cached_property
    def ranks(self) -> NDArray[np.int32]:
        sentences = self.methods["AVG_filter"][0].sentences
        assert sentences is not None
        return read_ranks(self._file("ranks"), sentences)

    def divided_words(self, count: int, besides: Collection[str]) -> list[str]:
        """The words of which the filter both drops and keeps the most mentions, other than those in `besides`."""
        lost = np.split(self.ranks >= self.k, np.cumsum(self._counts)[:-1])
        sizes = {word: min(flags.sum(), (~flags).sum()) for word, flags in zip(self.words, lost, strict=True)}
        named = set(map(self.listed, besides))
        return sorted((word for word in sizes if sizes[word] and word not in named), key=lambda w: -sizes[w])[:count]

    def masked_vectors(self, mentions: Sequence[Mention]) -> NDArray[np.float32]:
        cache = cache_of(self._file("cache"), self._file("receipts"))
        vectors = np.empty((len(mentions), cache.dimension("MASK")), np.float32)
        cache.copy(cache.keys(mentions), "MASK", vectors)
        return vectors

    def describe(self, precision: str | None = None) -> list[str]:
        sentences = f"up to {self._counts.max()} sentences for each of {len(self.words):,} words of {self.name}"
        precision = precision or precisions_behind(*map(Path, self.files.get("scores", ())))
        lines = run_and_paper(self.config, Path(self.checkpoint.model).name, precision, sentences)
        return [*lines, f"From the first seed ({self.config.seed})."]

    @cached_property
    def _counts(self) -> NDArray[np.int64]:
        return read_words(self._file("selection"))[1]

    def _file(self, name: str) -> Path:
        return Path(self.files[name][0])
