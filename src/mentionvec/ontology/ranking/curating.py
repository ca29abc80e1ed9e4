"""The ranker on a user's ontology: new axioms for its classes, and parents for new terms."""

import logging
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.records import Term
from mentionvec.ontology.axioms import SUBCLASS, Axiom, Description, Ontology
from mentionvec.ontology.ranking.concepts import Concepts
from mentionvec.ontology.ranking.evidence import Evidence, Pairs, Templates
from mentionvec.ontology.ranking.model import Lesson, Ranker
from mentionvec.ontology.ranking.sparse import Places, pruned, sparse, values_at
from mentionvec.vectors.nearness import Matrix, best_first

log = logging.getLogger(__name__)
_PARTS = 10  # a lesson hides one of so many parts
_ENOUGH_RIGHT = 3000  # examples, after which there is no further lesson
_MOST_HIDDEN = 1500  # concepts in one lesson
_WRONG_PER_RIGHT = 30
_BLOCK = 2000  # concepts
_FOR_PLACING = 25  # candidates from each kind of evidence
_EXAMPLES = 3
_MOST_COMPARED = 300  # members of a template, among which the most similar are sought


class Curator:
    def __init__(self, ontology: Ontology, terms: Sequence[Term], vectors: Matrix, seed: int) -> None:
        """The terms are named by their IRIs. New ones follow those of the ontology."""
        self._ontology, self._terms, self._seed = ontology, terms, seed
        self._rows = {term.name: row for row, term in enumerate(terms)}
        synonyms = {self._rows[name]: own for name, own in ontology.synonyms.items() if name in self._rows}
        self._concepts = Concepts([t.word for t in terms], vectors, [t.definition for t in terms], synonyms)
        named = (Description(SUBCLASS, name) for name in ontology.classes)
        self._descriptions = list(dict.fromkeys([*named, *(axiom.superclass for axiom in ontology.axioms)]))
        columns = {description: column for column, description in enumerate(self._descriptions)}
        kinds = {relation: kind for kind, relation in enumerate(sorted({"", *(d.relation for d in columns)}))}
        self._templates = Templates(
            np.array([self._rows[d.target] for d in columns]),
            np.ones(len(columns), np.bool_),
            np.array([kinds[d.relation] for d in columns]),
        )
        nodes, templates = np.array([(self._rows[a.subject], columns[a.superclass]) for a in ontology.axioms]).T
        self._known = nodes, templates
        self._evidence = Evidence(self._concepts, self._templates, self._known)
        self._members = self._evidence.known.T.tocsr()

    def new_axioms(self, names: Sequence[str], count: int) -> Iterator[tuple[str, list[tuple[Description, float]]]]:
        """Each class's best superclasses and restrictions that are not stated. A lesson hides single axioms."""
        ranker = self._trained(np.arange(len(self._known[0])), np.ones(len(self._descriptions), np.bool_), whole=False)
        return self._ranked(ranker, names, np.ones(len(self._descriptions), np.bool_), count, 12)

    def parents(self, names: Sequence[str], count: int) -> Iterator[tuple[str, list[tuple[Description, float]]]]:
        """Each new term's best parents. A lesson hides all that is stated of some leaves."""
        (nodes, columns), plain = self._known, self._templates.kinds == 0
        is_leaf = ~np.isin(nodes, self._templates.anchors[columns[plain[columns]]])
        return self._ranked(
            self._trained(np.where(is_leaf, nodes, -1), plain, whole=True), names, plain, count, _FOR_PLACING
        )

    def _trained(self, groups: Places, usable: NDArray[np.bool_], *, whole: bool) -> Ranker:
        """`groups` has a number for each known pair, and -1 for one that is never hidden."""
        (nodes, columns), generator, lessons = self._known, np.random.default_rng(self._seed), list[Lesson]()
        part_of = np.where(groups < 0, -1, generator.permutation(groups.max(initial=0) + 1)[groups] % _PARTS)
        for part in range(_PARTS):
            if (
                sum(int(lesson.right.sum()) for lesson in lessons) >= _ENOUGH_RIGHT
                or not (hide := part_of == part).any()
            ):
                continue
            evidence = Evidence(self._concepts, self._templates, (nodes[~hide], columns[~hide]))
            # When axioms are hidden, classes that lack nothing are asked about too, as they will be in earnest.
            asked = generator.permutation(np.unique(nodes[hide]) if whole else self._concepts.count)[
                : _MOST_HIDDEN * (1 if whole else 4)
            ]
            present = ~np.isin(self._templates.anchors, nodes[hide]) | (not whole)
            pairs = self._others(evidence.candidates(np.sort(asked), usable & present, _FOR_PLACING if whole else 12))
            hidden = sparse(nodes[hide], columns[hide], evidence.known.shape)
            most = _WRONG_PER_RIGHT * int(np.clip(hide.sum(), 100, _MOST_HIDDEN))
            lessons += [Lesson.of(evidence, pairs, hidden, most, generator)] if len(pairs[0]) else []
        if not (ranker := Ranker(lessons, self._seed)).is_trained:
            log.warning("there are too few axioms to learn from, so the scores only rank, and are no probabilities")
        return ranker

    def _others(self, pairs: Pairs) -> Pairs:
        kept = pairs[0] != self._templates.anchors[pairs[1]]
        return pairs[0][kept], pairs[1][kept]

    def _ranked(
        self, ranker: Ranker, names: Sequence[str], usable: NDArray[np.bool_], count: int, per_source: int
    ) -> Iterator[tuple[str, list[tuple[Description, float]]]]:
        for start in range(0, len(names), _BLOCK):
            rows = np.array([self._rows[name] for name in names[start : start + _BLOCK]])
            pairs = self._others(self._evidence.candidates(rows, usable, max(per_source, count // 3)))
            best = pruned(sparse(*pairs, self._evidence.known.shape, ranker(self._evidence, pairs)), count)
            for row in rows.tolist():
                own = slice(best.indptr[row], best.indptr[row + 1])
                columns, scores = best.indices[own], best.data[own]
                yield (
                    self._terms[row].name,
                    [(self._descriptions[columns[n]], float(scores[n])) for n in best_first(scores, count)],
                )

    def grounds(self, axioms: Sequence[Axiom]) -> list[tuple[list[Axiom], str]]:
        """For each axiom, the same as it is stated of the most similar classes, and what else speaks for it."""
        if not axioms:
            return []
        rows, anchors = np.array([(self._rows[a.subject], self._rows[a.superclass.target]) for a in axioms]).T
        clues: Mapping[str, NDArray[np.bool_]] = {
            "its name contains “{}”": values_at(self._concepts.contains, rows, anchors) > 0,
            "its definition mentions “{}”": values_at(self._concepts.mentions, rows, anchors) > 0,
            "its meaning is close to “{}”": values_at(self._concepts.near, rows, anchors) > 0.3,
        }
        columns, unit, found = {d: column for column, d in enumerate(self._descriptions)}, self._concepts.unit, []
        for place, axiom in enumerate(axioms):
            column = columns[axiom.superclass]
            members = self._members.indices[self._members.indptr[column] : self._members.indptr[column + 1]][
                :_MOST_COMPARED
            ]
            alike = members[np.argsort(-unit[members] @ unit[rows[place]], kind="stable")[:_EXAMPLES]]
            said = (clue.format(self._terms[anchors[place]].word) for clue, holds in clues.items() if holds[place])
            found.append(([axiom._replace(subject=self._terms[row].name) for row in alike], "; ".join(said)))
        return found
