"""What an ontology already entails or forbids. This is no full reasoner: it follows the stated hierarchies."""

from collections.abc import Iterable
from functools import cache

from mentionvec.io.ontology.axioms import SOME, SUBCLASS, Axiom, Description, Ontology


class _Reach:
    """Where links lead from a name, itself included. Links may form cycles."""

    def __init__(self, links: Iterable[tuple[str, str]]) -> None:
        self._next: dict[str, list[str]] = {}
        for start, end in links:
            self._next.setdefault(start, []).append(end)
        self.of = cache(self._walk)

    def step(self, names: Iterable[str]) -> set[str]:
        return {end for name in names for end in self._next.get(name, ())}

    def _walk(self, name: str) -> frozenset[str]:
        reached = {name}
        frontier = {name}
        while frontier := self.step(frontier) - reached:
            reached |= frontier
        return frozenset(reached)


class Hierarchy:
    def __init__(self, ontology: Ontology) -> None:
        links = [(subject, above.target) for subject, above in ontology.axioms if above.kind == SUBCLASS]
        self._up = _Reach(links)
        self._down = _Reach(link[::-1] for link in links)
        self._disjoint = _Reach([*ontology.disjoint, *(pair[::-1] for pair in ontology.disjoint)])
        self._superproperties = _Reach(ontology.subproperties)
        self._domains = _Reach(ontology.domains)
        self._restrictions: dict[str, list[Description]] = {}
        for subject, above in ontology.axioms:
            if above.kind != SUBCLASS:
                self._restrictions.setdefault(subject, []).append(above)
        self._related = _Reach([*ontology.related, *(pair[::-1] for pair in ontology.related)])
        self._has_related = bool(ontology.related)
        self._has_disjoint = bool(ontology.disjoint)
        self._excluded = cache(self._excluded_classes)

    def ancestors(self, name: str) -> frozenset[str]:
        """The class itself included."""
        return self._up.of(name)

    def descendants(self, name: str) -> frozenset[str]:
        return self._down.of(name)

    def admits(self, axiom: Axiom) -> bool:
        return not (self.entails(axiom) or self.forbids(axiom))

    def entails(self, axiom: Axiom) -> bool:
        ancestors = self._up.of(axiom.subject)
        kind, target, relation = axiom.superclass
        if kind == SUBCLASS:
            return target in ancestors
        return any(
            stated.kind == kind
            and relation in self._superproperties.of(stated.relation)
            and target in (self._up.of(stated.target) if kind == SOME else {stated.target})
            for ancestor in ancestors
            for stated in self._restrictions.get(ancestor, ())
        )

    def forbids(self, axiom: Axiom) -> bool:
        """Whether it would leave the class or a subclass without members, or put a class below its own subclass."""
        kind, target, relation = axiom.superclass
        if kind == SUBCLASS and axiom.subject in self._up.of(target):
            return True
        if self.joins_related(axiom):
            return True
        if not self._has_disjoint:
            return False
        implied = {target} if kind == SUBCLASS else self._domains.step(self._superproperties.of(relation))
        return any(not self._excluded(axiom.subject).isdisjoint(self._up.of(name)) for name in implied)

    def joins_related(self, axiom: Axiom) -> bool:
        """Whether a concept would come to lie above one that it is related to, which SKOS forbids."""
        if axiom.superclass.kind != SUBCLASS or not self._has_related:
            return False
        return not self._related.step(self._down.of(axiom.subject)).isdisjoint(self._up.of(axiom.superclass.target))

    def _excluded_classes(self, name: str) -> set[str]:
        return self._disjoint.step({above for below in self._down.of(name) for above in self._up.of(below)})
