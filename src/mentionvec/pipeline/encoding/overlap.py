"""Running chunks of mentions through a network, so that the device doesn't wait for the tokenizer or the disk."""

import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import starmap

from mentionvec.core.parallel import map_ahead
from mentionvec.pipeline.encoding.alignment import Passage
from mentionvec.pipeline.encoding.cache import Chunk
from mentionvec.pipeline.encoding.passes import ByReadout, Runner
from mentionvec.pipeline.encoding.settings import Readout

log = logging.getLogger(__name__)
_Started = tuple[Chunk, Callable[[], ByReadout]]


def run_chunks(
    runner: Runner,
    chunks: Iterable[Chunk],
    readouts: Sequence[Readout],
    *,
    passages_of: Callable[[Chunk], list[Passage]],
    keep: Callable[[Chunk, ByReadout], None],
    on_progress: Callable[[float], None],
    on_accelerator: bool,
) -> int:
    """Hand each chunk's vectors to `keep`, and return their number.

    While a chunk is computed, one thread tokenises the next, and on an accelerator another keeps the last.
    `on_progress` is told about how many mentions each batch was worth.
    """

    def align(chunk: Chunk) -> tuple[Chunk, list[Passage]]:
        return chunk, passages_of(chunk)

    def advance(mentions_per_token: float, tokens: int) -> None:
        # Batches run from long to short, so counting tokens keeps the estimate steady.
        on_progress(tokens * mentions_per_token)

    def start(chunk: Chunk, passages: list[Passage]) -> _Started:
        log.debug("starting a chunk of %d mentions", len(chunk.rows))
        tokens = sum(len(passage.ids) for passage in passages)
        return chunk, runner.start(passages, readouts, partial(advance, len(chunk.rows) / tokens))

    def finish(started: _Started) -> int:
        chunk, collect = started
        keep(chunk, collect())
        return len(chunk.rows)

    with ThreadPoolExecutor(1) as tokeniser, ThreadPoolExecutor(1) as keeper:
        started = starmap(start, map_ahead(tokeniser, align, chunks, ahead=1))
        return sum(map_ahead(keeper, finish, started, ahead=int(on_accelerator)))
