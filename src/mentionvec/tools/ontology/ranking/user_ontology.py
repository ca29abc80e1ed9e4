"""The ranker on a user's ontology: new axioms for its classes, and parents for new terms."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.records import Term
from mentionvec.io.ontology.axioms import SUBCLASS, Axiom, Description, Ontology
from mentionvec.io.vectors.nearest import Matrix, best_first
from mentionvec.tools.ontology.ranking.concepts import Concepts, words_of
from mentionvec.tools.ontology.ranking.evidence import Evidence, Pairs, Templates
from mentionvec.tools.ontology.ranking.model import Ranker, TrainingSet
from mentionvec.tools.ontology.ranking.placement import PlacementEvidence
from mentionvec.tools.ontology.ranking.sparse import Indices, pruned, sparse, values_at
from mentionvec.tools.ontology.suggestions import Suggestion

log = logging.getLogger(__name__)
_PARTS = 10  # a training set hides one of so many parts
_ENOUGH_POSITIVES = 3000  # after which no further training set is made
_MOST_HIDDEN = 1500  # concepts in one training set
_NEGATIVES_PER_POSITIVE = 30
_BLOCK = 2000  # concepts
_FOR_COMPLETING = 12  # candidates from each kind of evidence
_FOR_PLACING = 25
_EXAMPLES = 3
_CLOSE = 0.3  # a cosine
_MOST_COMPARED = 300  # members of a template, among which the most similar are sought
Ranking = Iterator[tuple[str, list[tuple[Description, float]]]]  # each name with its best candidates, and their scores


class Curator:
    def __init__(self, ontology: Ontology, terms: Sequence[Term], vectors: Matrix, seed: int) -> None:
        """The terms are named by their IRIs. New ones follow those of the ontology."""
        self._ontology = ontology
        self._terms = terms
        self._seed = seed
        self.is_trained = False
        self._rows = {term.name: row for row, term in enumerate(terms)}
        synonyms = {self._rows[name]: own for name, own in ontology.synonyms.items() if name in self._rows}
        self._concepts = Concepts([t.word for t in terms], vectors, [t.definition for t in terms], synonyms)
        named = (Description(SUBCLASS, name) for name in ontology.classes)
        self._descriptions = list(dict.fromkeys([*named, *(axiom.superclass for axiom in ontology.axioms)]))
        columns = {description: column for column, description in enumerate(self._descriptions)}
        self._columns = columns
        kinds = {relation: kind for kind, relation in enumerate(sorted({"", *(d.relation for d in columns)}))}
        self._templates = Templates(
            np.array([self._rows[d.target] for d in columns]),
            np.ones(len(columns), np.bool_),
            np.array([kinds[d.relation] for d in columns]),
        )
        nodes, templates = np.array([(self._rows[a.subject], columns[a.superclass]) for a in ontology.axioms]).T
        self._known = nodes, templates
        self._members = sparse(templates, nodes, (len(columns), len(terms)))

    def new_axioms(self, names: Sequence[str], count: int) -> Ranking:
        """Each class's best superclasses and restrictions that are not stated. Training hides single axioms."""
        usable = np.ones(len(self._descriptions), np.bool_)
        ranker = self._trained(np.arange(len(self._known[0])), usable, hides_concepts=False)
        return self._ranked(
            ranker, Evidence(self._concepts, self._templates, self._known), names, usable, count, _FOR_COMPLETING
        )

    def parents(self, names: Sequence[str], count: int) -> Ranking:
        """Each new term's best parents. Training hides all that is stated of some leaves."""
        nodes, columns = self._known
        is_class = self._templates.kinds == 0
        is_leaf = ~np.isin(nodes, self._templates.anchors[columns[is_class[columns]]])
        ranker = self._trained(np.where(is_leaf, nodes, -1), is_class, hides_concepts=True)
        evidence = PlacementEvidence(self._concepts, self._templates, self._known)
        return self._ranked(ranker, evidence, names, is_class, count, _FOR_PLACING)

    def _trained(self, groups: Indices, usable: NDArray[np.bool_], *, hides_concepts: bool) -> Ranker:
        """Known pairs with one number in `groups` are hidden together. Those with -1 never are."""
        nodes, columns = self._known
        generator = np.random.default_rng(self._seed)
        shuffled = generator.permutation(groups.max(initial=0) + 1)
        part_of = np.where(groups < 0, -1, shuffled[groups] % _PARTS)
        training_sets: list[TrainingSet] = []
        for part in range(_PARTS):
            if sum(int(made.labels.sum()) for made in training_sets) >= _ENOUGH_POSITIVES:
                break
            hide = part_of == part
            if not hide.any():
                continue
            kind = PlacementEvidence if hides_concepts else Evidence
            evidence = kind(self._concepts, self._templates, (nodes[~hide], columns[~hide]))
            if hides_concepts:
                asked = generator.permutation(np.unique(nodes[hide]))[:_MOST_HIDDEN]
                present = ~np.isin(self._templates.anchors, nodes[hide])
                candidates = evidence.candidates(np.sort(asked), usable & present, _FOR_PLACING)
            else:
                # Classes that lack nothing are asked about too, as they will be in earnest.
                asked = generator.permutation(self._concepts.count)[: 4 * _MOST_HIDDEN]
                candidates = evidence.candidates(np.sort(asked), usable, _FOR_COMPLETING)
            pairs = self._without_reflexive(candidates)
            if len(pairs[0]):
                hidden = sparse(nodes[hide], columns[hide], evidence.known.shape)
                most_negatives = _NEGATIVES_PER_POSITIVE * int(np.clip(hide.sum(), 100, _MOST_HIDDEN))
                training_sets.append(TrainingSet.of(evidence, pairs, hidden, most_negatives, generator))
        ranker = Ranker(training_sets, self._seed)
        self.is_trained = ranker.is_trained
        if not ranker.is_trained:
            log.warning("there are too few axioms to learn from, so the scores only rank, and are no probabilities")
        return ranker

    def _without_reflexive(self, pairs: Pairs) -> Pairs:
        kept = pairs[0] != self._templates.anchors[pairs[1]]
        return pairs[0][kept], pairs[1][kept]

    def _ranked(
        self,
        ranker: Ranker,
        evidence: Evidence,
        names: Sequence[str],
        usable: NDArray[np.bool_],
        count: int,
        per_source: int,
    ) -> Ranking:
        for start in range(0, len(names), _BLOCK):
            rows = np.array([self._rows[name] for name in names[start : start + _BLOCK]])
            pairs = self._without_reflexive(evidence.candidates(rows, usable, max(per_source, count // 3)))
            best = pruned(sparse(*pairs, evidence.known.shape, ranker(evidence, pairs)), count)
            for row in rows.tolist():
                own = slice(best.indptr[row], best.indptr[row + 1])
                columns = best.indices[own]
                scores = best.data[own]
                ranked = [(self._descriptions[columns[n]], float(scores[n])) for n in best_first(scores, count)]
                yield self._terms[row].name, ranked

    def name_their_target(self, axioms: Sequence[Axiom]) -> list[bool]:
        """Whether each subject's name ends in its superclass's, or its definition opens with that."""
        if not axioms:
            return []
        rows, anchors = np.array([(self._rows[a.subject], self._rows[a.superclass.target]) for a in axioms]).T
        ends = values_at(self._concepts.ends_with, rows, anchors) > 0
        opens = values_at(self._concepts.mentions, rows, anchors) >= 1
        return [
            axiom.superclass.kind == SUBCLASS and bool(own) for axiom, own in zip(axioms, ends | opens, strict=True)
        ]

    def with_evidence(self, suggestions: Sequence[Suggestion]) -> list[Suggestion]:
        """Each with the most similar classes of which the same is stated, and with what else speaks for it."""
        if not suggestions:
            return []
        rows = np.array([self._rows[suggestion.axiom.subject] for suggestion in suggestions])
        anchors = np.array([self._rows[suggestion.axiom.superclass.target] for suggestion in suggestions])
        in_name = values_at(self._concepts.contains, rows, anchors) > 0
        in_definition = values_at(self._concepts.mentions, rows, anchors) > 0
        is_close = values_at(self._concepts.near, rows, anchors) > _CLOSE
        explained = []
        for index, suggestion in enumerate(suggestions):
            similar = self._similar_members(rows[index], self._columns[suggestion.axiom.superclass])
            evidence = [suggestion.axiom._replace(subject=self._terms[row].name) for row in similar]
            term = self._terms[rows[index]]
            target = self._terms[anchors[index]]
            reasons = []
            if in_name[index]:
                reasons.append(f"its name contains {self._name_within(target, term.word)}")
            if in_definition[index]:
                reasons.append(f"its definition mentions {self._name_within(target, term.definition)}")
            if is_close[index]:
                reasons.append(f"its meaning is close to “{target.word}”")
            explained.append(replace(suggestion, evidence=evidence, clues="; ".join(reasons)))
        return explained

    def _name_within(self, target: Term, text: str) -> str:
        """The one of its names that stands in the text."""
        padded = f" {' '.join(words_of(text))} "
        names = [target.word, *self._ontology.synonyms.get(target.name, ())]
        found = next((name for name in names if f" {' '.join(words_of(name))} " in padded), target.word)
        return f"“{found}”" if found == target.word else f"“{found}”, a synonym of “{target.word}”"

    def _similar_members(self, row: int, column: int) -> Indices:
        start, stop = self._members.indptr[column : column + 2]
        members: Indices = self._members.indices[start:stop][:_MOST_COMPARED]
        cosines = self._concepts.unit[members] @ self._concepts.unit[row]
        return members[np.argsort(-cosines, kind="stable")[:_EXAMPLES]]
