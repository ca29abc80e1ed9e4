"""What an OWL 2 DL reasoner, rustdl, says of new axioms: whether they follow already, or leave a class empty."""

import logging
import re
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import pyoxigraph
import rustdl
from rdflib import OWL, RDF

from mentionvec.core.errors import InputError, some_of
from mentionvec.ontology.axioms import SOME, SUBCLASS, Axiom, Description, Ontology
from mentionvec.ontology.hierarchy import Hierarchy
from mentionvec.ontology.names import local_name
from mentionvec.ontology.sources import HORNED_NAMES, TAXONOMY, TURTLE, Source

log = logging.getLogger(__name__)
_NOT_LOGIC = ("Annotation", "OntologyAnnotation", "SubAnnotation", "DeclareAnnotation", "Import", "Rule")
# Without any of these, no axiom can leave a class empty.
_NEGATING = re.compile("Disjoint|Complement|Nothing|Cardinality|Functional|Different|Negative|Irreflex|Asymm|Data[SAH]")
_CONSTRUCTORS = {str(name) for name in (OWL.intersectionOf, OWL.unionOf, OWL.complementOf, OWL.oneOf)}
_PROBE = "urn:mentionvec:probe:"
_SECONDS, _PATIENCE = (3, 60), 4  # a classification may take so many times as long as the first, within these bounds
_LEAST_BLOCK = 100  # axioms that are probed at once
_SMALL, _SUBCLASS_PROBES = 500, 8
_WORK = 250_000  # classifications times axioms, after which no more rows are checked
_LEAST_RUNS = 8


def functional(axiom: Axiom) -> str:
    return f"SubClassOf(<{axiom.subject}> {_expression(axiom.superclass)})"


def _expression(description: Description) -> str:
    kind, target, relation = description
    return (
        f"<{target}>"
        if kind == SUBCLASS
        else f"Object{'SomeValuesFrom' if kind == SOME else 'HasValue'}(<{relation}> <{target}>)"
    )


