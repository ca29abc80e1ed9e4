"""What two hierarchies say of a pair: how alike their parents are, and whether their children match."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import product

import numpy as np
import pandas as pd

from mentionvec.tools.ontology.matching.name_vectors import Meanings
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.spelling import Pair

_NEUTRAL = 0.75  # the cosine of parents that says nothing either way
_MOST_PARENTS = 8


def likeness_of_parents(
    pairs: Sequence[Pair], sides: Sequence[Side], matched: Collection[Pair], meanings: Meanings
) -> pd.Series:
    """The greatest cosine of their names, or 1 if they are matched, less the neutral one. It is 0 at the top."""
    left, right = sides
    rows = [
        (place, *parents)
        for place, (row, other) in enumerate(pairs)
        for parents in product(left.concepts[row].above[:_MOST_PARENTS], right.concepts[other].above[:_MOST_PARENTS])
    ]
    places, ours, theirs = np.array(rows, np.intp).reshape(-1, 3).T
    cosines = pd.Series(meanings.cosines(meanings.of_names[0][ours], meanings.of_names[1][theirs]))
    cosines[[row[1:] in matched for row in rows]] = 1
    return (cosines.groupby(places).max() - _NEUTRAL).reindex(range(len(pairs)), fill_value=0)


def have_matched_children(pairs: Sequence[Pair], sides: Sequence[Side], matched: Iterable[Pair]) -> list[bool]:
    left, right = sides
    above: dict[int, set[int]] = defaultdict(set)
    for child, partner in matched:
        for parent in left.concepts[child].above:
            above[parent].update(right.concepts[partner].above)
    return [other in above.get(row, ()) for row, other in pairs]
