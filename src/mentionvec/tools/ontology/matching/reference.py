"""A user's own mapping, and how well the matches agree with it."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.records import word_key
from mentionvec.io.ontology.mappings import Entry, read_mapping
from mentionvec.io.ontology.names import local_name
from mentionvec.tools.ontology.matching.matcher import Match
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.spelling import Pair

log = logging.getLogger(__name__)
_THRESHOLDS = [tenths / 10 for tenths in range(10)]


@dataclass(frozen=True)
class Reference:
    pairs: Sequence[frozenset[Pair]]  # a label may stand for several concepts, any of which is right
    listed: Collection[int]  # the left concepts that it has, with a match or expressly without

    @classmethod
    def read(cls, path: Path, left: Side, right: Side) -> Self:
        """It may be written from right to left."""
        entries = read_mapping(path)
        lefts, rights = _Index(left), _Index(right)
        turned = [(second, first) for first, second in entries]

        def known(of: Iterable[Entry]) -> list[Entry]:
            return [(first, second) for first, second in of if lefts[first] and rights[second]]

        entries = max(entries, turned, key=lambda of: len(known(of)))
        if not known(entries):
            raise InputError(f"{path}: none of its pairs has a term of each side, by its id or its label")
        unknown = [
            next(filter(None, first))
            for first, second in entries
            if any(first) and any(second) and not (lefts[first] and rights[second])
        ]
        if unknown:
            log.warning(
                "%s: %d pairs don't count, since a side lacks their term: %s", path, len(unknown), some_of(unknown)
            )
        pairs = (
            frozenset((row, other) for row in lefts[first] for other in rights[second])
            for first, second in known(entries)
        )
        if left is right:
            pairs = (own | {pair[::-1] for pair in own} for own in pairs)
        return cls(list(dict.fromkeys(pairs)), {row for first, _ in entries for row in lefts[first]})

    def scores(self, matches: Sequence[Match], min_score: float) -> pd.DataFrame:
        """Of the first candidates, in percent, at some thresholds."""
        true = frozenset().union(*self.pairs)
        rows = []
        for threshold in sorted({*_THRESHOLDS, min_score}):
            found = {(match.left, match.right) for match in matches if match.rank == 1 and match.score >= threshold}
            right = len(found & true)
            precision = right / max(len(found), 1)
            recall = sum(not found.isdisjoint(own) for own in self.pairs) / len(self.pairs)
            of_listed = right / max(sum(left in self.listed for left, _ in found), 1)
            f1 = 2 * precision * recall / (precision + recall or 1)
            rows.append((threshold, len(found), *(100 * share for share in (precision, recall, f1, of_listed))))
        return pd.DataFrame(rows, columns=["min_score", "matches", "precision", "recall", "F1", "precision_of_listed"])


class _Index:
    def __init__(self, side: Side) -> None:
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, concept in enumerate(side.concepts):
            for key in dict.fromkeys(_keys_of(concept.id, concept.label)):
                self._rows[key].append(row)

    def __getitem__(self, names: Sequence[str]) -> list[int]:
        """By the first of an entry's names that is known: as it is written, or else in any letter case."""
        keys = (*names, *map(word_key, names))
        return next((self._rows[key] for key in keys if key and key in self._rows), [])


def _keys_of(name: str, label: str) -> Iterator[str]:
    yield from (name, label, word_key(label), word_key(local_name(name)))
    yield word_key(local_name(name).replace("_", ":"))  # as in GO:0005634
