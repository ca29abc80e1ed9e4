"""What becomes of the words in which two names differ: they may be related, implied, defined, or in contrast."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from mentionvec.tools.ontology.matching.abbreviations import is_clipped
from mentionvec.tools.ontology.matching.minimal_pairs import Usage
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.words import Words, own_words, stem_of, stems_of


class Overlap(NamedTuple):
    defined: float  # the greater share of one name's own words that the other's definition has
    is_accounted: bool  # no word is left over
    contrasts: bool  # some of their words tell other concepts apart


class Overlaps:
    def __init__(
        self, sides: Sequence[Side], words: Sequence[Sequence[Words]], glosses: Sequence[Sequence[str]], usage: Usage
    ) -> None:
        self._sides = sides
        self._words = words
        self._glosses = glosses
        self._usage = usage
        self._defining = cache(self._defining_stems)
        self._implied = cache(self._implied_words)

    def of(self, left: int, right: int) -> Overlap:
        """Of two names, by their places."""
        ours, theirs = own_words(self._words[0][left], self._words[1][right])
        our_row = self._sides[0].names[left].row
        their_row = self._sides[1].names[right].row
        return Overlap(
            defined=max(_share_in(ours, self._defining(1, their_row)), _share_in(theirs, self._defining(0, our_row))),
            is_accounted=self._are_accounted(ours, theirs, self._implied(1, their_row))
            and self._are_accounted(theirs, ours, self._implied(0, our_row)),
            contrasts=any(self._usage.contrast(*pair) for pair in product(ours, theirs)),
        )

    def are_related(self, word: str, other: str) -> bool:
        """Such as "larynx" and "laryngeal", or two that the sides' own synonyms swap."""
        if not word.isalpha() or self._usage.contrast(word, other):
            return False
        stem = max(min(len(word), len(other)) - 2, 4)
        is_short = is_clipped(word, other) or is_clipped(other, word)
        return word[:stem] == other[:stem] or is_short or self._usage.are_swapped(word, other)

    def _are_accounted(self, words: Sequence[str], counterparts: Sequence[str], implied: Collection[str]) -> bool:
        rest = (word for word in words if word not in implied and not self._usage.is_dropped(word))
        return all(any(self.are_related(word, other) for other in counterparts) for word in rest)

    def _defining_stems(self, side: int, row: int) -> frozenset[str]:
        gloss = self._glosses[side][row]
        return frozenset(stems_of(gloss) if gloss else ())

    def _implied_words(self, side: int, row: int) -> frozenset[str]:
        """Those of a concept's near ancestors: a "femur" that is a "bone" is a "femur bone"."""
        return frozenset(word for above in self._sides[side].near_ancestors(row) for word in self._words[side][above])


def _share_in(words: Sequence[str], stems: Collection[str]) -> float:
    return sum(stem_of(word) in stems for word in words) / len(words) if words and stems else 0
