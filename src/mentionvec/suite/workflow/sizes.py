"""How large a run's corpus, datasets and models are likely to be, before any of them is read or downloaded."""

import json
import math
import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mentionvec.io.files import COMPRESSED_SUFFIXES
from mentionvec.io.json_files import load_json
from mentionvec.io.locations import Locator
from mentionvec.suite.config.inputs import Corpus
from mentionvec.suite.tables.experiment import CONCEPTS
from mentionvec.suite.workflow.inputs import existing_files
from mentionvec.suite.workflow.plan import Plan

_MENTIONS_A_SHARD = 1_000_000  # about a minute of a large GPU's time, which loading a model shouldn't outweigh
# In a file, for each usable sentence: by whether it is wiki markup, and whether it is compressed.
_BYTES_A_SENTENCE = {(False, False): 130, (False, True): 36, (True, False): 900, (True, True): 230}
_USUAL_WORDS = 2000  # of a dataset that is neither described nor here
_LARGE_POOL = 500_000  # mentions, which are 2 GB in BERT-large
_NEW_SHARE = 1 / 3  # of a further dataset's or strategy's mentions, those that no other has
_WORD = re.compile(rb"[^\W\d][\w' -]*")


class Shape(NamedTuple):
    layers: int
    dimension: int

    @property
    def work(self) -> float:
        """For a token, beside BERT-base's."""
        return self.layers * self.dimension**2 / (12 * 768**2)

    @property
    def gigabytes(self) -> float:
        return 4e-9 * self.dimension * (12 * self.layers * self.dimension + 40_000)


def shape_of(model: str) -> Shape:
    """From a folder's own description, or else from the name."""
    described = Path(model, "config.json").expanduser()
    sizes = json.loads(described.read_bytes()) if described.is_file() else {}
    if {"num_hidden_layers", "hidden_size"} <= sizes.keys():
        return Shape(sizes["num_hidden_layers"], sizes["hidden_size"])
    named = re.search(r"L-(\d+)_H-(\d+)", model)
    if named:
        return Shape(int(named[1]), int(named[2]))
    if "MiniLM" in model:
        return Shape(6, 384)
    return Shape(24, 1024) if "large" in model else Shape(12, 768)


def sentences_in(source: Corpus, locator: Locator, summary: Path | None) -> float:
    """By the summary of the parsed corpus, if that is current, and else by the size of its files or its download."""
    if summary and summary.exists():
        return float(load_json(summary)["sentences"])
    files = present_files(source.files, locator)
    if not files:
        return 1e9 * (source.download_gb or 0) / _BYTES_A_SENTENCE[True, True]
    kinds = ((".xml" in file.name, file.suffix in COMPRESSED_SUFFIXES) for file in files)
    return sum(file.stat().st_size / _BYTES_A_SENTENCE[kind] for file, kind in zip(files, kinds, strict=True))


def present_files(names: Iterable[str], locator: Locator) -> list[Path]:
    return existing_files(str(path) for path in map(locator.find, names) if path)


@cache
def words_of(plan: Plan, study_name: str, dataset: str) -> int:
    study = plan.studies[study_name]
    if dataset == CONCEPTS:
        return sum(words_of(plan, study_name, name) for name in study.columns(study.table))
    source = study.source(dataset)
    words = source.words or _distinct_words(tuple(present_files(source.files, study.locator))) or _USUAL_WORDS
    return min(words, study.subsample(dataset).get("words", words))


@cache
def _distinct_words(files: tuple[Path, ...]) -> int:
    """Roughly: the distinct runs of letters between separators, of which a compressed file has too many."""
    return len({word for file in files for word in _WORD.findall(file.read_bytes())})


def sentences_a_word(plan: Plan, study: str, dataset: str, model: str, pass_name: str) -> list[int]:
    """The most that the jobs of `encode` have, for each of their strategies."""
    strategies = plan.strategies(study, dataset, model, pass_name)
    return [plan.studies[study].sentences(dataset, strategy)[-1] for strategy in strategies]


@cache
def encoding_shards(plan: Plan, study: str, dataset: str, model: str, pass_name: str) -> int:
    """By the config alone, so that neither the machine nor a download changes the plan."""
    mentions = words_of(plan, study, dataset) * sum(sentences_a_word(plan, study, dataset, model, pass_name))
    return plan.config.encoder.shards or max(math.ceil(mentions / _MENTIONS_A_SHARD), 1)


def has_large_pool(plan: Plan, study: str, dataset: str, strategy: str) -> bool:
    return words_of(plan, study, dataset) * plan.studies[study].sentences(dataset, strategy)[-1] > _LARGE_POOL


def distinct_among(sizes: Collection[float]) -> float:
    """Of lists of mentions that overlap."""
    return max(sizes) + _NEW_SHARE * (sum(sizes) - max(sizes))


def likely_mentions(words: int, each: float, sentences: float) -> float:
    """By Zipf's law, the word of rank r is in 2 / r of the sentences. A list's words have any of the first ranks."""
    ranks = max(20_000, 5 * words)
    reaching = min(2 * sentences / max(each, 1) / ranks, 1)  # the share that has `each`
    return words * each * reaching * (1 - math.log(reaching)) if reaching else 0
