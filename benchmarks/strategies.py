"""Selection for as many words as wang2022 has. The corpus's most frequent ones are the hardest case."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness import print_table, race
from benchmarks.inputs import Inputs
from mentionvec.core.stop_words import STOP_WORDS
from mentionvec.pipeline.selection import jobs
from mentionvec.pipeline.selection.pmi import Neighbours
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import sampled_strategies
from mentionvec.pipeline.selection.tokens import tokens_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary

_WORDS = 55_000
_MIN_COUNT = 3


def prepared(function: Callable[..., Any], *arguments: Any, **options: Any) -> Callable[[], Any]:
    return partial(function, *arguments, **options)


def count_all(search: Search, shards: list[Path], outputs: list[Path]) -> None:
    for shard, output in zip(shards, outputs, strict=True):
        jobs.sample_shard([search], shard, [output.with_name("none")], output)


def run(inputs: Inputs) -> None:
    frequencies: Counter[str] = Counter()
    sentences = 0
    for page in inputs.pages():
        sentences += len(page.sentences)
        frequencies.update(token for sentence in page.sentences for token in tokens_of(sentence) if token.isalpha())
    words = [word for word, _ in frequencies.most_common() if word not in STOP_WORDS][:_WORDS]
    vocabulary = Vocabulary(words, {word: [index] for index, word in enumerate(words)}, {})
    shards = inputs.shards
    settings = SelectionSettings()
    of_pmi = Search(vocabulary, settings, ["PMI"])
    rows = []
    counts = [inputs.scratch / f"pairs-{shard.name}" for shard in shards]
    sampled, by_pmi, home, selection = (inputs.scratch / name for name in ("sampled", "pmi", "home", "selection"))

    def measure(name: str, function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        measurement = race({name: partial(prepared, function, *arguments, **options)}, 1)[name]
        rows.append((name, f"{measurement.seconds:.0f}", f"{measurement.peak_mb:,.0f}"))
        return measurement.result

    measure("Counting pairs, all shards", count_all, of_pmi, shards, counts)
    neighbours = measure("Ranking neighbours", Neighbours.rank, counts, vocabulary, _MIN_COUNT)
    measure("The same from ten times the counts", Neighbours.rank, counts * 10, vocabulary, 10 * _MIN_COUNT)
    measure("Sampling by PMI, one shard", jobs.sample_shard_by_pmi, [of_pmi], neighbours, shards[0], [by_pmi])
    of_all = Search(vocabulary, settings, sampled_strategies())
    measure("RAND, INTRO, POS and ENUM, one shard", jobs.sample_shard, [of_all], shards[0], [sampled])
    measure("HOME, all shards", jobs.find_home_articles, [of_all], shards, [home])
    options = {"strategy": "PMI", "sentences": settings.sentences, "min_sentences": 1}
    measure("PMI's lists, from one shard", select_mentions, vocabulary, [sampled, by_pmi], selection, **options)
    megabytes = sum(path.stat().st_size for path in counts) / 1e6
    title = f"{len(words):,} words, {sentences:,} sentences in {len(shards)} shards, {megabytes:.0f} MB of counts"
    print_table(title, ("Step, on one core", "Seconds", "Peak MB"), rows)
