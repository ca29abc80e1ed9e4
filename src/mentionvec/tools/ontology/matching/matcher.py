"""From the candidates to each concept's matches, with their scores and evidence."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.vectors import GivenVectors
from mentionvec.tools.ontology.matching.candidates import pairs_in
from mentionvec.tools.ontology.matching.features import features_of
from mentionvec.tools.ontology.matching.name_vectors import Meanings
from mentionvec.tools.ontology.matching.probabilities import WEIGHTS, log_odds_of, prior_shift
from mentionvec.tools.ontology.matching.sides import CLASS, Side, are_aligned
from mentionvec.tools.ontology.matching.spelling import Spellings

LIKELY = 0.5
_MOST_FOR_HOMONYM = 0.3  # or for properties of other classes
_MOST_FOR_CONFLICT = 0.45
_RARITY_OF_DUPLICATES = 2  # in log odds, against a term that is looked up
_CLOSE = 0.5  # a cosine
_DEFINED = 0.5  # of the words


class Match(NamedTuple):
    left: int
    right: int
    rank: int
    score: float
    evidence: str
    conflict: str
    by_spelling: bool
    is_sure: bool


class Matcher:
    def __init__(
        self, left: Side, right: Side, vectors: GivenVectors, options: EmbedOptions | None, count: int = 1
    ) -> None:
        """With one side twice, it finds duplicates. Without `options`, no language model is asked."""
        self._sides = (left, right)
        self._count = count
        spellings = Spellings(left, right)
        meanings = Meanings.of(self._sides, spellings.doubtful_words, vectors, options or {})
        self.table = features_of(self._sides, spellings, meanings, count, options)

    def matches(self, min_score: float, weights: Mapping[str, float] = WEIGHTS) -> list[Match]:
        """In the order of the left concepts. Between two hierarchies, a target is the first choice of only one."""
        table = self.table.assign(score=self._scores(weights)).sort_values("score", ascending=False, kind="stable")
        if are_aligned(*self._sides):
            is_chosen = np.array(list(_one_to_one(table)), bool)
            table = pd.concat([table[is_chosen], table[~is_chosen & (self._count > 1)]])
        table = table[table["score"] >= min_score].groupby("left").head(self._count)
        ranked = table.assign(rank=table.groupby("left").cumcount() + 1).sort_values(["left", "rank"])
        return list(map(self._match, ranked.itertuples(index=False)))

    def _scores(self, weights: Mapping[str, float]) -> pd.Series:
        table = self.table
        left, right = self._sides
        log_odds = log_odds_of(table, weights)
        if left is right:
            log_odds -= _RARITY_OF_DUPLICATES * ~table["is_spelt_alike"]
        else:
            log_odds += prior_shift(log_odds, table["left"])
        is_property = np.array([concept.kind != CLASS for concept in left.concepts])[table["left"]]
        is_other = table["is_homonym"] | (is_property & (table["parents"] < 0))
        by_spelling = [likeness.score if likeness else 1 for likeness in table["likeness"]]
        ceilings = np.select(
            [is_other, table["conflict"].notna()], [_MOST_FOR_HOMONYM, _MOST_FOR_CONFLICT], by_spelling
        )
        return pd.Series(ceilings * expit(log_odds))

    def _match(self, row: Any) -> Match:
        return Match(
            row.left,
            row.right,
            row.rank,
            row.score,
            evidence="; ".join(_reasons(row)),
            conflict=" vs ".join(f"“{part}”" if part else "nothing" for part in row.conflict or ()),
            by_spelling=row.is_spelt_alike,
            is_sure=row.is_spelt_alike and row.likeness.is_sure and row.score >= LIKELY,
        )


def _one_to_one(table: pd.DataFrame) -> Iterator[bool]:
    """Whether each pair's concepts are both still free."""
    lefts = set()
    rights = set()
    for left, right in pairs_in(table):
        is_free = left not in lefts and right not in rights
        if is_free:
            lefts.add(left)
            rights.add(right)
        yield is_free


def _reasons(row: Any) -> Iterator[str]:
    if row.is_homonym:
        yield "spelt alike, but their definitions differ"
    elif row.likeness:
        yield row.likeness.evidence
    else:
        yield f"{'close' if row.cosine >= _CLOSE else 'nearest'} in meaning (cosine {row.cosine:.2f})"
        if row.conflict:
            yield "but one has “{}” and the other “{}”".format(*row.conflict)
        elif row.is_accounted:
            yield "every word has a counterpart, or follows from a parent"
        if row.defined >= _DEFINED:
            yield "one's definition has the other's words"
    if row.shortfall and not row.is_spelt_alike:
        yield "another term fits it better"
    if row.parents > 0:
        yield "their parents match"
    if row.children:
        yield "their children match"
