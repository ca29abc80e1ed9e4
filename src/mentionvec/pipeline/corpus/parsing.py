"""From corpus files to shards, by a parse that can go on where it was stopped."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path

from mentionvec.core.records import Page
from mentionvec.io import store
from mentionvec.io.checksums import is_intact
from mentionvec.pipeline.corpus.context import Summary
from mentionvec.pipeline.corpus.reader import START, Place, corpus_files, read_batches
from mentionvec.pipeline.corpus.shards import read_pages, read_summary, write_shards

log = logging.getLogger(__name__)
_BATCHES_A_PART = 200  # of a megabyte each


def parse_corpus(
    sources: Sequence[Path],
    shards: Sequence[Path],
    *,
    workers: int,
    accept_truncated: bool,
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
        for place, pages in read_batches(sources, summary, start, workers=workers, accept_truncated=accept_truncated):
            yield pages
            unsaved.append(pages)
            if len(unsaved) == _BATCHES_A_PART:
                log.info("%d pages and %d sentences so far", summary.pages, summary.sentences)
                if progress:
                    metadata = {"place": place, "batches": list(map(len, unsaved))}
                    write_shards(unsaved, summary, [_next_part(progress)], metadata)
                unsaved = []

    settings = {"accept_truncated": accept_truncated}
    write_shards(batches(), summary, shards, inputs=corpus_files(sources), settings=settings)
    return summary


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
