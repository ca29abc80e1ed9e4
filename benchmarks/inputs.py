"""Real input, taken from a finished run of the workflow."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mentionvec import Mention
from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.shards import read_pages
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.selection.candidates import save_candidates
from mentionvec.pipeline.selection.sampling import sample_pages
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import read_mentions, select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.vocabulary import Vocabulary


@dataclass(frozen=True)
class Inputs:
    run: Path  # such as results/sample
    dumps: list[Path]
    scratch: Path
    repeats: int

    def _first(self, *patterns: str) -> Path:
        for pattern in patterns:
            for path in sorted(self.run.glob(pattern)):
                return path
        raise InputError(f"{self.run}: no {pattern}; run the workflow first, or name another run with --run")

    @property
    def model(self) -> str:
        return Checkpoint.read_pin(self.run / "models" / f"{self.word_vectors.parents[1].name}.h5").model

    @property
    def dataset(self) -> Path:
        return self._first("li2021/X-McRae/dataset.h5", "li2021/*/dataset.h5")

    @property
    def word_vectors(self) -> Path:
        return self._first(f"li2021/{self.dataset.parent.name}/RAND/*/MASK/words.h5")

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.dataset.with_name("vocabulary.h5"))

    @property
    def shards(self) -> list[Path]:
        return sorted(self._first("corpus").glob("*.h5"))

    def pages(self) -> Iterator[Page]:
        return (page for shard in self.shards for _, page in read_pages(shard))

    def mentions(self, count: int | None = None) -> list[Mention]:
        """The run's selection, or a seeded sample of it."""
        mentions = list(read_mentions(self._first(f"li2021/{self.dataset.parent.name}/RAND/selection.h5")))
        return mentions if count is None else random.Random(0).sample(mentions, min(count, len(mentions)))

    def deep_mentions(self, words: int, each: int) -> list[Mention]:
        """A seeded sample of the dataset's words that have `each` sentences, with that many mentions of each."""
        vocabulary = self.vocabulary
        candidates = self.scratch / "candidates.h5"
        selection = self.scratch / "selection.h5"
        (sample,) = sample_pages(self.pages(), [Search(vocabulary, SelectionSettings(each))])
        save_candidates(candidates, sample, [], {})
        select_mentions(vocabulary, [candidates], selection, sentences=each, min_sentences=each)
        mentions = list(read_mentions(selection))
        frequent = sorted({mention.word for mention in mentions})
        chosen = set(random.Random(0).sample(frequent, min(words, len(frequent))))
        return [mention for mention in mentions if mention.word in chosen]

    def encode(self, mentions: list[Mention], encoding: str, precision: str) -> np.ndarray:
        """Through the workflow's cache, so that only the first call is slow."""
        from mentionvec import Encoder

        encoder = Encoder(self.model, precision=precision, cache=self.run.parent / "cache", progress=True)
        return encoder.encode(mentions, encoding)
