"""RAND, INTRO, POS and ENUM: for each word, the fitting sentences with the smallest hash(seed, word, sentence).

That is a uniform sample of the distinct sentences. It does not depend on their order, samples of shards merge into
the sample of the whole, and a smaller sample is the start of a larger one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from hashlib import blake2b
from heapq import heappush, heappushpop

from mentionvec.core.records import Page
from mentionvec.selection.candidates import Candidate
from mentionvec.selection.finder import MentionFinder, tokens_of
from mentionvec.selection.settings import SelectionSettings
from mentionvec.selection.strategies import SAMPLED
from mentionvec.selection.vocabulary import Vocabulary

LAST_PRIORITY = (1 << 64) - 1


def text_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def word_multipliers(vocabulary: Vocabulary, seed: int) -> list[int]:
    """An odd number for each word, which permutes the sentences' 64-bit hashes, so each is hashed only once."""
    return [text_hash(f"{seed} {word}") | 1 for word in vocabulary.words]


class Sample:
    """For each key, the sentences with the smallest priorities so far."""

    def __init__(self, key_count: int, size: int) -> None:
        self._size = size
        self._heaps: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)  # of (-priority, sentence)
        self._members: set[int] = set()  # key and priority, as one number
        self.bounds = [LAST_PRIORITY] * key_count  # no higher priority value can enter

    def offer(self, key: int, priority: int, sentence: str) -> None:
        member = key << 64 | priority
        if priority > self.bounds[key] or member in self._members:
            return
        self._members.add(member)
        heap = self._heaps[key]
        if len(heap) < self._size:
            heappush(heap, (-priority, sentence))
        else:
            negated, _ = heappushpop(heap, (-priority, sentence))
            self._members.remove(key << 64 | -negated)
            self.bounds[key] = -heap[0][0]

    def __iter__(self) -> Iterator[Candidate]:
        return ((key, -negated, sentence) for key, heap in self._heaps.items() for negated, sentence in heap)


def sample_pages(
    pages: Iterable[Page], vocabulary: Vocabulary, settings: SelectionSettings, sources: Collection[str] = ("RAND",)
) -> dict[str, Sample]:
    """Each source's sample of the pages, all made in one pass."""
    finder = MentionFinder(vocabulary)
    multipliers = word_multipliers(vocabulary, settings.seed)
    samples = {source: Sample(len(vocabulary.words), settings.sentences) for source in sources}
    in_lead = [(source, sample, sample.bounds, SAMPLED[source].target) for source, sample in samples.items()]
    in_body = [entry for entry in in_lead if not SAMPLED[entry[0]].lead_only]
    shift = int(settings.avoid_names)  # frees the highest bit, to mark names
    for page in pages:
        for place, sentence in enumerate(page.sentences):
            tokens = tokens_of(sentence)
            words = finder.words_in(tokens) if settings.admits(tokens) else set()
            if not words:
                continue
            sentence_hash = text_hash(sentence)
            occurrences = None
            eligible = in_lead if place < page.lead else in_body
            for source, sample, bounds, is_target in eligible:
                fitting = words
                if is_target:
                    occurrences = occurrences or finder.occurrences(sentence, tokens)
                    fitting = {word for word, occurrence in occurrences if is_target(occurrence)}
                for word in fitting:
                    priority = (sentence_hash * multipliers[word] & LAST_PRIORITY) >> shift
                    if priority > bounds[word]:
                        continue
                    if not (settings.avoid_names and finder.targets_a_name(sentence, word, is_target)):
                        sample.offer(word, priority, sentence)
                    elif source == "RAND":  # it keeps them for last, so that no word loses its coverage
                        sample.offer(word, priority | 1 << 63, sentence)
    return samples
