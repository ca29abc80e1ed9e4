"""The pairs that may mean the same, with their similarity: meaning and spelling added."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from mentionvec.io.vectors.nearest import Matrix, nearest_among
from mentionvec.tools.ontology.matching.name_vectors import Indices, Meanings
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.spelling import Likeness, Pair, Spellings
from mentionvec.tools.ontology.matching.trigrams import Trigrams

SPELLING_WEIGHT = 0.5
_BY_MEANING = 8  # candidates for a name, at least
_BY_TRIGRAMS = 4


def candidates_of(
    sides: Sequence[Side], spellings: Spellings, meanings: Meanings, alike: Mapping[Pair, Likeness], count: int
) -> pd.DataFrame:
    """A row for each pair of concepts, `left` and `right`, with their most similar `left_name` and `right_name`."""
    trigrams = Trigrams(*([" ".join(words) for words in names] for names in spellings.words))
    spelt = np.array([likeness.names for likeness in alike.values()], np.intp).reshape(-1, 2)
    proposed = [spelt, trigrams.nearest(_BY_TRIGRAMS), _by_meaning(sides, meanings, max(count + 1, _BY_MEANING))]
    names = np.unique(np.vstack(proposed), axis=0).T
    rows = [np.array([name.row for name in side.names])[places] for side, places in zip(sides, names, strict=True)]
    table = pd.DataFrame({"left": rows[0], "right": rows[1], "left_name": names[0], "right_name": names[1]})
    table["cosine"] = _cosines(meanings, list(names), rows)
    table["similarity"] = table["cosine"] + SPELLING_WEIGHT * trigrams.cosines(*names)
    best_first = table.sort_values("similarity", ascending=False, kind="stable")
    return best_first.drop_duplicates(["left", "right"]).reset_index(drop=True)


def pairs_in(table: pd.DataFrame) -> Iterator[Pair]:
    return zip(table["left"].tolist(), table["right"].tolist(), strict=True)


def _cosines(meanings: Meanings, names: Sequence[Indices], rows: Sequence[Indices]) -> Matrix:
    """The greatest, with or without each concept's own definition."""
    bare = [meanings.of_names[side][names[side]] for side in (0, 1)]
    defined = [meanings.of_definitions[side][rows[side]] for side in (0, 1)]
    cosines = meanings.cosines(*bare)
    for first, second in ((bare[0], defined[1]), (defined[0], bare[1]), defined):
        differs = (first != bare[0]) | (second != bare[1])
        cosines[differs] = np.maximum(cosines[differs], meanings.cosines(first[differs], second[differs]))
    return cosines


def _by_meaning(sides: Sequence[Side], meanings: Meanings, count: int) -> Indices:
    """Pairs of names. A concept with its definition counts as its label."""
    rows = []
    places = []
    for side, of_names, of_definitions in zip(sides, meanings.of_names, meanings.of_definitions, strict=True):
        defined = np.flatnonzero(of_definitions != of_names[: len(side.concepts)])
        rows.append(np.concatenate([of_names, of_definitions[defined]]))
        places.append(np.concatenate([np.arange(len(of_names)), defined]))
    nearest = nearest_among(meanings.unit, rows[0], rows[1], count)
    return np.column_stack([places[0].repeat(nearest.shape[1]), places[1][nearest].ravel()])
