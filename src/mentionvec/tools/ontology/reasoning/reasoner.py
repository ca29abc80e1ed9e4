"""What an OWL 2 DL reasoner, rustdl, says of new axioms: whether they follow already, or leave a class empty."""

import logging
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import rustdl

from mentionvec.core.errors import InputError, some_of
from mentionvec.io.ontology.axioms import SUBCLASS, Axiom, Ontology
from mentionvec.io.ontology.functional import class_expression, document_of, subclass_axiom
from mentionvec.io.ontology.names import local_name
from mentionvec.io.ontology.source import Source
from mentionvec.tools.ontology.reasoning.decider import NEGATING, Decider, Verdict
from mentionvec.tools.ontology.reasoning.hierarchy import Hierarchy
from mentionvec.tools.ontology.reasoning.theory import theory_of

log = logging.getLogger(__name__)
_PROBE = "urn:mentionvec:probe:"
_PATIENCE = 4  # a classification may take so many times as long as the first, within the next two bounds
_LEAST_SECONDS = 3
_MOST_SECONDS = 60
_LEAST_BLOCK = 100  # axioms that are probed at once
_SMALL = 500  # classes, below which subclasses are probed too
_SUBCLASS_PROBES = 8
_WORK = 250_000  # classifications times axioms, after which no more rows are checked
_LEAST_RUNS = 8


