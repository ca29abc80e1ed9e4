"""Selection for li2021's five datasets of classes in one pass, beside that for their joined list, and one by one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import print_race, race
from benchmarks.inputs import Inputs
from mentionvec.pipeline.selection.jobs import sample_shard
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import read_words, select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.vocabulary import Vocabulary

_DATASETS = ("X-McRae", "CSLB", "Morrow", "WordNet", "BabelNet")
_SETTINGS = SelectionSettings(sentences=20)


def select(passes: list[list[Vocabulary]], shards: list[Path], scratch: Path) -> int:
    """The number of mentions that RAND gives the lists, which are grouped by the pass that serves them."""
    mentions = 0
    for lists in passes:
        outputs = [[scratch / f"{number}-{shard.name}" for number in range(len(lists))] for shard in shards]
        for shard, files in zip(shards, outputs, strict=True):
            sample_shard([Search(vocabulary, _SETTINGS) for vocabulary in lists], shard, files)
        for vocabulary, files in zip(lists, zip(*outputs, strict=True), strict=True):
            select_mentions(vocabulary, files, scratch / "selection.h5", sentences=_SETTINGS.sentences, min_sentences=1)
            mentions += read_words(scratch / "selection.h5")[1].sum()
    return mentions


def prepared(*arguments: object) -> Callable[[], int]:
    return partial(select, *arguments)


def run(inputs: Inputs) -> None:
    whole = [inputs.run / f"li2021-full/{name}/vocabulary.h5" for name in _DATASETS]
    files = whole if all(map(Path.exists, whole)) else sorted(inputs.run.glob("li2021/*/vocabulary.h5"))
    lists = list(map(Vocabulary.load, files))
    joined = Vocabulary.of(word for vocabulary in lists for word in vocabulary.words)
    passes = {"the joined list": [[joined]], "one pass for all": [lists], "a pass for each": [[one] for one in lists]}
    contestants = {name: partial(prepared, groups, inputs.shards, inputs.scratch) for name, groups in passes.items()}
    title = f"RAND for {len(lists)} datasets of {len(joined.words):,} distinct words, on one core"
    print_race(title, race(contestants, inputs.repeats), "Mentions", "{:,}".format)
