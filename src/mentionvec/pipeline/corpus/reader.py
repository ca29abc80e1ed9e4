"""Corpus files to pages, in order, on all cores and in bounded memory."""

import logging
import multiprocessing
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mentionvec.core.errors import InputError
from mentionvec.core.parallel import map_ahead
from mentionvec.core.records import Page
from mentionvec.io.text import MAX_LINE
from mentionvec.pipeline.corpus.batches import RecordCutter
from mentionvec.pipeline.corpus.blocks import read_blocks
from mentionvec.pipeline.corpus.context import Context, Summary
from mentionvec.pipeline.corpus.formats import FORMATS, detect_format

log = logging.getLogger(__name__)
# What lies beside the dump files in a download folder.
_NOT_CORPUS = re.compile(r"\..*|(?:SHA256|SHA1|MD5)SUMS|_SUCCESS|.*-index\d*\.txt.*")


class Place(NamedTuple):
    file: int  # its number
    batches: int  # that have been read of it


START = Place(0, 0)


@dataclass(frozen=True)
class _Batch:
    path: Path
    format: str
    context: Context
    data: bytes  # whole records
    place: Place  # after it


def corpus_files(paths: Sequence[Path]) -> list[Path]:
    """The given files, and the files in the given folders in name order."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(map(_NOT_CORPUS.fullmatch, file.relative_to(path).parts))
        ]
        if not inside:
            raise InputError(f"{path}: the folder holds no corpus files")
        files += inside
    return files


def read_corpus(
    paths: Sequence[Path], *, workers: int = 1, accept_truncated: bool = False, summary: Summary | None = None
) -> Iterator[list[Page]]:
    """The pages of all files, in batches of about a megabyte of input. They are counted in `summary`."""
    summary = summary or Summary()
    for _, pages in read_batches(paths, summary, START, workers=workers, accept_truncated=accept_truncated):
        yield pages


def read_batches(
    paths: Sequence[Path], summary: Summary, start: Place, *, workers: int, accept_truncated: bool
) -> Iterator[tuple[Place, list[Page]]]:
    """As `read_corpus`, from a place on, and with the place after each batch. Earlier files are not read."""
    files = {path: detect_format(path) for path in corpus_files(paths)}
    batches = (
        _Batch(path, name, context, records, Place(number, done))
        for number, (path, (name, context)) in islice(enumerate(files.items()), start.file, None)
        for done, records in enumerate(_cut_batches(path, name, workers, accept_truncated), 1)
    )
    for place, pages, dropped in _parse_all((batch for batch in batches if batch.place > start), workers):
        summary.pages += len(pages)
        summary.sentences += sum(len(page.sentences) for page in pages)
        summary.dropped.update(dropped)
        yield place, pages
    if not summary.sentences:
        raise InputError(f"{', '.join(map(str, paths))}: no articles with text were found. {summary}")


def read_records(path: Path, format_name: str) -> Iterator[bytes]:
    """A file's whole records, unparsed, about a megabyte at a time."""
    return _cut_batches(path, format_name, 1, accept_truncated=None)


def _parse_all(batches: Iterator[_Batch], workers: int) -> Iterator[tuple[Place, list[Page], Counter[str]]]:
    if workers == 1:
        yield from map(_parse, batches)
        return
    # Forking is unsafe beside the decompressor's threads.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield from map_ahead(pool, _parse, batches, ahead=2 * workers)


def _parse(batch: _Batch) -> tuple[Place, list[Page], Counter[str]]:
    context = replace(batch.context, dropped=Counter())
    try:
        pages = FORMATS[batch.format].parse(batch.data, context)
        titled = [page if page.title else replace(page, title=batch.path.name) for page in pages]
        return batch.place, titled, context.dropped
    except InputError as error:
        raise InputError(f"{batch.path}: {error}") from error


def _cut_batches(path: Path, format_name: str, threads: int, accept_truncated: bool | None) -> Iterator[bytes]:
    """A file's batches of whole records. `accept_truncated` is None where the user has no such option."""
    form = FORMATS[format_name]
    cutter = RecordCutter(form)
    records = b""
    for records in cutter.cut(read_blocks(path, threads)):
        yield records
    if cutter.skipped:
        log.warning("%s: skipped %d pages or lines of over %d MB", path, cutter.skipped, MAX_LINE // 10**6)
    if cutter.fault:
        message = f"{path}: the file is {cutter.fault}"
        title = form.last_title(records)
        if title:
            message += f"; its last whole page is {title!r}"
        if accept_truncated is None:
            raise InputError(f"{message}. Fetch it again")
        if not accept_truncated:
            raise InputError(
                f"{message}. Fetch it again, or keep its whole pages with --accept-truncated "
                "(in the workflow, corpus.accept_truncated)"
            )
        log.warning(message)
    elif not records:
        raise InputError(f"{path}: the file holds no articles")