class Reasoner:
    """Asks the stated hierarchies first, and then rustdl. A plain taxonomy needs only the former."""

    def __init__(self, ontology: Ontology, sources: Sequence[Source]) -> None:
        self._ontology = ontology
        self._path = sources[0].path
        self.hierarchy = Hierarchy(ontology)
        self._whole = theory_of(ontology, sources)
        self._lines = self._whole.lines
        self._theory = "\n".join(self._lines)
        self._runs = 0
        self._gave_up = False
        self._classified_harmless: set[Axiom] = set()  # by a classification that left nothing open
        self._seconds: float = _MOST_SECONDS
        # Axioms are tried one by one once a batch has run out of time. So they are among related individuals, where
        # rustdl can overlook in a batch a clash that it finds alone.
        self._is_hard = "ObjectPropertyAssertion" in self._theory and "ObjectHasValue" in self._theory
        self._can_clash = bool(NEGATING.search(self._theory))

    @cached_property
    def empty(self) -> set[str]:
        """The classes that are unsatisfiable as the ontology stands."""
        if not self._can_clash:
            return set()
        start = time.monotonic()
        classified = self._classified([])
        self._seconds = min(max(_PATIENCE * (time.monotonic() - start), _LEAST_SECONDS), _MOST_SECONDS)
        if classified.inconsistent:
            raise InputError(f"{self._path}: the ontology is inconsistent, so every axiom follows from it")
        empty = set(classified.unsatisfiable)
        if empty:
            names = sorted(self._ontology.labels.get(name) or local_name(name) for name in empty)
            log.warning("%d classes are unsatisfiable already, and are left out: %s", len(empty), some_of(names))
        return empty

    def plausible(self, axioms: Iterable[Axiom]) -> list[Axiom]:
        """Those that are not entailed, make no cycle, and don't contradict what is known of their own class."""
        kept = [
            a for a in axioms if self.hierarchy.admits(a) and self.empty.isdisjoint((a.subject, a.superclass.target))
        ]
        if not self._lines or not kept:
            return kept
        restrictions = sorted({axiom.superclass for axiom in kept if axiom.superclass.kind != SUBCLASS})
        names = {description: f"{_PROBE}{number}" for number, description in enumerate(restrictions)}
        definitions = (f"EquivalentClasses(<{name}> {class_expression(d)})" for d, name in names.items())
        follows = self._classified(definitions, whole=True).is_subclass

        def is_new(axiom: Axiom) -> bool:
            above = names.get(axiom.superclass, axiom.superclass.target)
            makes_cycle = axiom.superclass.kind == SUBCLASS and follows(above, axiom.subject)
            return not (follows(axiom.subject, above) or makes_cycle)

        return list(filter(is_new, kept))

    def verdicts(
        self, axioms: Sequence[Axiom], is_wanted: Callable[[Axiom], bool]
    ) -> Iterator[tuple[Axiom, bool | None]]:
        """Each one that is still wanted, and whether it leaves every class satisfiable; None past the work's limit.

        Axioms that are harmless together are harmless alone, so many are tried at once, and halved on a clash. One
        that the reasoner can't settle in time counts as harmful.
        """
        most_runs = self._runs + max(_WORK // max(len(self._lines), 1), _LEAST_RUNS)
        size = max(_LEAST_BLOCK, len(self._ontology.classes))
        for start in range(0, len(axioms), size):
            block = list(filter(is_wanted, axioms[start : start + size]))
            verdicts = dict.fromkeys(() if self._can_clash else block, True)
            if self._can_clash and block and self._runs < most_runs:
                verdicts = dict.fromkeys(self._emptying_their_own(block), False)
            for place, axiom in enumerate(block):
                if axiom not in verdicts and self._runs < most_runs and is_wanted(axiom):
                    waiting = [other for other in block[place:] if other not in verdicts and is_wanted(other)]
                    verdicts |= self._sifted(_of_different_classes(waiting), most_runs)
                yield axiom, verdicts.get(axiom)

    def _sifted(self, batch: Sequence[Axiom], most_runs: int) -> dict[Axiom, bool]:
        if self._runs >= most_runs:
            return {}
        batch = batch[:1] if self._is_hard else batch
        emptied = self._settled(batch)
        if emptied is None:
            self._is_hard = True
            return self._sifted(batch[:1], most_runs) if len(batch) > 1 else {batch[0]: False}
        if not emptied or len(batch) == 1:
            return dict.fromkeys(batch, not emptied)
        above = {name for empty in emptied for name in self.hierarchy.ancestors(empty)}
        parts = [[axiom for axiom in batch if (axiom.subject in above) == is_suspect] for is_suspect in (False, True)]
        first, second = parts if all(parts) else (batch[: len(batch) // 2], batch[len(batch) // 2 :])
        return self._sifted(first, most_runs) | self._sifted(second, most_runs)

    def emptied_by(self, axioms: Iterable[Axiom]) -> set[str]:
        """The classes that these axioms, together, would make unsatisfiable."""
        listed = list(axioms)
        emptied = self._settled(listed)
        if emptied is None and len(listed) > 1:  # a hard one may hide a plain clash
            return next(filter(None, (self._settled([axiom]) for axiom in listed)), set())
        return emptied or set()

    def _settled(self, axioms: Sequence[Axiom]) -> set[str] | None:
        """The classes that these axioms would make unsatisfiable, or None if time ran out before any was found."""
        if not self._can_clash:
            return set()
        already = self.empty
        classified = self._classified(map(subclass_axiom, axioms))
        emptied = set(classified.classes if classified.inconsistent else classified.unsatisfiable) - already
        if not emptied and _is_whole(classified):
            self._classified_harmless |= set(axioms)
        return None if classified.prep_timed_out and not emptied else emptied

    @cached_property
    def _decider(self) -> Decider:
        return Decider(self._whole, self.hierarchy, set(self._ontology.classes) - self.empty)

    def confirmed(self, axiom: Axiom) -> Verdict:
        """The last word on one that `verdicts` has passed, while time remains."""
        is_classified = axiom in self._classified_harmless
        if self._decider.spent > _MOST_SECONDS:
            return Verdict(undecided="its time is up")
        return self._decider.verdict([axiom], is_classified=is_classified)

    def verdict(self, axioms: Sequence[Axiom]) -> Verdict:
        """Of these axioms together."""
        self._classified_harmless.clear()
        emptied = self._settled(axioms)
        if emptied:
            return Verdict(emptied)
        verdict = self._decider.verdict(axioms, is_classified=self._classified_harmless.issuperset(axioms))
        return Verdict(self.emptied_by(axioms), verdict.undecided) if verdict.undecided and emptied is None else verdict

    def smallest_clash(self, axioms: Sequence[Axiom]) -> list[Axiom]:
        """Some of these clashing axioms that clash too, and would not without any one of them."""
        needed: list[Axiom] = []
        rest = list(axioms)
        while rest and not (needed and self.verdict(needed).emptied):
            low = 0  # `needed` is harmless with so many of the rest
            high = len(rest)  # and clashes with so many
            while high - low > 1:
                middle = (low + high) // 2
                if self.verdict([*needed, *rest[:middle]]).emptied:
                    high = middle
                else:
                    low = middle
            needed = [rest[low], *needed]
            rest = rest[:low]
        return needed

    def report_gaps(self) -> None:
        if self._gave_up:
            log.warning("the reasoner left some questions open, so a suggestion may follow already")

    def _emptying_their_own(self, axioms: Sequence[Axiom]) -> set[Axiom]:
        """The axioms that would empty their own class or a subclass. Each is probed by a new class below both sides."""
        probes = [(axiom, name) for axiom in axioms for name in self._constrained(axiom.subject)]
        lines = (
            f"SubClassOf(<{_PROBE}{number}> {part})"
            for number, (axiom, name) in enumerate(probes)
            for part in (f"<{name}>", class_expression(axiom.superclass))
        )
        empty = set(self._classified(lines).unsatisfiable)
        return {axiom for number, (axiom, _) in enumerate(probes) if f"{_PROBE}{number}" in empty}

    def _constrained(self, name: str) -> list[str]:
        """A few of its lowest subclasses, or the class itself. In a large ontology that would be too many probes."""
        below = self.hierarchy.descendants(name) - self.empty if len(self._ontology.classes) < _SMALL else {name}
        lowest = sorted(other for other in below if len(below) == 1 or len(self.hierarchy.descendants(other)) == 1)
        return lowest[:: len(lowest) // _SUBCLASS_PROBES + 1] or [name]

    def _classified(self, further: Iterable[str], *, whole: bool = False) -> Any:
        """Unless the `whole` hierarchy is wanted, little time goes to whether one class is below another."""
        text = document_of([self._theory, *further])
        self._runs += 1
        seconds = min(self._seconds * (_PATIENCE if whole else 1), _MOST_SECONDS)
        try:
            with warnings.catch_warnings(action="ignore"):
                limits = {"per_pair_timeout_ms": 100 if whole else 20, "global_timeout_ms": int(1000 * seconds)}
                classified = rustdl.classify_bytes(text.encode(), format="ofn", **limits)  # type: ignore[arg-type]
        except rustdl.RustdlError as error:
            raise InputError(f"{self._path}: the reasoner can't use the ontology ({str(error)[:200]})") from error
        self._gave_up |= classified.prep_timed_out or (whole and not classified.complete)
        return classified


def _is_whole(classified: Any) -> bool:
    if not classified.complete:
        return False
    return not (
        classified.consistency_undetermined or classified.wedge_hierarchy_blind or classified.wedge_clauses_refused
    )


def _of_different_classes(axioms: Sequence[Axiom]) -> list[Axiom]:
    """The first for each class, since two for one class are alternatives."""
    first: dict[str, Axiom] = {}
    for axiom in axioms:
        first.setdefault(axiom.subject, axiom)
    return list(first.values())
