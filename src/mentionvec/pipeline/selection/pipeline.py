"""From corpus files to one strategy's selection, through the same steps as the workflow."""

import logging
import multiprocessing
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from mentionvec.core import plugin_files
from mentionvec.pipeline.corpus.parsing import parse_corpus
from mentionvec.pipeline.corpus.shards import read_summary
from mentionvec.pipeline.selection import jobs
from mentionvec.pipeline.selection.pmi import Neighbours
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import STRATEGIES, sources_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary

log = logging.getLogger(__name__)
_BYTES_PER_SHARD = 200_000_000  # of input, compressed or not; a shard's candidates must fit in memory
_MAX_SHARDS = 128


def select_from_corpus(
    corpus: Sequence[Path],
    vocabulary: Vocabulary,
    strategy: str,
    settings: SelectionSettings,
    folder: Path,
    *,
    files: Mapping[str, Sequence[Path]],
    pmi_min_count: int,
    accept_truncated: bool = False,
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
    shards = _parse_once(corpus, parsed, workers=workers, accept_truncated=accept_truncated)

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


def _parse_once(corpus: Sequence[Path], folder: Path, *, workers: int, accept_truncated: bool) -> list[Path]:
    """The corpus's shards. Their names say how many there are, and if all are there, nothing is parsed."""
    found = sorted(folder.glob("*.h5"))
    if found and found[0].stem.endswith(f"-of-{len(found)}"):
        return found
    shutil.rmtree(folder, ignore_errors=True)
    if corpus:
        log.info("parsing the corpus")
        size = sum(file.stat().st_size for path in corpus for file in (path, *path.rglob("*")) if file.is_file())
        count = min(max(workers, size // _BYTES_PER_SHARD), _MAX_SHARDS)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            shards = [Path(scratch, "shards", f"{number}-of-{count}.h5") for number in range(count)]
            parse_corpus(corpus, shards, workers=workers, accept_truncated=accept_truncated)
            if not folder.exists():  # another run may have been quicker
                shards[0].parent.rename(folder)
    return sorted(folder.glob("*.h5"))
