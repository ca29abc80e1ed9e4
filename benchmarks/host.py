"""The host's share of encoding on a GPU: reading, tokenising, packing and caching, for a network that does nothing.

A simulated card takes each batch's time at a given rate, with a queue as deep as CUDA's. Its idle share shows whether
the host keeps it fed.
"""

import time
from collections import deque
from collections.abc import Sequence
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import print_table
from benchmarks.inputs import Inputs
from mentionvec import Encoder, Mention
from mentionvec.pipeline.encoding import encoder as encoders
from mentionvec.pipeline.encoding.batching import Batch
from mentionvec.pipeline.encoding.passes import Runner
from mentionvec.pipeline.encoding.settings import Readout

_MENTIONS = 600_000
_DIMENSION = 1024
_QUEUED_BATCHES = 4  # CUDA queues about a thousand kernels, and BERT-large launches 250 for a batch


class SimulatedCard:
    def __init__(self, rate: float) -> None:
        """In mentions a second."""
        self._rate = rate
        self._queue: deque[float] = deque()  # when each batch will be done
        self._vectors = np.random.default_rng(0).standard_normal((65_536, _DIMENSION), np.float32)
        self.idle = 0.0  # seconds, between its first batch and its last

    def __call__(self, batch: Batch, spans: Sequence[slice]) -> list[tuple[float, int]]:
        if len(self._queue) == _QUEUED_BATCHES:
            _wait_until(self._queue.popleft())
        now = time.perf_counter()
        free = self._queue[-1] if self._queue else now
        self.idle += max(now - free, 0)
        self._queue.append(max(now, free) + len(batch.rows) / self._rate)
        return [(self._queue[-1], len(batch.rows))] * len(spans)

    def fetch(self, vectors: tuple[float, int]) -> np.ndarray:
        done, count = vectors
        _wait_until(done)
        return self._vectors[:count]


def _wait_until(moment: float) -> None:
    time.sleep(max(moment - time.perf_counter(), 0))


def with_card(model: str, cache: str, card: SimulatedCard) -> Encoder:
    """An encoder with CUDA's sizes of chunks and batches."""
    encoder = Encoder(model, "cpu", "bf16", cache=cache)
    encoder.device = "simulated"
    encoder._chunk_mentions = encoders._CHUNK_MENTIONS["cuda"]
    encoder._runner = Runner(card, encoders._BATCH_TOKENS["cuda"])
    return encoder


def run(inputs: Inputs) -> None:
    sentences = dict.fromkeys(sentence for page in inputs.pages() for sentence in page.sentences)
    usable = (sentence for sentence in sentences if 5 <= sentence.count(" ") < 60 and sentence[0].isalpha())
    mentions = [Mention("word", text, 0, text.index(" ")) for text, _ in zip(usable, range(_MENTIONS), strict=False)]
    del sentences
    rows = []
    for rate in (np.inf, 30_000, 15_000):
        card = SimulatedCard(rate)
        with TemporaryDirectory(dir=inputs.scratch) as cache:
            encoder = with_card(inputs.model, cache, card)
            start = time.perf_counter()
            processor = time.process_time()
            encoder.fill(mentions, [Readout("MASK")])
            seconds = time.perf_counter() - start
            microseconds = 1e6 * (time.process_time() - processor) / len(mentions)
        idle = f"{card.idle / seconds:.1%}"
        rows.append((f"{rate:,.0f}", f"{len(mentions) / seconds:,.0f}", f"{microseconds:.0f}", idle))
    header = ("The card's mentions a second", "Sustained", "µs of CPU a mention", "The card is idle")
    print_table(f"The host's work for {len(mentions):,} masked mentions", header, rows)
