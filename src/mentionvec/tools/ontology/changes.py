"""What marked rows ask of an ontology: new classes, axioms and synonyms."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.records import Term
from mentionvec.io.ontology.additions import Additions
from mentionvec.io.ontology.axioms import SOME, SUBCLASS, VALUE, Axiom, Description, Ontology
from mentionvec.io.ontology.source import TAXONOMY, Source
from mentionvec.tools.ontology.accepted_rows import Mark
from mentionvec.tools.ontology.loading import wording
from mentionvec.tools.ontology.matching.differences import are_in_conflict
from mentionvec.tools.ontology.new_names import OntologyNames, TaxonomyNames

log = logging.getLogger(__name__)
_KINDS = {kind.lower(): kind for kind in (SUBCLASS, SOME, VALUE)}


class Changes:
    """What the ontology states already is left out, so accepting twice changes nothing."""

    def __init__(self, marks: Sequence[Mark], ontology: Ontology, sources: Sequence[Source]) -> None:
        self.axioms: dict[Axiom, Mark] = {}
        self._terms: list[Term] = []
        self._synonyms: dict[tuple[str, str], tuple[str, str]] = {}
        self._ontology = ontology
        self._source = sources[0]
        self._taxonomy = sources[0].taxonomy if sources[0].syntax == TAXONOMY else None
        self._namer = (
            TaxonomyNames(ontology, has_ids=self._taxonomy.has_ids)
            if self._taxonomy
            else OntologyNames(ontology, sources)
        )
        self._stated = set(ontology.axioms)
        self._names = {*ontology.classes, *(name for axiom in self._stated for name in axiom.superclass if name)}
        self._labelled: dict[str, list[tuple[str, str]]] = defaultdict(list)  # labels and their classes, by wording
        for name in ontology.classes:
            for label in (ontology.labels.get(name, ""), *ontology.synonyms.get(name, ())):
                self._labelled[wording(label, name)].append((label, name))
        self._spellings: dict[str, list[str]] = defaultdict(list)  # of the rows' terms, by wording
        placed = defaultdict(list)
        for mark in marks:
            if "subject" in mark.cells:
                self._add_axiom(self._known(mark, "subject"), mark)
            elif "left" in mark.cells:
                self._add_match(mark)
            elif mark.cells.get("same_as"):
                self._add_synonym(self._known(mark, "same_as"), mark.cells["term"], mark)
            else:
                placed[
                    self._spelling_of(mark.cells["term"]), mark.cells.get("definition"), mark.cells.get("id")
                ].append(mark)
        for of_term in placed.values():
            self._place(of_term)
        self._warn_of_unwritten(marks)

    @property
    def additions(self) -> Additions:
        labels = self._ontology.labels | {term.name: term.word for term in self._terms}
        return Additions(self._terms, list(self.axioms), labels, list(self._synonyms.values()), self._ontology.tag)

    def _warn_of_unwritten(self, marks: Sequence[Mark]) -> None:
        """Only a new class gets a definition, and only in a file that has a place for one."""
        written = {*self._ontology.definitions.values(), *(term.definition for term in self._terms), "", None}
        unwritten = (mark for mark in marks if mark.cells.get("definition") not in written)
        terms = list(dict.fromkeys(mark.cells.get("term") or f"line {mark.row.line}" for mark in unwritten))
        if terms:
            has_room = not self._taxonomy or self._taxonomy.has_definitions
            reason = "only a new class gets one" if has_room else "only a table with a column `definition` has room"
            log.warning("the definitions of %s are left out, since %s", some_of(terms), reason)

    def _bearers(self, term: str) -> set[str]:
        """The classes with this label or synonym, in any case but that of a unit."""
        homonyms = self._labelled.get(wording(term), ())
        return {name for label, name in homonyms if not (label and are_in_conflict(label, term))}

    def _known(self, mark: Mark, role: str) -> str:
        """A class may be given by its label too, or by a prefixed name."""
        given = mark.cells[role]
        for name in (given, self._namer.stated(given), self._source.rebased(given)):
            if name in self._names:
                return name
        bearers = self._bearers(given) if ":" not in given else set()
        if len(bearers) != 1:
            cause = "names several classes" if bearers else "is not in the ontology, or is deprecated"
            raise mark.refusal(f"{given!r} {cause}")
        return min(bearers)

    def _spelling_of(self, term: str) -> str:
        """As the first row with this term has it."""
        spellings = self._spellings[wording(term)]
        if all(are_in_conflict(term, other) for other in spellings):
            spellings.append(term)
        return next(other for other in spellings if not are_in_conflict(term, other))

    def _superclass(self, mark: Mark) -> Description:
        kind = _KINDS.get(mark.cells.get("kind", SUBCLASS).lower(), "")
        if not kind or bool(mark.cells.get("relation")) == (kind == SUBCLASS):
            mark.row.reject(f"the kind {SUBCLASS}, or else {SOME} or {VALUE} with a relation")
        relation = self._known(mark, "relation") if kind != SUBCLASS else ""
        return Description(kind, self._known(mark, "target" if "target" in mark.cells else "parent"), relation)

    def _add_axiom(self, subject: str, mark: Mark) -> None:
        axiom = Axiom(subject, self._superclass(mark))
        if axiom in self._stated:
            return
        if self._taxonomy and self._taxonomy.is_tree and subject in self._names:
            raise mark.refusal("in this form of taxonomy a class stands in one place, and this one has its place")
        self.axioms.setdefault(axiom, mark)

    def _add_match(self, mark: Mark) -> None:
        """The term that the ontology lacks becomes a synonym of its match."""
        ids = {side: self._source.rebased(mark.cells.get(f"{side}_id", "")) for side in ("left", "right")}
        own = [side for side, name in ids.items() if name in self._names]
        if len(own) != 1:
            raise mark.refusal("just one side of a match must be a class of the ontology; classes are never merged")
        other = "left" if own == ["right"] else "right"
        self._add_synonym(ids[own[0]], mark.cells[other], mark)

    def _add_synonym(self, name: str, synonym: str, mark: Mark) -> None:
        if name in self._bearers(synonym):
            return
        if self._taxonomy:
            raise mark.refusal(f"a plain taxonomy has no place for the synonym {synonym!r}")
        self._synonyms.setdefault((name, self._spelling_of(synonym)), (name, synonym))

    def _place(self, marks: Sequence[Mark]) -> None:
        """The rows of one term."""
        cells = marks[0].cells
        parents = [self._superclass(mark) for mark in marks]
        stated = self._namer.stated(cells.get("id", ""))
        name = self._same_class(marks[0], parents, stated) or self._new_class(marks[0], parents[0].target, stated)
        if self._taxonomy and self._taxonomy.is_tree and len(set(parents)) > 1:
            raise marks[1].refusal("in this form of taxonomy a class stands in one place, so mark one parent")
        for mark in marks:
            self._add_axiom(name, mark)

    def _same_class(self, mark: Mark, parents: Sequence[Description], stated: str) -> str | None:
        """A homonym is the same class only if its id, its definition or a parent says so."""
        word = mark.cells["term"]
        definition = mark.cells.get("definition", "")
        homonyms = sorted(self._bearers(word))
        if stated in homonyms:
            return stated
        if any(parent.target in homonyms for parent in parents) and not stated:
            raise mark.refusal(f"{word!r} is a name of its own parent")
        if stated:
            return None
        definitions = [self._ontology.definitions.get(name, "") for name in homonyms]
        for name, its_definition in zip(homonyms, definitions, strict=True):
            has_parent = any(Axiom(name, parent) in self._stated for parent in parents)
            if has_parent or (definition and definition.lower() == its_definition.lower()):
                return name
        if homonyms and not (definition and all(definitions)):
            raise mark.refusal(
                f"{word!r} is a name of {homonyms[0]} already; put that under `id` if it is meant, or else a new id"
            )
        return None

    def _new_class(self, mark: Mark, parent: str, stated: str) -> str:
        word = mark.cells["term"]
        try:
            name = self._namer.new(word, parent, stated)
        except InputError as error:
            raise mark.refusal(f"{word!r} can't be named: {error}") from None
        if mark.cells.get("id") and not stated:
            log.warning("%r is no id of this ontology's kind, so %r is named %s", mark.cells["id"], word, name)
        has_room = not self._taxonomy or self._taxonomy.has_definitions
        self._terms.append(Term(word, mark.cells.get("definition", "") if has_room else "", name))
        return name
