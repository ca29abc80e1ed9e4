"""Running passages through a network, in batches that shrink when memory runs out."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.encoding.alignment import Passage
from mentionvec.pipeline.encoding.batching import LAST_STATE, Array, pack, split_batches
from mentionvec.pipeline.encoding.networks import Network
from mentionvec.pipeline.encoding.settings import Readout

log = logging.getLogger(__name__)
ByReadout = dict[Readout, NDArray[np.float32]]


@dataclass
class Runner:
    network: Network
    batch_tokens: int

    def start(
        self, passages: Sequence[Passage], readouts: Sequence[Readout], on_batch: Callable[[int], object]
    ) -> Callable[[], ByReadout]:
        """Give all batches to the device, and return what waits for the targets' vectors, by their rows.

        The readouts are of one pass. `on_batch` gets each batch's tokens.
        """
        spans = list(map(_states_of, readouts))
        rows = []
        results = []
        waiting = deque(split_batches(passages, self.batch_tokens))
        while waiting:
            batch = pack(waiting[0])
            try:
                results.append(self.network(batch, spans))
            except MemoryError:
                if len(waiting[0]) == 1:
                    raise
                self.batch_tokens = len(batch.ids) // 2
                log.warning("out of memory; going on with batches of %d tokens", self.batch_tokens)
                waiting = deque(split_batches([passage for left in waiting for passage in left], self.batch_tokens))
            else:
                waiting.popleft()
                rows.append(batch.rows)
                on_batch(len(batch.ids))
        return partial(self._collect, readouts, rows, results)

    def _collect(
        self, readouts: Sequence[Readout], rows: Sequence[NDArray[np.intp]], results: Sequence[Sequence[Array]]
    ) -> ByReadout:
        vectors: ByReadout = {}
        for of_batch, means in zip(rows, results, strict=True):
            for readout, fetched in zip(readouts, map(self.network.fetch, means), strict=True):
                if readout not in vectors:
                    vectors[readout] = np.empty((sum(map(len, rows)), fetched.shape[1]), np.float32)
                vectors[readout][of_batch] = fetched
        return vectors


def _states_of(readout: Readout) -> slice:
    if readout.encoding == "AVG":
        return slice(1, None)
    return LAST_STATE if readout.layer is None else slice(readout.layer, readout.layer + 1)
