"""What the sides' own names show of single words: which ones synonyms swap or drop, and which tell concepts apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.words import MOST_COMPARED_WORDS, Words

_NOTHING = ""  # in the place of a word that is left out
_MOST_COMPARED = 20  # names that differ in one word
_LEAST_DROPS = 2


class Usage:
    def __init__(self, sides: Sequence[Side], words: Sequence[Sequence[Words]]) -> None:
        self._between_synonyms: Counter[frozenset[str]] = Counter()
        self._between_concepts: Counter[frozenset[str]] = Counter()
        for side, names in zip(sides, words, strict=True):
            for pair, is_one_concept in _minimal_pairs(side, names):
                (self._between_synonyms if is_one_concept else self._between_concepts)[pair] += 1

    def are_swapped(self, word: str, other: str) -> bool:
        """As "renal" and "kidney" may be."""
        pair = frozenset((word, other))
        return self._between_synonyms[pair] > self._between_concepts[pair]

    def is_dropped(self, word: str) -> bool:
        return self._between_synonyms[frozenset((word, _NOTHING))] >= _LEAST_DROPS and self.are_swapped(word, _NOTHING)

    def contrast(self, word: str, other: str) -> bool:
        """As "acute" and "chronic" do."""
        pair = frozenset((word, other))
        return self._between_concepts[pair] > self._between_synonyms[pair]


def _minimal_pairs(side: Side, names: Sequence[Words]) -> Iterator[tuple[frozenset[str], bool]]:
    """The words in which alone two names differ, and whether those name one concept."""
    fillers: dict[int, list[tuple[str, int]]] = defaultdict(list)
    for name, words in zip(side.names, names, strict=True):
        whole = frozenset(words)
        for word in (_NOTHING, *sorted(whole)[:MOST_COMPARED_WORDS]):
            rest = whole - {word}
            key = hash(rest if rest else name.row)  # any two single words would differ in one
            if len(fillers[key]) < _MOST_COMPARED:
                fillers[key].append((word, name.row))
    for own in fillers.values():
        for (word, row), (other, its_row) in combinations(own, 2):
            if word != other:
                yield frozenset((word, other)), row == its_row
