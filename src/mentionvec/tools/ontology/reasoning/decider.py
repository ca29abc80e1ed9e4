"""Making sure that axioms are harmless. rustdl's classification finds most clashes, but its silence proves little."""

import re
import time
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from mentionvec.io.ontology.axioms import Axiom
from mentionvec.io.ontology.functional import document_of, subclass_axiom
from mentionvec.io.ontology.names import local_name
from mentionvec.tools.ontology.reasoning import tableau
from mentionvec.tools.ontology.reasoning.dependence import Dependence, names_in
from mentionvec.tools.ontology.reasoning.hierarchy import Hierarchy
from mentionvec.tools.ontology.reasoning.ignored_axioms import dropped
from mentionvec.tools.ontology.reasoning.theory import Theory

# Without any of these, no axiom can leave a class empty.
NEGATING = re.compile(
    "Disjoint|Complement|Nothing|Cardinality|Functional|Different|Negative|Irreflex|Asymm|Data[SAH]|DataPropertyRange"
)
# Without any of these there is no case to tell from another, and classification is complete.
_NEEDS_SEARCH = re.compile(
    r"(Union|Complement|One)Of\(|Cardinality\(|Has(Value|Self)\(|AllValuesFrom\(|Data\w+\(|"
    r"^(Disjoint(Union|Object)|\w*Functional|Irreflex|Asymm|Negative|Same|Different)"
)
_SECONDS = 20  # for one search


class Verdict(NamedTuple):
    emptied: Collection[str] = ()  # classes that would have no possible member
    undecided: str = ""  # why the question is open


class Decider:
    def __init__(self, theory: Theory, hierarchy: Hierarchy, classes: Collection[str]) -> None:
        """`classes` are those that are satisfiable as the ontology stands."""
        self._theory = theory
        self._hierarchy = hierarchy
        self._classes = set(classes)
        self.spent = 0.0  # seconds

    @cached_property
    def _unread(self) -> set[str]:
        return {*self._theory.unread, *dropped(self._theory.lines)}

    @cached_property
    def _can_clash(self) -> bool:
        return any(map(NEGATING.search, [*self._theory.lines, *self._theory.unread]))

    @cached_property
    def _needs_search(self) -> bool:
        return any(map(_is_intricate, self._theory.lines))

    @cached_property
    def _dependence(self) -> Dependence:
        return Dependence([*self._theory.lines, *self._theory.unread])

    def is_free(self, *, is_classified: bool) -> bool:
        """Whether nothing remains to be decided of any axiom."""
        return not self._can_clash or (is_classified and not self._unread and not self._needs_search)

    def verdict(self, axioms: Sequence[Axiom], *, is_classified: bool) -> Verdict:
        """Of axioms together. `is_classified` says that a whole classification with them found no clash."""
        if not axioms or self.is_free(is_classified=is_classified):
            return Verdict()
        start = time.monotonic()
        try:
            return self._on_module(axioms, is_classified=is_classified)
        finally:
            self.spent += time.monotonic() - start

    def _on_module(self, axioms: Sequence[Axiom], *, is_classified: bool) -> Verdict:
        new = list(map(subclass_axiom, axioms))
        affected, lines = self._dependence.around(new)
        if not any(map(NEGATING.search, lines)):
            return Verdict()
        unread = sorted(lines & self._unread)
        if unread:
            names = ", ".join(map(local_name, list(dict.fromkeys(names_in(unread[0])))[:4]))
            return Verdict(undecided=f"it can't use an axiom about {names}")
        if is_classified and not any(map(_is_intricate, lines)):
            return Verdict()
        subjects = sorted({axiom.subject for axiom in axioms})
        # A class is satisfiable if one below it is.
        lowest = [
            name for name in affected & self._classes if len(self._hierarchy.descendants(name) & self._classes) == 1
        ]
        asked = list(dict.fromkeys([*subjects, *sorted(lowest)]))
        declared = [f"Declaration(Class(<{name}>))" for name in asked]
        emptied = tableau.unsatisfiable(document_of([*declared, *sorted(lines), *new]), asked, _SECONDS)
        if emptied is None:
            return Verdict(undecided=f"its search gave no answer within {_SECONDS} seconds")
        return Verdict(emptied)


def _is_intricate(line: str) -> bool:
    return not line.startswith("Declaration") and bool(_NEEDS_SEARCH.search(line))
