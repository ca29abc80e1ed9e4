"""Names that differ only in spelling, number or order, by a typo, or as an acronym."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from mentionvec.tools.ontology.matching.abbreviations import abbreviates, initials_of, signatures_of
from mentionvec.tools.ontology.matching.conflicts import Parts
from mentionvec.tools.ontology.matching.differences import difference_of
from mentionvec.tools.ontology.matching.sides import Name, Side
from mentionvec.tools.ontology.matching.words import MOST_COMPARED_WORDS, Words, base_forms, content_of, words_in

_MOST_BEARERS = 30  # of one key that are compared, so that the work stays linear
_LEAST_FOR_TYPO = 5  # letters
_DOUBTFUL = 0.91  # the score of the same words with a difference that may matter
_BY_SYNONYM = 0.95  # of the score, for each name that is no label


class Likeness(NamedTuple):
    score: float
    evidence: str
    is_sure: bool = True
    conflict: Parts | None = None  # what shows the names to be of different things
    names: tuple[int, int] = (0, 0)  # their places


SAME = Likeness(1.0, "the same words")
VARIANT = Likeness(0.98, "a plural or another spelling")
REORDERED = Likeness(0.92, "the same words in another order")
TYPO = Likeness(0.9, "one letter apart", is_sure=False)
ACRONYM = Likeness(0.88, "an abbreviation", is_sure=False)
Pair = tuple[int, int]  # the rows of two concepts


class Spellings:
    """The names of both sides as words."""

    def __init__(self, left: Side, right: Side) -> None:
        self._sides = (left, right)
        self._written = [[words_in(name.text) for name in side.names] for side in self._sides]
        bases = base_forms(words for names in self._written for words in names)
        self._bases = bases
        self.words = [[content_of(tuple(map(bases.__getitem__, own))) for own in names] for names in self._written]
        self._typos = _typos(*({word for words in names for word in words} for names in self.words))

    @property
    def doubtful_words(self) -> list[str]:
        """Those of which one may be another misspelt, unless both are real words."""
        places = {left for left, _ in self._by_typos(())}
        return sorted({word for place in places for word in self._mistyped(place)})

    def likenesses(self, real_words: Collection[str]) -> dict[Pair, Likeness]:
        """The best for each pair of concepts that has any."""
        stages = (
            (SAME, self._sharing(self._written, _letters)),
            (VARIANT, self._sharing(self.words, "".join)),
            (REORDERED, self._sharing(self.words, _bag)),
            (TYPO, self._by_typos(real_words)),
            (ACRONYM, self._by_acronyms()),
        )
        best: dict[Pair, Likeness] = {}
        for kind, pairs in stages:
            for left, right in pairs:
                names = (self._sides[0].names[left], self._sides[1].names[right])
                pair = (names[0].row, names[1].row)
                likeness = _between(names, self._checked(names, kind))._replace(names=(left, right))
                if pair not in best or _strength(likeness) > _strength(best[pair]):
                    best[pair] = likeness
        return best

    def _checked(self, names: Sequence[Name], kind: Likeness) -> Likeness:
        """The words were compared without their signs, case, small words and order, which can all matter."""
        difference = difference_of(names[0].text, names[1].text, self._bases) if kind.is_sure else None
        if not difference:
            return kind
        conflict = difference.parts if difference.is_conflict else None
        return Likeness(_DOUBTFUL, f"much the same words, but {difference}", False, conflict)

    def _sharing(self, names: Sequence[Sequence[Words]], key: Callable[[Words], Hashable]) -> Iterator[Pair]:
        bearers = _bearers((key(words), place) for place, words in enumerate(names[1]))
        for place, words in enumerate(names[0]):
            yield from (
                (place, other) for other in bearers.get(key(words), ()) if _digits(words) == _digits(names[1][other])
            )

    def _mistyped(self, place: int) -> Iterator[str]:
        for word in self.words[0][place]:
            if word in self._typos:
                yield from (word, *self._typos[word])

    def _by_typos(self, real_words: Collection[str]) -> Iterator[Pair]:
        bearers = _bearers((words, place) for place, words in enumerate(self.words[1]))
        for place, words in enumerate(self.words[0]):
            for at, word in enumerate(words[:MOST_COMPARED_WORDS]):
                for other in self._typos.get(word, ()):
                    if word not in real_words or other not in real_words:
                        yield from ((place, found) for found in bearers.get((*words[:at], other, *words[at + 1 :]), ()))

    def _by_acronyms(self) -> Iterator[Pair]:
        left, right = ([name.text for name in side.names] for side in self._sides)
        yield from _abbreviations(left, right)
        yield from ((long, short) for short, long in _abbreviations(right, left))


def _abbreviations(shorts: Sequence[str], longs: Sequence[str]) -> Iterator[Pair]:
    asked = [(place, signature) for place, text in enumerate(shorts) for signature in signatures_of(text)]
    if asked:
        bearers = _bearers((initials, place) for place, text in enumerate(longs) for initials in initials_of(text))
        for place, signature in asked:
            yield from ((place, long) for long in bearers.get(signature, ()) if abbreviates(shorts[place], longs[long]))


def _between(names: Sequence[Name], kind: Likeness) -> Likeness:
    synonyms = [name.text for name in names if not name.is_label]
    if not synonyms:
        return kind
    quoted = " and ".join(f"“{text}”" for text in synonyms)
    evidence = f"{kind.evidence}, by the synonym{'s' * (len(synonyms) > 1)} {quoted}"
    score = kind.score * _BY_SYNONYM ** len(synonyms)
    return Likeness(score, evidence, kind.is_sure and len(synonyms) == 1, kind.conflict)


def _strength(likeness: Likeness) -> tuple[bool, bool, float]:
    return not likeness.conflict, likeness.is_sure, likeness.score


def _bearers(keyed: Iterable[tuple[Hashable, int]]) -> dict[Hashable, list[int]]:
    bearers: dict[Hashable, list[int]] = defaultdict(list)
    for key, place in keyed:
        if len(bearers[key]) < _MOST_BEARERS:
            bearers[key].append(place)
    return bearers


def _letters(words: Words) -> Hashable:
    return "".join(word.rstrip("+#") for word in words)


def _bag(words: Words) -> Hashable:
    return tuple(sorted(words))


def _digits(words: Words) -> Words:
    return tuple(word for word in words if word[0].isdigit())


def _typos(left: Collection[str], right: Collection[str]) -> dict[str, set[str]]:
    """For a left word, the right ones that a letter dropped, added, changed or swapped would give."""
    by_remainder = defaultdict(set)
    for word in filter(str.isalpha, right):
        for remainder in _remainders(word):
            by_remainder[remainder].add(word)
    typos = {}
    for word in filter(str.isalpha, left):
        near = {other for remainder in _remainders(word) for other in by_remainder.get(remainder, ())}
        others = {other for other in near if _is_typo(word, other)}
        if others:
            typos[word] = others
    return typos


def _remainders(word: str) -> list[str]:
    """The first letter stays: it is rarely mistyped, and often tells two words apart."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))] if 3 < len(word) < 40 else []


def _is_typo(word: str, other: str) -> bool:
    if max(len(word), len(other)) < _LEAST_FOR_TYPO:
        return False
    if len(word) != len(other):
        return True
    places = [at for at, letter in enumerate(word) if letter != other[at]]
    is_swap = len(places) == 2 and places[1] == places[0] + 1 and sorted(word) == sorted(other)
    return len(places) == 1 or is_swap
