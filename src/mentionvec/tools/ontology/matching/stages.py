"""From the stages' evidence to each concept's match, if it has one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.vectors import GivenVectors
from mentionvec.tools.ontology.matching.candidates import candidates_of, with_probabilities
from mentionvec.tools.ontology.matching.name_vectors import Meanings
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.spelling import Likeness, Pair, Spellings

LIKELY = 0.5
_OTHER_SENSE = 0.55  # the cosine below which two definitions of one name are mostly of two things
_MOST_FOR_HOMONYM = 0.3
_MOST_FOR_CONFLICT = 0.45
_RARITY_OF_DUPLICATES = 2  # in log odds, against a term that is looked up
_MOST_BY_MEANING = 0.8  # so that any likeness of spelling outranks it
_SPELLING = 0.9  # of a score; the rest is the probability by meaning, which separates homonyms
_CLOSE = 0.5  # a cosine
_SHARED = 0.5  # of the words


class Match(NamedTuple):
    left: int
    right: int
    score: float
    evidence: str
    by_spelling: bool
    is_sure: bool


class Matcher:
    def __init__(self, left: Side, right: Side, vectors: GivenVectors, options: EmbedOptions) -> None:
        """With one side twice, it finds duplicates. Two hierarchies are aligned, one concept to one."""
        self._sides = (left, right)
        self._is_within = left is right
        self.is_aligning = left.is_hierarchy and right.is_hierarchy and not self._is_within
        spellings = Spellings(left, right)
        meanings = Meanings.of(self._sides, spellings.doubtful_words, vectors, options)
        alike = spellings.likenesses(meanings.real_words)
        homonyms = self._homonyms(list(alike), meanings)
        conflicts = {pair: likeness.evidence for pair, likeness in alike.items() if likeness.is_conflict}
        self._alike = {pair: alike[pair] for pair in alike if pair not in homonyms and pair not in conflicts}
        table = candidates_of(self._sides, spellings, meanings, alike)
        table["is_homonym"] = [pair in homonyms for pair in _pairs(table)]
        table["conflict"] = [conflicts.get(pair, "") for pair in _pairs(table)]
        self._table = table[[self._may_match(*pair) for pair in _pairs(table)]]

    def _may_match(self, left: int, right: int) -> bool:
        """Within one hierarchy, a concept and its parent have been told apart."""
        if not self._is_within:
            return True
        concepts = self._sides[0].concepts
        is_linked = left in concepts[right].above or right in concepts[left].above
        return left != right and (not is_linked or (left, right) in self._alike)

    def _homonyms(self, pairs: Sequence[Pair], meanings: Meanings) -> set[Pair]:
        left, right = self._sides
        defined = [(i, j) for i, j in pairs if left.concepts[i].definition and right.concepts[j].definition]
        rows = np.array(defined, np.intp).reshape(-1, 2).T
        cosines = meanings.cosines(meanings.of_definitions[0][rows[0]], meanings.of_definitions[1][rows[1]])
        return {pair for pair, cosine in zip(defined, cosines, strict=True) if cosine and cosine < _OTHER_SENSE}

    def by_spelling(self) -> list[Match]:
        table = self._table[[pair in self._alike for pair in _pairs(self._table)]]
        anchors = [pair for pair, likeness in self._alike.items() if likeness.is_sure]
        table = with_probabilities(table, self._sides, anchors, is_aligning=self.is_aligning)
        return self._chosen(_by_spelling(row, self._alike[row.left, row.right]) for row in _rows(table))

    def open_pairs(self, settled: Sequence[Match]) -> pd.DataFrame:
        """The candidates that spelling has left open, with their probabilities."""
        is_open = ~self._table["left"].isin([match.left for match in settled])
        if self.is_aligning:
            is_open &= ~self._table["right"].isin([match.right for match in settled])
        anchors = [(match.left, match.right) for match in settled]
        return with_probabilities(self._table[is_open], self._sides, anchors, is_aligning=self.is_aligning)

    def matches(self, min_score: float) -> list[Match]:
        """At most one for each left concept, in their order."""
        settled = self.by_spelling()
        table = self.open_pairs(settled)
        probabilities = (
            expit(logit(table["probability"]) - _RARITY_OF_DUPLICATES) if self._is_within else table["probability"]
        )
        ceilings = np.select(
            [table["is_homonym"], table["conflict"] != ""], [_MOST_FOR_HOMONYM, _MOST_FOR_CONFLICT], _MOST_BY_MEANING
        )
        table = table.assign(score=np.minimum(probabilities, ceilings)).sort_values(
            "probability", ascending=False, kind="stable"
        )
        matches = [*settled, *self._chosen(map(_by_meaning, _rows(table[table["score"] >= min_score])))]
        return sorted(match for match in matches if match.score >= min_score)

    def _chosen(self, matches: Iterable[Match]) -> list[Match]:
        """The best go first."""
        chosen: dict[int, Match] = {}
        taken: set[int] = set()
        for match in sorted(matches, key=lambda match: -match.score):
            if match.left not in chosen and match.right not in taken:
                chosen[match.left] = match
                if self.is_aligning:
                    taken.add(match.right)
        return list(chosen.values())


def _pairs(table: pd.DataFrame) -> Iterator[Pair]:
    return zip(table["left"].tolist(), table["right"].tolist(), strict=True)


def _rows(table: pd.DataFrame) -> Iterable[Any]:
    return table.itertuples(index=False)


def _by_spelling(row: Any, likeness: Likeness) -> Match:
    score = likeness.score * (_SPELLING + (1 - _SPELLING) * row.probability)
    evidence = "; ".join([likeness.evidence, *_of_neighbours(row)])
    return Match(row.left, row.right, score, evidence, by_spelling=True, is_sure=likeness.is_sure)


def _by_meaning(row: Any) -> Match:
    reasons = [f"{'close' if row.cosine >= _CLOSE else 'nearest'} in meaning (cosine {row.cosine:.2f})"]
    if row.is_homonym:
        reasons = ["spelt alike, but their definitions differ"]
    elif row.conflict:
        reasons = [row.conflict]
    elif row.is_accounted:
        reasons.append("every word has a counterpart, or follows from a parent")
    elif row.share >= _SHARED:
        reasons.append("shared or related words")
    if row.defined >= _SHARED:
        reasons.append("one's definition has the other's words")
    if row.is_narrower:
        reasons.append("but one name says more")
    evidence = "; ".join([*reasons, *_of_neighbours(row)])
    return Match(row.left, row.right, row.score, evidence, by_spelling=False, is_sure=False)


def _of_neighbours(row: Any) -> list[str]:
    said: Mapping[str, bool] = {"their parents match": row.parents, "their children match": row.children}
    return [reason for reason, holds in said.items() if holds]
