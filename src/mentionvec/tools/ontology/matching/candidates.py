"""The later stages: pairs that may mean the same, scored by meaning and wording, and then by matched neighbours."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from mentionvec.io.vectors.nearest import nearest_among
from mentionvec.tools.ontology.matching.name_vectors import Indices, Meanings
from mentionvec.tools.ontology.matching.overlap import Overlap, Overlaps
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.spelling import Pair, Spellings

_BY_MEANING = 8  # candidates for a name
_BY_WORDS = 4
# How alike two names are. These put the most true matches first among symptoms and jobs.
_LIKENESS = {"cosine": 6, "share": 0.3, "defined": 2, "is_accounted": 1, "is_narrower": -1, "numbers_differ": -2}
# The log odds of a match, from `python -m benchmarks.matching DATA fit`.
LOOKING_UP = {"likeness": 0.61, "is_accounted": 1.5, "lead": 1.09, "bias": -4.7}
ALIGNING = {
    "likeness": 0.18,
    "is_accounted": 1.34,
    "contrasts": -3.62,
    "lead": 0.7,
    "reverse_lead": 0.51,
    "parents": 1.08,
    "children": 2.66,
    "bias": -4.07,
}
_MOST_LEAD = 3


def candidates_of(
    sides: Sequence[Side], spellings: Spellings, meanings: Meanings, alike: Iterable[Pair]
) -> pd.DataFrame:
    """A row for each pair of concepts, `left` and `right`, with the features of their best names; best first."""
    overlaps = Overlaps(sides, spellings.words, meanings.glosses)
    by_words = np.array([*alike, *overlaps.sharing_rare_words(_BY_WORDS)], np.intp).reshape(-1, 2)
    names = np.unique(np.vstack([by_words, _by_meaning(sides, meanings)]), axis=0).T
    rows = [np.array([name.row for name in side.names])[places] for side, places in zip(sides, names, strict=True)]
    bare = [meanings.of_names[side][names[side]] for side in (0, 1)]
    defined = [meanings.of_definitions[side][rows[side]] for side in (0, 1)]
    cosines = meanings.cosines(*bare)
    for first, second in ((bare[0], defined[1]), (defined[0], bare[1]), defined):
        differs = (first != bare[0]) | (second != bare[1])
        cosines[differs] = np.maximum(cosines[differs], meanings.cosines(first[differs], second[differs]))
    features = np.fromiter(
        map(overlaps.of, *names.tolist()), np.dtype((np.float32, len(Overlap._fields))), len(cosines)
    )
    table = pd.DataFrame(features, columns=Overlap._fields).assign(cosine=cosines, left=rows[0], right=rows[1])
    table["likeness"] = _weighted(table, _LIKENESS)
    best_first = table.sort_values("likeness", ascending=False, kind="stable")
    return best_first.drop_duplicates(["left", "right"]).reset_index(drop=True)


def _by_meaning(sides: Sequence[Side], meanings: Meanings) -> Indices:
    """Pairs of names. A concept with its definition counts as its label."""
    rows = []
    places = []
    for side, of_names, of_definitions in zip(sides, meanings.of_names, meanings.of_definitions, strict=True):
        defined = np.flatnonzero(of_definitions != of_names[: len(side.concepts)])
        rows.append(np.concatenate([of_names, of_definitions[defined]]))
        places.append(np.concatenate([np.arange(len(of_names)), defined]))
    nearest = nearest_among(meanings.unit, rows[0], rows[1], _BY_MEANING)
    return np.column_stack([places[0].repeat(nearest.shape[1]), places[1][nearest].ravel()])


def with_probabilities(
    table: pd.DataFrame, sides: Sequence[Side], matched: Iterable[Pair], *, is_aligning: bool
) -> pd.DataFrame:
    """With each pair's lead over the other candidates, what the `matched` neighbours say, and its `probability`."""
    table = table.assign(lead=_lead(table, "left"), parents=False, children=False, bias=1.0)
    if is_aligning:
        partners = defaultdict(set)
        for left, right in matched:
            partners[left].add(right)
        parents, children = _neighbours(table, sides, partners)
        table = table.assign(reverse_lead=_lead(table, "right"), parents=parents, children=children)
    return table.assign(probability=expit(_weighted(table, ALIGNING if is_aligning else LOOKING_UP)))


def _lead(table: pd.DataFrame, side: str) -> pd.Series:
    """By how much a pair is more alike than the best other pair with its concept on this side."""
    likeness = table["likeness"]
    groups = likeness.groupby(table[side])
    is_first = groups.cumcount() == 0
    second = likeness.where(~is_first).groupby(table[side]).transform("max")
    runner_up = second.where(is_first, groups.transform("max"))
    return (likeness - runner_up).fillna(1).clip(-_MOST_LEAD, _MOST_LEAD)


def _neighbours(
    table: pd.DataFrame, sides: Sequence[Side], partners: Mapping[int, set[int]]
) -> tuple[list[bool], list[bool]]:
    """For each pair, whether some of their near ancestors match, and whether some of their children do."""
    left, right = sides

    def partners_of(rows: Iterable[int]) -> set[int]:
        return {partner for row in rows for partner in partners.get(row, ())}

    above = {row: partners_of(left.near_ancestors(row)) for row in set(table["left"])}
    # The parents of the children's partners: a concept may have very many children.
    below = {row: {up for child in partners_of(left.below[row]) for up in right.concepts[child].above} for row in above}
    pairs = list(zip(table["left"].tolist(), table["right"].tolist(), strict=True))
    parents = [not above[row].isdisjoint(right.near_ancestors(other)) for row, other in pairs]
    return parents, [other in below[row] for row, other in pairs]


def _weighted(table: pd.DataFrame, weights: Mapping[str, float]) -> NDArray[np.float64]:
    return np.asarray(table[list(weights)].to_numpy(np.float32) @ np.array(list(weights.values())))
