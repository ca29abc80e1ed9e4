"""PMI: sentences that hold the word and one of the tokens most associated with it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Self

import numpy as np

from mentionvec.io import store
from mentionvec.pipeline.selection.candidates import Candidate, Candidates
from mentionvec.pipeline.selection.cooccurrence import MAX_PAIRS, PairCounts
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.sampling import LAST_PRIORITY, Sample, text_hash, word_multipliers
from mentionvec.pipeline.selection.searches import JointVocabulary, Search
from mentionvec.pipeline.selection.tokens import tokens_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary

NEIGHBOURS = 20  # a word's neighbour of rank r has the candidate key word * NEIGHBOURS + r


@dataclass(frozen=True)
class Neighbours:
    lists: list[list[str]]  # by word, best first

    @classmethod
    def rank(cls, paths: Sequence[Path], vocabulary: Vocabulary, min_count: int, max_pairs: int = MAX_PAIRS) -> Self:
        counts = PairCounts(paths, len(vocabulary.words))
        lists = []
        rows = zip(counts.rows(max_pairs), counts.word_counts.tolist(), _own_tokens(vocabulary), strict=True)
        for (tokens, together), word_count, own in rows:
            alone = counts.token_counts[tokens]
            kept = (together >= min_count) & (together.astype(np.int64) * counts.sentences > word_count * alone)
            # For one word, PMI rises with this share. Equal fractions give equal floats, so ties stay ties.
            share = together[kept] / alone[kept]
            tokens = tokens[kept]
            together = together[kept]
            near_top = share >= np.sort(share)[-NEIGHBOURS - len(own) :].min(initial=np.inf)
            names = [counts.tokens[token] for token in tokens[near_top]]
            ranked = sorted(zip(-share[near_top], -together[near_top], names, strict=True))
            lists.append([name for _, _, name in ranked if name not in own][:NEIGHBOURS])
        return cls(lists)

    def save(self, path: Path, inputs: Sequence[Path], min_count: int) -> None:
        with store.write(path, "neighbours", inputs=inputs, settings={"min_count": min_count}) as writer:
            writer.append_texts("tokens", [token for tokens in self.lists for token in tokens])
            writer.put("ends", np.cumsum([len(tokens) for tokens in self.lists]))

    @classmethod
    def load(cls, path: Path) -> Self:
        with store.read(path, "neighbours") as reader:
            tokens = reader.texts("tokens")
            return cls([tokens[start:stop] for start, stop in pairwise([0, *reader.array("ends").tolist()])])


def _own_tokens(vocabulary: Vocabulary) -> list[set[str]]:
    """Each word's forms and their parts, singular and plural: "ice", "cream" and "creams" for ice cream."""
    own: list[set[str]] = [set() for _ in vocabulary.words]
    for form, words in (*vocabulary.forms.items(), *vocabulary.plurals.items()):
        for part in tokens_of(form.replace("-", " "), vocabulary.language):
            for word in words:
                own[word] |= {part, f"{part}s", f"{part}es", part.removesuffix("s"), part.removesuffix("es")}
    return own


def sample_with_neighbours(
    sentences: Iterable[str], searches: Sequence[Search], neighbours: Neighbours
) -> list[Iterator[Candidate]]:
    """Each search's sample. The neighbours are those of the searches' joint vocabulary, whatever their seeds."""
    vocabulary = JointVocabulary.for_sampling(searches)
    ranked = JointVocabulary.join([search.vocabulary for search in searches])
    lists = dict(zip(chain(*vocabulary.places), (neighbours.lists[n] for n in chain(*ranked.places)), strict=True))
    keys = {word: dict(zip(tokens, _keys([word]), strict=False)) for word, tokens in lists.items()}
    sample = Sample([size for size in vocabulary.sizes(searches, "PMI") for _ in range(NEIGHBOURS)])
    finder = MentionFinder(vocabulary)
    multipliers = word_multipliers(vocabulary)
    settings = searches[0].settings
    for sentence in sentences:
        tokens = finder.tokens_of(sentence)
        if settings.admits(tokens):
            for word in finder.words_in(sentence, tokens):
                present = keys[word].keys() & tokens
                if present and settings.avoid_names and finder.targets_a_name(sentence, word):
                    continue
                for token in present:
                    sample.offer(keys[word][token], text_hash(sentence) * multipliers[word] & LAST_PRIORITY, sentence)
    by_search = zip(searches, vocabulary.places, strict=True)
    return [sample.part(_keys(places), search.settings.sentences) for search, places in by_search]


def _keys(words: Iterable[int]) -> Iterator[int]:
    return (word * NEIGHBOURS + rank for word in words for rank in range(NEIGHBOURS))


def cycle_neighbours(candidates: Candidates, word_count: int, size: int) -> list[list[int]]:
    """Each word's places among the candidates: round after round, one unused sentence from each neighbour."""
    places = candidates.places(word_count * NEIGHBOURS)
    priorities = candidates.table["priorities"]

    def cycle(word: int) -> Iterator[int]:
        queues = [iter(queue) for queue in places[word * NEIGHBOURS : (word + 1) * NEIGHBOURS]]
        used = set()
        while queues:
            queue = queues.pop(0)
            place = next((place for place in queue if priorities[place] not in used), None)
            if place is not None:
                used.add(priorities[place])
                queues.append(queue)
                yield place

    return [list(islice(cycle(word), size)) for word in range(word_count)]
