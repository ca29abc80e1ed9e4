"""Each term's best candidates, with all that is known of them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mentionvec.embedding.options import EmbedOptions
from mentionvec.tools.ontology.matching.alternatives import alternatives_among
from mentionvec.tools.ontology.matching.candidates import SPELLING_WEIGHT, candidates_of, pairs_in
from mentionvec.tools.ontology.matching.conflicts import Parts, conflict_of
from mentionvec.tools.ontology.matching.minimal_pairs import Usage
from mentionvec.tools.ontology.matching.name_vectors import Meanings
from mentionvec.tools.ontology.matching.neighbours import have_matched_children, likeness_of_parents
from mentionvec.tools.ontology.matching.overlap import Overlap, Overlaps
from mentionvec.tools.ontology.matching.probabilities import less_hubness, margins_of
from mentionvec.tools.ontology.matching.sides import Side, are_aligned
from mentionvec.tools.ontology.matching.spelling import Likeness, Pair, Spellings
from mentionvec.tools.ontology.matching.words import MOST_COMPARED_WORDS, Words, own_words

_SHORTLIST = 5  # candidates for a term, at least
_DEFINED = 0.15  # of the similarity, if one name's definition has the other's words
_SPELT = 0.95  # of the similarity of names that are spelt alike; the rest separates homonyms
_CONFLICT = 0.1  # what it takes from the similarity
_CONFUSABLE = 0.7  # a cosine
_OTHER_SENSE = 0.55  # the cosine below which two definitions of one name are mostly of two things


def features_of(
    sides: Sequence[Side], spellings: Spellings, meanings: Meanings, count: int, options: EmbedOptions | None
) -> pd.DataFrame:
    """A row for each pair. Its `likeness` is that of its spelling, if any. Without `options`, no model is asked."""
    alike = spellings.likenesses(meanings.real_words)
    table = _shortlisted(candidates_of(sides, spellings, meanings, alike, count), sides, alike, count)
    pairs = list(pairs_in(table))
    names = list(zip(table["left_name"].tolist(), table["right_name"].tolist(), strict=True))
    usage = Usage(sides, spellings.words)
    overlaps = Overlaps(sides, spellings.words, meanings.glosses, usage)
    table[list(Overlap._fields)] = np.array([overlaps.of(*places) for places in names]).reshape(
        -1, len(Overlap._fields)
    )

    likenesses = list(map(alike.get, pairs))
    words = [(spellings.words[0][left], spellings.words[1][right]) for left, right in names]
    conflicts = [
        likeness.conflict if likeness else conflict_of(*own, usage)
        for likeness, own in zip(likenesses, words, strict=True)
    ]
    if options is not None:
        is_open = (table["cosine"] >= _CONFUSABLE) & (table.groupby("left").cumcount() < max(count, 2))
        asked = {row: words[row] for row in np.flatnonzero(is_open).tolist() if not (conflicts[row] or likenesses[row])}
        for row, parts in _alternatives(asked, overlaps, options).items():
            conflicts[row] = parts
    table["likeness"] = pd.Series(likenesses, dtype=object)
    table["conflict"] = pd.Series(conflicts, dtype=object)
    table["is_homonym"] = table["likeness"].notna() & _differ_in_definition(table, sides, meanings)
    table["is_spelt_alike"] = table["likeness"].notna() & table["conflict"].isna() & ~table["is_homonym"]

    by_meaning = table["similarity"] + _DEFINED * table["defined"]
    table["similarity"] = by_meaning.mask(table["is_spelt_alike"], _with_spelling(table, alike))
    table = table.assign(**margins_of(table["similarity"] - _CONFLICT * table["conflict"].notna(), table))
    if not are_aligned(*sides):
        return table.assign(bias=1, shortfall=0.0, parents=0.0, children=False)
    matched = set(pairs_in(table[table["is_spelt_alike"]]))
    parents = likeness_of_parents(pairs, sides, matched, meanings)
    return table.assign(bias=1, parents=parents, children=have_matched_children(pairs, sides, matched))


def _shortlisted(
    table: pd.DataFrame, sides: Sequence[Side], alike: Mapping[Pair, Likeness], count: int
) -> pd.DataFrame:
    """The best first."""
    table = table[np.array([_may_match(*pair, sides, is_alike=pair in alike) for pair in pairs_in(table)], bool)]
    order = less_hubness(_with_spelling(table, alike), table["right"]).sort_values(ascending=False, kind="stable")
    return table.loc[order.index].groupby("left").head(max(count, _SHORTLIST)).reset_index(drop=True)


def _may_match(left: int, right: int, sides: Sequence[Side], *, is_alike: bool) -> bool:
    """Within one hierarchy, a concept and its parent have been told apart."""
    first = sides[0].concepts[left]
    second = sides[1].concepts[right]
    is_apart = sides[0] is sides[1] and (
        left == right or (not is_alike and (left in second.above or right in first.above))
    )
    return first.kind == second.kind and not is_apart


def _with_spelling(table: pd.DataFrame, alike: Mapping[Pair, Likeness]) -> pd.Series:
    """Names that are spelt alike are nearly as similar as can be, whatever their vectors."""
    spelling = np.array([alike[pair].score if pair in alike else 0 for pair in pairs_in(table)])
    spelt = _SPELT * spelling * (1 + SPELLING_WEIGHT) + (1 - _SPELT) * table["similarity"]
    return table["similarity"].mask(spelling > 0, spelt)


def _alternatives(
    names: Mapping[int, tuple[Words, Words]], overlaps: Overlaps, options: EmbedOptions
) -> dict[int, Parts]:
    """Of pairs of names that differ in one word, by their rows."""
    swaps = {}
    for row, (first, second) in names.items():
        ours, theirs = own_words(first, second)
        if (
            1 < len(first) <= MOST_COMPARED_WORDS
            and len(ours) == len(theirs) == 1
            and not overlaps.are_related(*ours, *theirs)
        ):
            swaps[row] = ours[0], theirs[0]
    found = alternatives_among({parts: names[row][0] for row, parts in swaps.items()}, options)
    return {row: parts for row, parts in swaps.items() if parts in found}


def _differ_in_definition(table: pd.DataFrame, sides: Sequence[Side], meanings: Meanings) -> pd.Series:
    rows = [table[column].to_numpy() for column in ("left", "right")]
    is_defined = [
        np.array([bool(c.definition) for c in side.concepts])[own] for side, own in zip(sides, rows, strict=True)
    ]
    both = is_defined[0] & is_defined[1]
    cosines = np.zeros(len(table))
    cosines[both] = meanings.cosines(*(meanings.of_definitions[side][rows[side][both]] for side in (0, 1)))
    return pd.Series((cosines != 0) & (cosines < _OTHER_SENSE))
