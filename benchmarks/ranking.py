"""A plug-in strategy that ranks, beside RAND: from the parsed corpus to each word's list."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import print_table, race
from benchmarks.inputs import Inputs
from mentionvec import plugins
from mentionvec.pipeline.selection.jobs import sample_shard
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import sources_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary


def selecting(strategy: str, vocabulary: Vocabulary, shards: list[Path], scratch: Path) -> Callable[[], None]:
    plugins.strategy("SHORT", ranks=True)(lambda occurrence: -len(occurrence.tokens))
    search = Search(vocabulary, SelectionSettings(), sources_of(strategy))
    candidates = [scratch / shard.name for shard in shards]

    def select() -> None:
        for shard, output in zip(shards, candidates, strict=True):
            sample_shard([search], shard, [output])
        size = search.settings.sentences
        select_mentions(vocabulary, candidates, scratch / "list.h5", strategy=strategy, sentences=size, min_sentences=1)

    return select


def run(inputs: Inputs) -> None:
    """For the run's smallest and largest lists of words."""
    by_dataset = {path.parent.name: Vocabulary.load(path) for path in inputs.run.glob("*/*/vocabulary.h5")}
    by_size = sorted(by_dataset.items(), key=lambda item: len(item[1].words))
    rows = []
    for dataset, vocabulary in (by_size[0], by_size[-1]):
        contestants = {s: partial(selecting, s, vocabulary, inputs.shards, inputs.scratch) for s in ("RAND", "SHORT")}
        random, ranked = (measured.seconds for measured in race(contestants, inputs.repeats).values())
        rows.append((dataset, f"{len(vocabulary.words):,}", f"{random:.1f}", f"{ranked:.1f}", f"{ranked / random:.2f}"))
    print_table("20 sentences a word, on one core", ("Dataset", "Words", "RAND, s", "Ranking, s", "Ratio"), rows)
