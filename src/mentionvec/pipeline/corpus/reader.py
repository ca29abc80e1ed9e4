"""Corpus files to pages, in order, on all cores and in bounded memory."""

import logging
import multiprocessing
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.languages import ENGLISH, language_code
from mentionvec.core.parallel import map_ahead
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.batches import CutShort, cut_batches
from mentionvec.pipeline.corpus.context import Context, Summary
from mentionvec.pipeline.corpus.documents.records import as_json_lines
from mentionvec.pipeline.corpus.files import named_files
from mentionvec.pipeline.corpus.formats import DOCUMENTS, DUMPS, FORMATS, JSON_LINES, TABLES, detect_format
from mentionvec.pipeline.corpus.identification import foreign_language, identify, sample_of
from mentionvec.pipeline.corpus.plain_text import sentences_of
from mentionvec.pipeline.corpus.settings import DEFAULT_SETTINGS, CorpusSettings

log = logging.getLogger(__name__)
_BYTES_FOR_WORKERS = 4_000_000  # less is parsed sooner than they start
_SAMPLED_FILES = 9
_SAMPLED_PAGES = 20  # of each


class Place(NamedTuple):
    file: int  # its number
    batches: int  # that have been read of it


START = Place(0, 0)


@dataclass(frozen=True)
class _Batch:
    path: Path
    name: str  # of the file, within the folder that was given
    place: Place  # after it
    format: str = ""
    context: Context = field(default_factory=Context)
    data: bytes = b""  # whole records; a document is read by its parser
    fault: str = ""


class _Parsed(NamedTuple):
    place: Place
    pages: list[Page]
    dropped: Counter[str]
    foreign: list[str]  # the titles of pages in another language, each with its code
    fault: str = ""


def read_corpus(
    paths: Sequence[Path],
    settings: CorpusSettings = DEFAULT_SETTINGS,
    *,
    workers: int = 1,
    summary: Summary | None = None,
) -> Iterator[list[Page]]:
    """The pages of all files, in batches of about a megabyte of input. They are counted in `summary`."""
    for _, pages in read_batches(paths, settings, summary or Summary(), START, workers=workers):
        yield pages


def read_batches(
    paths: Sequence[Path], settings: CorpusSettings, summary: Summary, start: Place, *, workers: int
) -> Iterator[tuple[Place, list[Page]]]:
    """As `read_corpus`, from a place on, and with the place after each batch. Earlier files are not read.

    A file that can't be read is skipped and named, unless it is alone or beside a dump, which must be whole.
    """
    files = [_detected(number, *file, settings) for number, file in enumerate(named_files(paths).items())]
    is_strict = len(files) == 1 or any(file.format in DUMPS for file in files)
    for file in files:
        if file.fault and is_strict:
            raise InputError(file.fault)
    if sum(file.path.stat().st_size for file in files) < _BYTES_FOR_WORKERS:
        workers = 1
    batches = (batch for file in files[start.file :] for batch in _batches_of(file, settings, workers))
    faulty: set[int] = set()
    foreign: list[str] = []
    for parsed in _parse_all((batch for batch in batches if batch.place > start), workers):
        if parsed.fault and is_strict:
            raise InputError(parsed.fault)
        if parsed.fault and parsed.place.file not in faulty:
            log.warning("skipped %s", parsed.fault)
            faulty.add(parsed.place.file)
            summary.unreadable.append(files[parsed.place.file].name)
        summary.pages += len(parsed.pages)
        summary.sentences += sum(len(page.sentences) for page in parsed.pages)
        summary.dropped.update(parsed.dropped)
        foreign += parsed.foreign
        yield parsed.place, parsed.pages
    if foreign:
        log.warning(
            "the corpus is read as %s (see --language), but %d documents seem to be in another language: %s",
            settings.language or ENGLISH,
            len(foreign),
            some_of(foreign),
        )
    if not summary.sentences:
        raise InputError(f"{some_of(list(map(str, paths)))}: no articles with text were found. {summary}")


def language_of(paths: Sequence[Path], settings: CorpusSettings = DEFAULT_SETTINGS) -> str:
    """The one that is set; or else a dump's own; or else that of most of a sample of the text; or else English."""
    if settings.language:
        return language_code(settings.language)
    named = list(named_files(paths).items())
    characters: Counter[str] = Counter()
    for path, name in named[:: len(named) // _SAMPLED_FILES + 1]:
        file = _detected(0, path, name, settings)
        if file.format == DUMPS[0]:
            return file.context.language
        for batch in islice(_batches_of(file, settings, 1), 1):
            text = " ".join(map(sample_of, _parse(batch, only_pages=True).pages[:_SAMPLED_PAGES]))
            if language := identify(text):
                characters[language] += len(text)
    language = max(characters, key=characters.__getitem__, default=ENGLISH)
    if language != ENGLISH:
        log.info("the corpus seems to be in the language %s; --language sets another", language)
    return language


def _detected(number: int, path: Path, name: str, settings: CorpusSettings) -> _Batch:
    """A file's first batch, still without data."""
    batch = _Batch(path, name, Place(number, 1))
    try:
        form, context = detect_format(path, settings)
    except InputError as error:
        if not path.exists():
            raise
        return replace(batch, fault=str(error))
    return replace(batch, format=form, context=context)


def _batches_of(file: _Batch, settings: CorpusSettings, threads: int) -> Iterator[_Batch]:
    if file.fault or file.format in DOCUMENTS:
        yield file
        return
    batch = replace(file, format=JSON_LINES) if file.format in TABLES else file
    try:
        if file.format in TABLES:
            parts = as_json_lines(file.path, TABLES[file.format](file.path), settings.text_column)
        else:
            parts = cut_batches(file.path, file.format, threads, settings.accept_truncated)
        for data in parts:
            yield replace(batch, data=data)
            context = replace(batch.context, first_line=batch.context.first_line + data.count(b"\n"))
            batch = replace(batch, context=context, place=Place(file.place.file, batch.place.batches + 1))
    except CutShort:
        raise
    except InputError as error:
        yield replace(batch, fault=str(error))


def _parse_all(batches: Iterator[_Batch], workers: int) -> Iterator[_Parsed]:
    if workers == 1:
        yield from map(_parse, batches)
        return
    # Forking is unsafe beside the decompressor's threads.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield from map_ahead(pool, _parse, batches, ahead=2 * workers)


def _parse(batch: _Batch, *, only_pages: bool = False) -> _Parsed:
    context = replace(batch.context, file=batch.name, dropped=Counter())
    try:
        pages = [] if batch.fault else _pages_of(batch, context)
    except InputError as error:
        return _Parsed(batch.place, [], Counter(), [], str(error))
    checked = [] if only_pages or batch.format == DUMPS[0] else pages
    foreign = [f"{page.title} ({found})" for page in checked if (found := foreign_language(page, context.language))]
    return _Parsed(batch.place, pages, context.dropped, foreign, batch.fault)


def _pages_of(batch: _Batch, context: Context) -> list[Page]:
    if batch.format in DOCUMENTS:
        sentences = sentences_of(DOCUMENTS[batch.format](batch.path), context)
        if not sentences:
            raise InputError(f"{batch.path}: the file holds no text")
        return [Page(batch.name, sentences)]
    try:
        pages = FORMATS[batch.format].parse(batch.data, context)
        return [page if page.title else replace(page, title=batch.name) for page in pages]
    except InputError as error:
        raise InputError(f"{batch.path}: {error}") from error
