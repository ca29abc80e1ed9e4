"""How many sentences hold a listed word together with a token.

Neither step holds all pairs. A shard's counts go to disk in runs of bounded size, and the runs of all shards are summed
for a range of words at a time. Beyond that, memory grows only with the number of distinct tokens.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from mentionvec.core.stop_words import STOP_WORDS
from mentionvec.io import store
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.vocabulary import Vocabulary

MAX_PAIRS = 20_000_000  # in memory at once, at 8 bytes each and a few copies
_PAIRS_PER_SENTENCE = 500  # enough for any block's product to stay near the limit


class _Tally:
    """Counts sentences in blocks, and numbers the tokens as they appear."""

    def __init__(self, vocabulary: Vocabulary, writer: store.Writer, max_pairs: int) -> None:
        self._finder = MentionFinder(vocabulary)
        self._writer = writer
        self._max_pairs = max_pairs
        self._block: list[list[str]] = []
        self._texts: list[str] = []
        self._held = csr_array((len(vocabulary.words), 0), dtype=np.int32)
        self._runs = 0
        self._token_ids: dict[str, int] = {}
        self._sentences = 0
        self._word_counts = np.zeros(len(vocabulary.words), np.int64)
        self._token_counts = np.zeros(0, np.int64)

    def add(self, sentence: str, tokens: list[str]) -> None:
        self._block.append(tokens)
        self._texts.append(sentence)
        if len(self._block) * _PAIRS_PER_SENTENCE >= self._max_pairs:
            self._count_block()

    def finish(self) -> None:
        if self._block:
            self._count_block()
        self._write_run()
        self._writer.append_texts("tokens", list(self._token_ids))
        self._writer.put("token_counts", self._token_counts)
        self._writer.put("word_counts", self._word_counts)
        self._writer.set_metadata(sentences=self._sentences, runs=self._runs)

    def _count_block(self) -> None:
        pairs = self._pairs_in(self._texts, self._block)
        self._block = []
        self._texts = []
        self._held.resize(pairs.shape)
        if self._held.nnz + pairs.nnz > self._max_pairs:
            self._write_run()
            self._held = pairs
        else:
            self._held += pairs

    def _pairs_in(self, texts: Sequence[str], sentences: Sequence[list[str]]) -> csr_array:
        ids = self._token_ids
        words = _incidence(map(self._finder.words_in, texts, sentences), len(self._word_counts))
        content = (filter(str.isalpha, set(tokens) - STOP_WORDS) for tokens in sentences)
        tokens = _incidence(([ids.setdefault(token, len(ids)) for token in row] for row in content), None)
        tokens.resize(len(sentences), len(ids))
        self._sentences += len(sentences)
        self._word_counts += words.sum(0)
        self._token_counts = np.pad(self._token_counts, (0, len(ids) - len(self._token_counts))) + tokens.sum(0)
        return words.T.tocsr() @ tokens

    def _write_run(self) -> None:
        pairs = self._held
        for name, values in (("ends", pairs.indptr), ("tokens", pairs.indices), ("counts", pairs.data)):
            self._writer.put(f"runs/{self._runs}/{name}", values.astype(np.int32, copy=False))
        self._runs += 1


def _incidence(rows: Iterable[Iterable[int]], width: int | None) -> csr_array:
    columns = array("i")
    ends = array("i", [0])
    for row in rows:
        columns.extend(row)
        ends.append(len(columns))
    shape = (len(ends) - 1, max(columns, default=0) + 1 if width is None else width)
    return csr_array((np.ones(len(columns), np.int32), np.asarray(columns), np.asarray(ends)), shape)


@contextmanager
def counting_pairs(
    vocabulary: Vocabulary, shard: Path, output: Path, max_pairs: int = MAX_PAIRS
) -> Iterator[Callable[[str, list[str]], None]]:
    """A function to call with each of a shard's usable sentences and its tokens. The counts go to `output`."""
    with store.write(output, "pair-counts", inputs=[shard]) as writer:
        tally = _Tally(vocabulary, writer, max_pairs)
        yield tally.add
        tally.finish()


class PairCounts:
    """The counts of words, tokens and their pairs, summed over all shards."""

    def __init__(self, paths: Sequence[Path], word_count: int) -> None:
        self._paths = paths
        self._token_maps: list[NDArray[np.int32]] = []  # from each shard's numbering to the common one
        self._stored_pairs = np.zeros(word_count, np.int64)
        self.sentences = 0
        self.word_counts = np.zeros(word_count, np.int64)
        self.token_counts = np.zeros(0, np.int64)
        ids: dict[str, int] = {}
        for path in paths:
            with store.read(path, "pair-counts") as reader:
                common = np.array([ids.setdefault(token, len(ids)) for token in reader.texts("tokens")], np.int32)
                self._token_maps.append(common)
                self.sentences += reader.metadata["sentences"]
                self.word_counts += reader.array("word_counts")
                self.token_counts = np.pad(self.token_counts, (0, len(ids) - len(self.token_counts)))
                self.token_counts[common] += reader.array("token_counts")
                for run in range(reader.metadata["runs"]):
                    self._stored_pairs += np.diff(reader.array(f"runs/{run}/ends"))
        self.tokens = list(ids)

    def rows(self, max_pairs: int = MAX_PAIRS) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int32]]]:
        """For each word in turn, the tokens that share a sentence with it, and in how many sentences."""
        totals = np.cumsum([0, *self._stored_pairs])
        start = 0
        with ExitStack() as stack:
            readers = [stack.enter_context(store.read(path, "pair-counts")) for path in self._paths]
            while start < len(self.word_counts):
                stop = max(int(np.searchsorted(totals, totals[start] + max_pairs, "right")) - 1, start + 1)
                pairs = self._sum(readers, start, stop)
                for first, last in zip(pairs.indptr, pairs.indptr[1:], strict=False):
                    yield pairs.indices[first:last], pairs.data[first:last]
                start = stop

    def _sum(self, readers: Sequence[store.Reader], start: int, stop: int) -> csr_array:
        parts = []
        for reader, common in zip(readers, self._token_maps, strict=True):
            for run in range(reader.metadata["runs"]):
                ends = reader.on_disk(f"runs/{run}/ends")[start : stop + 1]
                tokens, counts = (reader.on_disk(f"runs/{run}/{n}")[ends[0] : ends[-1]] for n in ("tokens", "counts"))
                parts.append(csr_array((counts, common[tokens], ends - ends[0]), (stop - start, len(self.tokens))))
        # One product adds up the stacked parts, with no sorting and no growing intermediate sums.
        rows = np.arange(stop - start)[:, None] + (stop - start) * np.arange(len(parts))
        return _incidence(rows.tolist(), rows.size) @ vstack(parts, format="csr")