class Reasoner:
    """The stated hierarchies are asked first, which is all there is to a plain taxonomy."""

    def __init__(self, ontology: Ontology, sources: Sequence[Source]) -> None:
        self._ontology, self._path, self.hierarchy = ontology, sources[0].path, Hierarchy(ontology)
        self._lines = (
            []
            if sources[0].syntax == TAXONOMY
            else sorted({*_stated(ontology), *(a for s in sources for a in _logic(s))})
        )
        self._theory, self._runs, self._gave_up = "\n".join(self._lines), 0, False
        self._seconds: float = _SECONDS[1]
        # Axioms are tried one by one once a batch has run out of time. So they are among related individuals, where
        # rustdl can overlook in a batch a clash that it finds alone.
        self._is_hard = "ObjectPropertyAssertion" in self._theory and "ObjectHasValue" in self._theory
        self._can_clash = bool(_NEGATING.search(self._theory))

    @cached_property
    def empty(self) -> set[str]:
        """The classes that are unsatisfiable as the ontology stands."""
        if not self._can_clash:
            return set()
        start, classified = time.monotonic(), self._classified([])
        self._seconds = min(max(_PATIENCE * (time.monotonic() - start), _SECONDS[0]), _SECONDS[1])
        if classified.inconsistent:
            raise InputError(f"{self._path}: the ontology is inconsistent, so every axiom follows from it")
        if empty := set(classified.unsatisfiable):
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
        definitions = (f"EquivalentClasses(<{name}> {_expression(d)})" for d, name in names.items())
        follows = self._classified(definitions, whole=True).is_subclass
        return [
            axiom
            for axiom in kept
            if not follows(axiom.subject, above := names.get(axiom.superclass, axiom.superclass.target))
            and not (axiom.superclass.kind == SUBCLASS and follows(above, axiom.subject))
        ]

    def verdicts(
        self, axioms: Sequence[Axiom], is_wanted: Callable[[Axiom], bool]
    ) -> Iterator[tuple[Axiom, bool | None]]:
        """Each one that is still wanted, and whether it leaves every class satisfiable; None past the work's limit.

        Axioms that are harmless together are harmless alone, so many are tried at once, and halved on a clash. One
        that the reasoner can't settle in time counts as harmful.
        """
        most, start = self._runs + max(_WORK // max(len(self._lines), 1), _LEAST_RUNS), 0
        size = max(_LEAST_BLOCK, len(self._ontology.classes))
        while start < len(axioms):
            block, start = list(filter(is_wanted, axioms[start : start + size])), start + size
            verdicts = dict.fromkeys(() if self._can_clash else block, True)
            if self._can_clash and block and self._runs < most:
                verdicts = dict.fromkeys(self._emptying_their_own(block), False)
            for place, axiom in enumerate(block):
                if axiom not in verdicts and self._runs < most and is_wanted(axiom):
                    waiting = [other for other in block[place:] if other not in verdicts and is_wanted(other)]
                    verdicts |= self._sifted(_of_different_classes(waiting), most)
                yield axiom, verdicts.get(axiom)

    def _sifted(self, batch: Sequence[Axiom], most_runs: int) -> dict[Axiom, bool]:
        if self._runs >= most_runs:
            return {}
        batch = batch[:1] if self._is_hard else batch
        if (emptied := self._settled(batch)) is None:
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
        if (emptied := self._settled(listed)) is None and len(listed) > 1:  # a hard one may hide a plain clash
            return next(filter(None, (self._settled([axiom]) for axiom in listed)), set())
        return emptied or set()

    def _settled(self, axioms: Sequence[Axiom]) -> set[str] | None:
        """The same, or None if time ran out before any was found."""
        if not self._can_clash:
            return set()
        already, classified = self.empty, self._classified(map(functional, axioms))
        emptied = set(classified.classes if classified.inconsistent else classified.unsatisfiable) - already
        return None if classified.prep_timed_out and not emptied else emptied

    def smallest_clash(self, axioms: Sequence[Axiom]) -> list[Axiom]:
        """Some of these clashing axioms that clash too, and would not without any one of them."""
        needed, rest = list[Axiom](), list(axioms)
        while rest and not (needed and self.emptied_by(needed)):
            low, high = 0, len(rest)  # `needed` is harmless with the first `low`, and clashes with the first `high`
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (low, middle) if self.emptied_by([*needed, *rest[:middle]]) else (middle, high)
            needed, rest = [rest[low], *needed], rest[:low]
        return needed

    def report_gaps(self) -> None:
        if self._gave_up:
            log.warning("the reasoner left some questions open, so an entailment or a clash may have been missed")

    def _emptying_their_own(self, axioms: Sequence[Axiom]) -> set[Axiom]:
        """One classification tells these, by new classes below the axiom's class or subclasses and its other side."""
        probes = [(axiom, name) for axiom in axioms for name in self._constrained(axiom.subject)]
        lines = (
            f"SubClassOf(<{_PROBE}{number}> {part})"
            for number, (axiom, name) in enumerate(probes)
            for part in (f"<{name}>", _expression(axiom.superclass))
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
        text, self._runs = "\n".join(["Ontology(", self._theory, *further, ")"]), self._runs + 1
        seconds = min(self._seconds * (_PATIENCE if whole else 1), _SECONDS[1])
        try:
            with warnings.catch_warnings(action="ignore"):
                limits = {"per_pair_timeout_ms": 100 if whole else 20, "global_timeout_ms": int(1000 * seconds)}
                classified = rustdl.classify_bytes(text.encode(), format="ofn", **limits)  # type: ignore[arg-type]
        except rustdl.RustdlError as error:
            raise InputError(f"{self._path}: the reasoner can't use the ontology ({str(error)[:200]})") from error
        self._gave_up |= classified.prep_timed_out or (whole and not classified.complete)
        return classified


def _of_different_classes(axioms: Sequence[Axiom]) -> list[Axiom]:
    """The first for each class, since two for one class are rivals."""
    first: dict[str, Axiom] = {}
    for axiom in axioms:
        first.setdefault(axiom.subject, axiom)
    return list(first.values())


def _stated(ontology: Ontology) -> Iterator[str]:
    """What was read here counts too, since a strict parser drops axioms about undeclared names."""
    yield from map(functional, ontology.axioms)
    yield from (f"Declaration(Class(<{name}>))" for name in ontology.classes)
    yield from (f"DisjointClasses(<{first}> <{second}>)" for first, second in ontology.disjoint)
    used = {axiom.superclass.relation for axiom in ontology.axioms}
    yield from (f"ObjectPropertyDomain(<{name}> <{domain}>)" for name, domain in ontology.domains if name in used)


def _in_owl_2(triples: Iterable[Any]) -> Iterator[Any]:
    """OWL 1 may state a named class's intersection or the like of the class itself, which the parser would drop."""
    for subject, predicate, value, _ in triples:
        if isinstance(subject, pyoxigraph.NamedNode) and predicate.value in _CONSTRUCTORS:
            unnamed = pyoxigraph.BlankNode()
            yield pyoxigraph.Triple(subject, pyoxigraph.NamedNode(OWL.equivalentClass), unnamed)
            yield pyoxigraph.Triple(unnamed, pyoxigraph.NamedNode(RDF.type), pyoxigraph.NamedNode(OWL.Class))
            subject = unnamed
        yield pyoxigraph.Triple(subject, predicate, value)


def _logic(source: Source) -> list[str]:
    """A file's logical axioms, in functional syntax."""
    if source.syntax in HORNED_NAMES:
        parsed = source.parsed(source.text, HORNED_NAMES[source.syntax])
    else:
        form = pyoxigraph.RdfFormat.TURTLE if source.syntax == TURTLE else pyoxigraph.RdfFormat.RDF_XML
        triples = pyoxigraph.parse(source.rdf, form, base_iri=source.path.resolve().as_uri(), lenient=True)
        try:
            rdf = pyoxigraph.serialize(_in_owl_2(triples), format=pyoxigraph.RdfFormat.RDF_XML)
            parsed = source.parsed((rdf or b"").decode(), "rdf")
        except InputError as error:
            log.warning("%s; so the reasoner has only its subclass axioms, domains and disjoint classes", error)
            return []
    components = [(type(axiom.component).__name__, axiom.component) for axiom in parsed.get_axioms()]
    if rules := sum(kind == "Rule" for kind, _ in components):
        log.warning("%s: the reasoner can't check its %d SWRL rules", source.path, rules)
    return [str(component) for kind, component in components if not kind.startswith(_NOT_LOGIC)]
