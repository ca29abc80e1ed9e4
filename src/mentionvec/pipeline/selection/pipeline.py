"""From corpus files to one strategy's selection, through the same steps as the workflow."""

import logging
import multiprocessing
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from pathlib import Path
from tempfile import mkdtemp

from mentionvec.core import plugin_files
from mentionvec.pipeline.corpus.parsing import parse_once
from mentionvec.pipeline.corpus.settings import DEFAULT_SETTINGS, CorpusSettings
from mentionvec.pipeline.corpus.shards import read_summary
from mentionvec.pipeline.selection import jobs
from mentionvec.pipeline.selection.pmi import Neighbours
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import STRATEGIES, sources_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary

log = logging.getLogger(__name__)


def select_from_corpus(
    corpus: Sequence[Path],
    vocabulary: Vocabulary,
    strategy: str,
    settings: SelectionSettings,
    folder: Path,
    *,
    files: Mapping[str, Sequence[Path]],
    pmi_min_count: int,
    reading: CorpusSettings = DEFAULT_SETTINGS,
    workers: int = 1,
    parsed: Path | None = None,
) -> Path:
    """The selection, in `folder` with all that led to it. `files` has the files of the sources DEF and GENERIC.

    `parsed` is a folder that keeps the corpus's shards for later calls.
    """
    sources = sources_of(strategy)
    candidates = []
    # These come first, since a fault in them should show before a long parse.
    for source in (source for source in sources if source in files):
        candidates.append(folder / f"{source}.h5")
        jobs.look_up(vocabulary, settings, source, files[source], candidates[-1])
    parsed = parsed or Path(mkdtemp(dir=folder), "corpus")
    shards = parse_once(corpus, parsed, reading, workers=workers)

    def per_shard(name: str) -> list[Path]:
        return [folder / f"{name}-{number}.h5" for number in range(len(shards))]

    def singly(files: list[Path]) -> list[list[Path]]:
        return [[file] for file in files]

    searches = [Search(vocabulary, settings, sources)]
    if shards and "HOME" in sources:
        candidates.append(folder / "HOME.h5")
        jobs.find_home_articles(searches, shards, candidates[-1:])
    plugins = [plugin.file for plugin in STRATEGIES.plugins(sources)]
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, spawning, plugin_files.load_all, (plugins,)) as pool:  # type: ignore[arg-type]
        run = pool.map if workers > 1 and all(plugins) else map  # only a file can be loaded by another process
        pairs = per_shard("pairs") if "PMI" in sources else []
        sample = partial(jobs.sample_shard, searches)
        dropped = sum(run(sample, shards, singly(per_shard("sampled")), pairs or repeat(None)), Counter[str]())
        if shards:
            log.info("%s", read_summary(shards[0]).without(dropped))
        candidates += per_shard("sampled")
        if pairs:
            neighbours = Neighbours.rank(pairs, vocabulary, pmi_min_count)
            list(run(partial(jobs.sample_shard_by_pmi, searches, neighbours), shards, singly(per_shard("PMI"))))
            candidates += per_shard("PMI")
    selection = folder / "selection.h5"
    select_mentions(vocabulary, candidates, selection, strategy=strategy, sentences=settings.sentences, min_sentences=0)
    return selection
