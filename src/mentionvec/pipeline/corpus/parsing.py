"""From corpus files to shards, by a parse that can go on where it was stopped."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from mentionvec.core.records import Page
from mentionvec.io import store
from mentionvec.io.checksums import is_intact
from mentionvec.pipeline.corpus.context import Summary
from mentionvec.pipeline.corpus.files import corpus_files
from mentionvec.pipeline.corpus.reader import START, Place, read_batches
from mentionvec.pipeline.corpus.settings import DEFAULT_SETTINGS, CorpusSettings
from mentionvec.pipeline.corpus.shards import read_pages, read_summary, write_shards

log = logging.getLogger(__name__)
_BATCHES_A_PART = 200  # of a megabyte each
_BYTES_PER_SHARD = 200_000_000  # of input, compressed or not; a shard's candidates must fit in memory
_MAX_SHARDS = 128


def parse_corpus(
    sources: Sequence[Path],
    shards: Sequence[Path],
    settings: CorpusSettings = DEFAULT_SETTINGS,
    *,
    workers: int = 1,
    progress: Path | None = None,
) -> Summary:
    """Read the corpus once. Any folder `progress` keeps what has been parsed, for another call with the same corpus."""
    summary = Summary()

    def batches() -> Iterator[list[Page]]:
        start = START
        for part in _whole_parts(progress) if progress else ():
            start, kept = _read_part(part)
            vars(summary).update(vars(read_summary(part)))
            yield from kept
        if summary.pages:
            log.info("going on after %d pages", summary.pages)
        unsaved = []
        for place, pages in read_batches(sources, settings, summary, start, workers=workers):
            yield pages
            unsaved.append(pages)
            if len(unsaved) == _BATCHES_A_PART:
                log.info("%d pages and %d sentences so far", summary.pages, summary.sentences)
                if progress:
                    metadata = {"place": place, "batches": list(map(len, unsaved))}
                    write_shards(unsaved, summary, [_next_part(progress)], metadata)
                unsaved = []

    write_shards(batches(), summary, shards, inputs=corpus_files(sources), settings=asdict(settings))
    return summary


def parse_once(corpus: Sequence[Path], folder: Path, settings: CorpusSettings, *, workers: int) -> list[Path]:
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
            parse_corpus(corpus, shards, settings, workers=workers)
            if not folder.exists():  # another run may have been quicker
                shards[0].parent.rename(folder)
    return sorted(folder.glob("*.h5"))


def _next_part(progress: Path) -> Path:
    return progress / f"{len(list(progress.glob('*.h5'))):06}.h5"


def _whole_parts(progress: Path) -> list[Path]:
    """Those before the first damaged one. The others are deleted."""
    parts = sorted(progress.glob("*.h5"))
    whole = list(takewhile(is_intact, parts))
    for part in parts[len(whole) :]:
        part.unlink()
    return whole


def _read_part(part: Path) -> tuple[Place, list[list[Page]]]:
    """The place after it, and its batches."""
    with store.read(part, "sentences") as reader:
        metadata = reader.metadata
    pages = (page for _, page in read_pages(part))
    return Place(*metadata["place"]), [list(islice(pages, size)) for size in metadata["batches"]]
