"""The parsed corpus on disk."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from mentionvec.core.records import Page
from mentionvec.io import store
from mentionvec.pipeline.corpus.context import Summary

_PAGES_PER_READ = 2000


def write_shards(
    batches: Iterable[list[Page]],
    summary: Summary,
    shards: Sequence[Path],
    metadata: Mapping[str, Any] = {},
    **provenance: Any,
) -> None:
    """Deal the batches out to the shards. Each gets the summary, as it stands after the last batch."""
    with ExitStack() as stack:
        writers = [stack.enter_context(store.write(shard, "sentences", **provenance)) for shard in shards]
        for writer in writers:
            _append(writer, [], 0)  # a shard that is dealt nothing still has its columns
        position = 0
        for writer, pages in zip(cycle(writers), batches):
            _append(writer, pages, position)
            position += len(pages)
        for writer in writers:
            writer.set_metadata(**vars(summary), **metadata)


def read_summary(shard: Path) -> Summary:
    """That of the whole corpus, which each shard carries."""
    with store.read(shard, "sentences") as reader:
        metadata = reader.metadata
    return Summary(
        metadata["pages"], metadata["sentences"], Counter(metadata["dropped"]), metadata.get("unreadable", [])
    )


def _append(writer: store.Writer, pages: list[Page], first_position: int) -> None:
    writer.append_texts("sentences", [sentence for page in pages for sentence in page.sentences])
    writer.append_texts("titles", [page.title for page in pages])
    writer.append_texts("redirects", [page.redirect for page in pages])
    writer.append("positions", first_position + np.arange(len(pages), dtype=np.int64))
    writer.append("sentence_counts", np.array([len(page.sentences) for page in pages], np.int32))
    writer.append("lead_counts", np.array([page.lead for page in pages], np.int32))
    writer.append("disambiguation", np.array([page.disambiguation for page in pages], np.bool_))


def read_sentences(shard: Path) -> Iterator[str]:
    with store.read(shard, "sentences") as reader:
        yield from chain.from_iterable(reader.text_blocks("sentences"))


def read_pages(shard: Path) -> Iterator[tuple[int, Page]]:
    """A shard's pages, each with its position in the whole corpus."""
    sentences = read_sentences(shard)
    with store.read(shard, "sentences") as reader:
        for start in range(0, reader.count_texts("titles"), _PAGES_PER_READ):
            stop = start + _PAGES_PER_READ
            numbers = ("positions", "sentence_counts", "lead_counts", "disambiguation")
            columns = [reader.texts(name, start, stop) for name in ("titles", "redirects")]
            columns += [reader.on_disk(name)[start:stop].tolist() for name in numbers]
            for title, redirect, position, count, lead, disambiguation in zip(*columns, strict=True):
                yield position, Page(title, list(islice(sentences, count)), lead, redirect, disambiguation)


def read_in_order(shards: Sequence[Path]) -> Iterator[Page]:
    """The pages as the corpus had them, whatever the number of shards."""
    return (page for _, page in heapq.merge(*map(read_pages, shards), key=lambda placed: placed[0]))


def titles_of(sentences: Iterable[str], shards: Sequence[Path]) -> dict[str, str]:
    """For each of these sentences, the title of the first page that has it."""
    wanted = set(sentences)
    titles: dict[str, str] = {}
    for page in read_in_order(shards):
        if not wanted:
            break
        found = wanted.intersection(page.sentences)
        titles |= dict.fromkeys(found, page.title)
        wanted -= found
    return titles


@dataclass(frozen=True)
class Heading:
    """A page without its text, and where that is."""

    title: str
    redirect: str
    disambiguation: bool
    shard: Path
    sentences: range


def read_headings(shard: Path, wanted: Callable[[str], bool]) -> Iterator[Heading]:
    """The pages with wanted titles. No sentence is read."""
    with store.read(shard, "sentences") as reader:
        starts = np.cumsum([0, *reader.array("sentence_counts")])
        disambiguation = reader.array("disambiguation")
        columns = (chain.from_iterable(reader.text_blocks(name)) for name in ("titles", "redirects"))
        for page, (title, redirect) in enumerate(zip(*columns, strict=True)):
            if wanted(title):
                yield Heading(title, redirect, bool(disambiguation[page]), shard, range(*starts[page : page + 2]))


def read_article(heading: Heading) -> list[str]:
    with store.read(heading.shard, "sentences") as reader:
        return reader.texts("sentences", heading.sentences.start, heading.sentences.stop)
