"""How much of two names is accounted for: by shared or related words, or by what their ancestors imply."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from mentionvec.tools.ontology.matching.abbreviations import is_clipped
from mentionvec.tools.ontology.matching.minimal_pairs import Usage
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.words import MOST_COMPARED_WORDS, Words, words_in

_STEM = 5  # letters
_RELATED = 0.85  # of the weight of an equal word
_IMPLIED = 0.7
_MOST_BEARERS = 25  # of a word that proposes candidates


class Overlap(NamedTuple):
    share: float  # of both names' words, by their rarity
    defined: float  # the greater share of one name's own words that the other's definition has
    is_accounted: bool  # no word is left over
    is_narrower: bool  # one has all the other's words, and more
    contrasts: bool  # some of their words tell other concepts apart
    numbers_differ: bool


class Overlaps:
    def __init__(
        self, sides: Sequence[Side], words: Sequence[Sequence[Words]], glosses: Sequence[Sequence[str]]
    ) -> None:
        self._glosses = glosses
        self._defining = cache(self._defining_stems)
        self._sides = sides
        self._words = words
        counts = Counter(word for names in words for own in names for word in set(own))
        total = sum(map(len, words))
        self._weights = {word: math.log(1 + total / count) for word, count in counts.items()}
        self._usage = Usage(sides, words)
        self._are_related = cache(self._related)
        self._implied = cache(self._implied_words)

    def sharing_rare_words(self, count: int) -> Iterator[tuple[int, int]]:
        """For each left name, the right ones with which it shares most."""
        bearers = defaultdict(list)
        for place, words in enumerate(self._words[1]):
            for stem in {word[:_STEM] for word in words}:
                bearers[stem].append(place)
        for place, words in enumerate(self._words[0]):
            shared: Counter[int] = Counter()
            for stem in dict.fromkeys(word[:_STEM] for word in words):
                shared.update(bearers[stem] if len(bearers[stem]) <= _MOST_BEARERS else ())
            best = sorted(shared, key=lambda other: (-shared[other], len(self._words[1][other])))
            yield from ((place, other) for other in best[:count])

    def of(self, left: int, right: int) -> Overlap:
        """Of two names, by their places."""
        first = self._words[0][left]
        second = self._words[1][right]
        shared = {*first} & {*second}
        own = [word for word in first if word not in shared]
        other = [word for word in second if word not in shared]
        rows = self._sides[0].names[left].row, self._sides[1].names[right].row
        credits = self._credits(own, other, self._implied(1, rows[1])) | self._credits(
            other, own, self._implied(0, rows[0])
        )
        lack = sum((1 - credit) * self._weights[word] for word, credit in credits.items())
        return Overlap(
            share=1 - lack / sum(self._weights[word] for word in (*first, *second)),
            defined=max(
                self._share_in(own, self._defining(1, rows[1])), self._share_in(other, self._defining(0, rows[0]))
            ),
            is_accounted=all(credits.values()),
            is_narrower=bool(own) != bool(other) and not all(credits.values()),
            contrasts=any(
                self._usage.contrast(word, its)
                for word in own[:MOST_COMPARED_WORDS]
                for its in other[:MOST_COMPARED_WORDS]
            ),
            numbers_differ=any(word[0].isdigit() or len(word) == 1 for word in credits),
        )

    def _credits(self, words: Sequence[str], counterparts: Sequence[str], implied: Collection[str]) -> dict[str, float]:
        credits = {}
        for place, word in enumerate(words):
            compared = counterparts[:MOST_COMPARED_WORDS] if place < MOST_COMPARED_WORDS else ()
            if any(self._are_related(word, other) for other in compared):
                credits[word] = _RELATED
            else:
                credits[word] = _IMPLIED if word in implied or self._usage.is_dropped(word) else 0
        return credits

    def _share_in(self, words: Sequence[str], stems: Collection[str]) -> float:
        if not words or not stems:
            return 0
        found = sum(self._weights[word] for word in words if word[:_STEM] in stems)
        return found / sum(self._weights[word] for word in words)

    def _defining_stems(self, side: int, row: int) -> frozenset[str]:
        return frozenset(word[:_STEM] for word in words_in(self._glosses[side][row]) if word)

    def _related(self, word: str, other: str) -> bool:
        """Such as "larynx" and "laryngeal", or two that the sides' own synonyms swap."""
        if self._usage.contrast(word, other):
            return False
        stem = max(min(len(word), len(other)) - 2, 4)
        shares_stem = word[:stem] == other[:stem]
        is_short = is_clipped(*sorted((word, other), key=len)) and word.isalpha()
        return (shares_stem and word.isalpha()) or is_short or (self._usage.are_swapped(word, other) and word.isalpha())

    def _implied_words(self, side: int, row: int) -> frozenset[str]:
        """Those of a concept's near ancestors: a "femur" that is a "bone" is a "femur bone"."""
        return frozenset(word for above in self._sides[side].near_ancestors(row) for word in self._words[side][above])
