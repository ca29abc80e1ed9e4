"""RAND: for each word, the sentences with the smallest hash(seed, word, sentence).

That is a uniform sample of the distinct sentences. It does not depend on their order, samples of shards merge into
the sample of the whole, and a smaller sample is the start of a larger one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from hashlib import blake2b
from heapq import heappush, heappushpop
from pathlib import Path

import numpy as np

from mentionvec import store
from mentionvec.selection.finder import MentionFinder, tokens_of
from mentionvec.selection.vocabulary import Vocabulary

_WORD_MASK = (1 << 64) - 1


@dataclass(frozen=True)
class SamplingSettings:
    sentences: int
    seed: int = 0
    min_tokens: int = 6
    max_tokens: int = 64


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


class Sample:
    """Holds only the sentences that are in the sample so far."""

    def __init__(self, word_count: int, size: int) -> None:
        self._size = size
        self._heaps: list[list[tuple[int, str]]] = [[] for _ in range(word_count)]  # of (-priority, sentence)
        self._members: list[set[str]] = [set() for _ in range(word_count)]
        self.bounds = [_WORD_MASK] * word_count  # no higher priority value can enter

    def offer(self, word: int, priority: int, sentence: str) -> None:
        heap, members = self._heaps[word], self._members[word]
        if priority > self.bounds[word] or sentence in members:
            return
        members.add(sentence)
        if len(heap) < self._size:
            heappush(heap, (-priority, sentence))
        else:
            members.remove(heappushpop(heap, (-priority, sentence))[1])
            self.bounds[word] = -heap[0][0]

    def ranked(self, word: int) -> list[tuple[int, str]]:
        """(priority, sentence), smallest first."""
        return [(-negated, sentence) for negated, sentence in sorted(self._heaps[word], reverse=True)]

    def save(self, path: Path, inputs: Sequence[Path], settings: SamplingSettings) -> None:
        rows: dict[str, int] = {}  # a sentence is stored once, however many words it serves
        with store.write(path, "candidates", inputs=inputs, settings=asdict(settings)) as writer:
            heaps = self._heaps
            writer.put("RAND/words", np.repeat(np.arange(len(heaps), dtype=np.int32), [len(heap) for heap in heaps]))
            writer.put("RAND/priorities", np.fromiter((-negated for heap in heaps for negated, _ in heap), np.uint64))
            places = (rows.setdefault(sentence, len(rows)) for heap in heaps for _, sentence in heap)
            writer.put("RAND/rows", np.fromiter(places, np.int32))
            writer.append_texts("sentences", list(rows))

    def merge(self, path: Path) -> None:
        with store.read(path, "candidates") as reader:
            sentences = reader.texts("sentences")
            columns = (reader.array(f"RAND/{name}").tolist() for name in ("words", "priorities", "rows"))
            for word, priority, row in zip(*columns, strict=True):
                self.offer(word, priority, sentences[row])


def sample_sentences(sentences: Iterable[str], vocabulary: Vocabulary, settings: SamplingSettings) -> Sample:
    finder = MentionFinder(vocabulary)
    sample = Sample(len(vocabulary.words), settings.sentences)
    # A sentence is hashed once; each word then permutes the hashes by its own odd multiplier.
    multipliers = [_hash(f"{settings.seed} {word}") | 1 for word in vocabulary.words]
    bounds = sample.bounds
    for sentence in sentences:
        tokens = tokens_of(sentence)
        if settings.min_tokens <= len(tokens) <= settings.max_tokens and (words := finder.words_in(tokens)):
            sentence_hash = _hash(sentence)
            for word in words:
                priority = sentence_hash * multipliers[word] & _WORD_MASK
                if priority <= bounds[word]:
                    sample.offer(word, priority, sentence)
    return sample
