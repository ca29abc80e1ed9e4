"""Which axioms can bear on a class. It is a coarse form of a locality-based module, and errs towards more."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

_NAME = re.compile(
    r'"(?:[^"\\]|\\.)*+"|<(?!http://www\.w3\.org/(?:2002/07/owl|2001/XMLSchema|2000/01/rdf-))([^>]*)>|(_:\w+)'
)
_EVERYTHING = ""  # the trigger of an axiom that holds of all things
_ABOUT_FIRST = re.compile(
    r"(SubClassOf|Sub\w+PropertyOf|\w+Property(Domain|Range))\(<(?!http://www\.w3\.org/2002/07/owl)"
)
_INERT = re.compile(r"Declaration|Disjoint(Classes|\w+Properties)\((<[^>]*> ?)*\)$")  # they bring in no further name
_ABOUT_CLASSES = ("SubClassOf", "EquivalentClasses", "DisjointClasses", "DisjointUnion", "Reflexive", "Unread")
_TRUE_OF_ANYTHING = re.compile(r"Complement|AllValues|Cardinality|owl(#|:)Thing|^Reflexive")
_GUARDED = re.compile(r"EquivalentClasses\(<[^>]*> ObjectIntersectionOf\(<(?![^>]*#Thing>)")


def names_in(line: str) -> list[str]:
    return [iri or unnamed for iri, unnamed in _NAME.findall(line) if iri or unnamed]


class Dependence:
    """A name brings in the axioms that are about it, and they their other names."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._about: dict[str, list[str]] = defaultdict(list)
        self._using: dict[str, list[str]] = defaultdict(list)
        self._inert: list[tuple[str, set[str]]] = []
        for line in lines:
            if _INERT.match(line):
                self._inert.append((line, set(names_in(line))))
                continue
            for name in _triggers(line):
                self._about[name].append(line)
            for name in names_in(line):
                self._using[name].append(line)

    def around(self, new: Sequence[str]) -> tuple[set[str], set[str]]:
        """The names that the new axioms can affect, and all axioms that can bear on those names."""
        affected = _closure(chain.from_iterable(map(_triggers, new)), self._using, _triggers)[0]
        if _EVERYTHING in affected:
            affected |= {*self._about, *self._using, *(name for _, names in self._inert for name in names)}
        start = chain(affected, [_EVERYTHING], *map(names_in, new))
        reached, lines = _closure(start, self._about, names_in)
        lines |= {line for line, names in self._inert if len(names & reached) >= min(len(names), 2)}
        return affected, lines


def _triggers(line: str) -> list[str]:
    names = names_in(line)
    if _ABOUT_FIRST.match(line):
        return names[:1]
    if line.startswith("ClassAssertion"):
        return names[-1:]
    if line.partition("(")[0].endswith("PropertyAssertion"):
        return names[1:]
    if line.startswith(_ABOUT_CLASSES) and _TRUE_OF_ANYTHING.search(line) and not _GUARDED.match(line):
        return [*names, _EVERYTHING]
    return names


def _closure(
    start: Iterable[str], lines_of: dict[str, list[str]], names_of: Callable[[str], list[str]]
) -> tuple[set[str], set[str]]:
    names = set(start)
    lines: set[str] = set()
    frontier = set(names)
    while frontier:
        met = {line for name in frontier for line in lines_of.get(name, ())} - lines
        lines |= met
        frontier = {name for line in met for name in names_of(line)} - names
        names |= frontier
    return names, lines
