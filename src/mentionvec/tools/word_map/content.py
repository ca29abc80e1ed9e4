"""What a map shows, and each group's place and colour."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.records import Quote

COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#aa3377", "#b8860b", "#56419b"),
    *("#8c564b", "#0e8f9e", "#e03177", "#5f7f1e", "#333333", "#3b5bdb"),
)
UNLABELLED = "(unlabelled)"
_GREY = "#8a8f96"
_MOST_COMPARED = 300  # of a group's words, to find its middle


class Group(NamedTuple):
    name: str
    rows: NDArray[np.intp]  # the most typical first
    middle: int  # the row at which its name stands
    colour: str


@dataclass(frozen=True)
class WordMap:
    words: Sequence[str]
    points: NDArray[Any]  # within the unit square
    priorities: NDArray[Any]  # where labels would overlap, the higher one is shown
    colourings: Mapping[str, Sequence[Sequence[str]]]  # for each way of grouping, each word's groups
    definitions: Sequence[str]
    neighbours: NDArray[np.intp]
    columns: Mapping[str, Sequence[str]]
    neighbours_labels: Mapping[int, str]  # for each row whose label disagrees with its neighbours', theirs
    quotes: Sequence[Sequence[Quote]] = ()  # by word, if there is a corpus

    @property
    def by_priority(self) -> NDArray[np.intp]:
        return np.argsort(-self.priorities, kind="stable")

    def groups(self, colouring: str) -> list[Group]:
        """The largest first. When colours must repeat, they do so as far apart as they can."""
        names = [own or [UNLABELLED] for own in self.colourings[colouring]]
        members: dict[str, list[int]] = {name: [] for name, _ in Counter(chain(*names)).most_common()}
        for row in self.by_priority.tolist():
            for name in names[row]:
                members[name].append(row)
        middles_by_colour: dict[str, list[int]] = {colour: [] for colour in COLOURS}
        groups = []
        for name, rows in members.items():
            middle = self._middle(rows)
            colour = _GREY
            if name != UNLABELLED:
                gaps = {colour: self._gap(middle, others) for colour, others in middles_by_colour.items()}
                colour = max(gaps, key=gaps.__getitem__)
                middles_by_colour[colour].append(middle)
            groups.append(Group(name, np.array(rows), middle, colour))
        return groups

    def _middle(self, rows: list[int]) -> int:
        """A member, since the mean of a scattered group may lie in another."""
        sample = rows[:: len(rows) // _MOST_COMPARED + 1]
        distances = np.linalg.norm(self.points[sample, None] - self.points[sample], axis=2)
        return sample[int(distances.sum(1).argmin())]

    def _gap(self, row: int, others: list[int]) -> float:
        return float(np.linalg.norm(self.points[others] - self.points[row], axis=1).min(initial=np.inf))
