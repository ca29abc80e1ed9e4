"""The sampled strategies: for each word, the fitting sentences with the smallest hash(seed, word, sentence).

That is a uniform sample of the distinct sentences. It does not depend on their order, samples of shards merge into
the sample of the whole, and a smaller sample is the start of a larger one. A strategy that ranks puts its score in
front of that hash.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from heapq import heappush, heappushpop
from struct import Struct

from mentionvec.core.records import Page
from mentionvec.pipeline.selection.candidates import Candidate
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.searches import JointVocabulary, Search
from mentionvec.pipeline.selection.strategies import Occurrence, sampled_strategies
from mentionvec.pipeline.selection.tokens import tokens_of

LAST_PRIORITY = (1 << 64) - 1
_FLOAT32 = Struct(">f")
_LARGEST = 3e38


def text_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


@lru_cache(maxsize=1024)
def priority_of(score: float) -> int:
    """A higher score gives a smaller priority, as far as float32 can tell. Its low 32 bits are left for ties."""
    bits = int.from_bytes(_FLOAT32.pack(min(max(score, -_LARGEST), _LARGEST) + 0.0))  # adding 0 makes -0 into 0
    return (bits if bits >> 31 else bits ^ 0x7FFF_FFFF) << 32


def word_multipliers(vocabulary: JointVocabulary) -> list[int]:
    """An odd number for each word, which permutes the sentences' 64-bit hashes, so each is hashed only once."""
    return [text_hash(f"{seed} {word}") | 1 for seed, word in zip(vocabulary.seeds, vocabulary.words, strict=True)]


class Sample:
    """For each key, the sentences with the smallest priorities so far."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self._sizes = sizes
        self._heaps: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)  # of (-priority, sentence)
        self._members: set[int] = set()  # key and priority, as one number
        self.bounds = [LAST_PRIORITY if size else -1 for size in sizes]  # no higher priority value can enter

    def offer(self, key: int, priority: int, sentence: str) -> None:
        member = key << 64 | priority
        if priority > self.bounds[key] or member in self._members:
            return
        self._members.add(member)
        heap = self._heaps[key]
        if len(heap) < self._sizes[key]:
            heappush(heap, (-priority, sentence))
        else:
            negated, _ = heappushpop(heap, (-priority, sentence))
            self._members.remove(key << 64 | -negated)
            self.bounds[key] = -heap[0][0]

    def part(self, keys: Iterable[int], size: int) -> Iterator[Candidate]:
        """The best few sentences of these keys, which are numbered anew from 0."""
        for number, key in enumerate(keys):
            heap = self._heaps.get(key, ())
            for negated, sentence in heap if len(heap) <= size else sorted(heap)[-size:]:
                yield number, -negated, sentence


def sample_pages(
    pages: Iterable[Page],
    searches: Sequence[Search],
    watch: Callable[[str, list[str]], None] | None = None,
    dropped: Counter[str] | None = None,
) -> list[dict[str, Iterator[Candidate]]]:
    """For each search, its sources' samples, all made in one pass.

    `watch` sees each usable sentence with its tokens, and `dropped` counts the others.
    """
    sampler = _Sampler(searches)
    settings = searches[0].settings
    admits = settings.admits
    language = sampler.vocabulary.language
    for page in pages:
        for place, sentence in enumerate(page.sentences):
            tokens = tokens_of(sentence, language)
            if admits(tokens):
                sampler.offer(sentence, tokens, is_lead=place < page.lead)
                if watch:
                    watch(sentence, tokens)
            elif dropped is not None:
                dropped[settings.refusal_of(tokens)] += 1
    return [
        {
            source: sample.part(places, search.settings.sentences)
            for source, sample in sampler.samples.items()
            if source in search.sources
        }
        for search, places in zip(searches, sampler.vocabulary.places, strict=True)
    ]


class _Sampler:
    def __init__(self, searches: Sequence[Search]) -> None:
        self.vocabulary = JointVocabulary.for_sampling(searches)
        sampled = sampled_strategies()
        wanted = [source for source in sampled if any(source in search.sources for search in searches)]
        self.samples = {source: Sample(self.vocabulary.sizes(searches, source)) for source in wanted}
        self._finder = MentionFinder(self.vocabulary)
        self._multipliers = word_multipliers(self.vocabulary)
        self._avoids_names = searches[0].settings.avoid_names
        self._ranking = [(self.samples[source], score) for source in wanted if (score := sampled[source].score)]
        unranked = (source for source in wanted if not sampled[source].score)
        self._in_lead = [(source, self.samples[source], sampled[source].target) for source in unranked]
        self._in_body = [entry for entry in self._in_lead if not sampled[entry[0]].lead_only]

    def offer(self, sentence: str, tokens: list[str], *, is_lead: bool) -> None:
        words = self._finder.words_in(sentence, tokens)
        if not words:
            return
        sentence_hash = text_hash(sentence)
        multipliers = self._multipliers
        shift = int(self._avoids_names)  # frees the highest bit, to mark names
        priorities = {word: (sentence_hash * multipliers[word] & LAST_PRIORITY) >> shift for word in words}
        occurrences = None
        for source, sample, is_target in self._in_lead if is_lead else self._in_body:
            bounds = sample.bounds
            fitting = {word for word, priority in priorities.items() if priority <= bounds[word]}
            if fitting and is_target:
                occurrences = occurrences or self._finder.occurrences(sentence, tokens)
                fitting = {word for word, occurrence in occurrences if word in fitting and is_target(occurrence)}
            for word in fitting:
                if not (self._avoids_names and self._finder.targets_a_name(sentence, word, is_target)):
                    sample.offer(word, priorities[word], sentence)
                elif source == "RAND":  # it keeps them for last, so that no word loses its coverage
                    sample.offer(word, priorities[word] | 1 << 63, sentence)
        for sample, score in self._ranking:
            best = _best_of_each_word(self._finder.occurrences(sentence, tokens), score, sample)
            for word, (value, occurrence) in best.items():
                if not (self._avoids_names and self._finder.is_name(word, occurrence)):
                    sample.offer(word, priority_of(value) | priorities[word] >> 32, sentence)


def _best_of_each_word(
    occurrences: Iterable[tuple[int, Occurrence]], score: Callable[[Occurrence], float], sample: Sample
) -> dict[int, tuple[float, Occurrence]]:
    """The first with the highest score, of each word for which that is good enough for the sample."""
    bounds = sample.bounds
    best: dict[int, tuple[float, Occurrence]] = {}
    for word, occurrence in occurrences:
        value = score(occurrence)
        if priority_of(value) <= bounds[word] and (word not in best or value > best[word][0]):
            best[word] = value, occurrence
    return best
