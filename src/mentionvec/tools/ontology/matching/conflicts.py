"""The parts in which two similar names differ, if their form shows that those make them names of two things."""

from collections.abc import Iterator, Sequence
from itertools import product

from mentionvec.tools.ontology.matching.minimal_pairs import Usage
from mentionvec.tools.ontology.matching.words import Words, own_words

Parts = tuple[str, str]  # the left name's and the right's; one may be empty
_NEGATIONS = frozenset({"no", "non", "not", "without", "except", "excluding"})
_ENDS_NEGATION = frozenset({"with", "but"})
_NEGATING_PREFIXES = frozenset({"a", "ab", "an", "anti", "de", "dis", "il", "im", "in", "ir", "non", "un"})
_LEAST_ROOT = 4  # letters
_PREFIX_LENGTHS = range(1, 6)
_MOST_OTHER_WORDS = 3  # on a side, beside which a prefix still decides


def conflict_of(first: Words, second: Words, usage: Usage) -> Parts | None:
    return next(_conflicts(first, second, usage), None)


def _conflicts(first: Words, second: Words, usage: Usage) -> Iterator[Parts]:
    ours, theirs = own_words(first, second)
    our_codes, their_codes = ([word for word in own if word[0].isdigit() or len(word) == 1] for own in (ours, theirs))
    if our_codes and their_codes:
        yield " ".join(our_codes), " ".join(their_codes)
    yield from _denied(first, second)
    yield from ((ours, theirs) for theirs, ours in _denied(second, first))
    if len(ours) == len(theirs) == 1 and usage.contrast(*ours, *theirs):
        yield ours[0], theirs[0]
    if max(len(ours), len(theirs)) <= _MOST_OTHER_WORDS:
        yield from (pair for pair in product(ours, theirs) if _differ_in_prefix(*pair) and not usage.are_swapped(*pair))


def _denied(first: Words, second: Words) -> Iterator[Parts]:
    """A word that the first name negates and the second asserts, as each has it."""
    if _NEGATIONS.isdisjoint(first):
        return
    negated, asserted = _by_polarity(first)
    also_negated, stated = _by_polarity(second)
    for word, negation in negated.items():
        if word in stated and word not in asserted and word not in also_negated:
            is_added = second[second.index(word) - 1] == "with"
            if is_added or first[first.index(word) - 1] == negation:  # further on, the scope is unclear
                yield f"{negation} {word}", f"with {word}" if is_added else word


def _by_polarity(words: Sequence[str]) -> tuple[dict[str, str], set[str]]:
    """The negated words, each with its negation, and the others."""
    negated: dict[str, str] = {}
    asserted = set()
    negation = ""
    for word in words:
        if word in _NEGATIONS or word in _ENDS_NEGATION:
            negation = word if word in _NEGATIONS else ""
        elif negation:
            negated.setdefault(word, negation)
            negation = "" if negation == "non" else negation
        else:
            asserted.add(word)
    return negated, asserted


def _differ_in_prefix(word: str, other: str) -> bool:
    """As "systolic" and "diastolic" do, or "organic" and "inorganic". "Polyneuropathy" only says more."""
    if word[-_LEAST_ROOT:] != other[-_LEAST_ROOT:]:
        return False
    root = max(size for size in range(min(len(word), len(other)) + 1) if word.endswith(other[len(other) - size :]))
    shorter, longer = sorted((word[:-root], other[:-root]), key=len)
    return len(longer) <= root and len(longer) in _PREFIX_LENGTHS and (bool(shorter) or longer in _NEGATING_PREFIXES)
