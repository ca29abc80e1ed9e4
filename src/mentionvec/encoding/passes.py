"""Running passages through a network, in batches that shrink when memory runs out."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mentionvec.encoding.alignment import Passage
from mentionvec.encoding.batching import pack, split_batches
from mentionvec.encoding.cache import ByEncoding
from mentionvec.encoding.networks import Network
from mentionvec.encoding.settings import PASSES

log = logging.getLogger(__name__)


@dataclass
class Runner:
    network: Network
    batch_tokens: int

    def run(self, passages: Sequence[Passage], pass_name: str, on_batch: Callable[[int], object]) -> ByEncoding:
        """The targets' vectors by their rows, in each encoding of the pass. `on_batch` gets each batch's tokens."""
        encodings = PASSES[pass_name]
        rows = []
        results = []
        waiting = deque(split_batches(passages, self.batch_tokens))
        while waiting:
            batch = pack(waiting[0])
            try:
                results.append(self.network(batch, all_layers="AVG" in encodings))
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
        # Fetching only now lets a GPU work on one batch while the next is packed.
        order = np.argsort(np.concatenate(rows))
        return {
            encoding: np.concatenate([self.network.fetch(means[index]) for means in results])[order]
            for index, encoding in enumerate(encodings)
        }
