"""The map as a picture."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.io.drawing import drawing
from mentionvec.tools.word_map.content import UNLABELLED, Group, WordMap

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LABELS = 1500
_LONGEST = 40
_LEADER = {"arrowstyle": "-", "linewidth": 0.3, "color": "#999", "shrinkA": 0, "shrinkB": 2}


def write_picture(content: WordMap, path: Path) -> None:
    groups = content.groups(next(iter(content.colourings)))
    colours = np.empty(len(content.words), object)
    for group in reversed(groups):
        colours[group.rows] = group.colour
    width = float(np.clip(len(colours) ** 0.5 * 0.75, 8, 22))
    is_dense = len(colours) > 2000
    # Matplotlib would warn of each glyph that its font lacks.
    with warnings.catch_warnings(action="ignore"), drawing(path, width, 0.7 * width) as figure:
        figure.set_dpi(130)
        panel = figure.subplots()
        style: dict[str, Any] = {"s": 4, "alpha": 0.4, "rasterized": True} if is_dense else {"s": 16}
        panel.scatter(content.points[:, 0], content.points[:, 1], c=colours.tolist(), linewidths=0, **style)
        _mark_words(panel, content, groups, colours, style["s"])
        panel.set(xlim=(-0.1, 1.1), ylim=(-0.1, 1.1))
        panel.set_axis_off()
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        labels = _Labels(panel, content.points)
        labels.name(groups)
        for row in content.by_priority[:: max(len(colours) // (2 * _MOST_LABELS), 1)].tolist():
            labels.add(row, content.words[row], color=colours[row])


def _mark_words(panel: "Axes", content: WordMap, groups: Sequence[Group], colours: NDArray[Any], size: int) -> None:
    """A word's second group colours half of its dot, and a doubtful label gets a ring."""
    from matplotlib.markers import MarkerStyle

    for group in groups:
        shared = group.rows[colours[group.rows] != group.colour]
        x, y = content.points[shared].T
        panel.scatter(x, y, s=size, c=group.colour, marker=MarkerStyle("o", "right"), linewidths=0)
    x, y = content.points[list(content.neighbours_labels)].T
    panel.scatter(x, y, s=4 * size, facecolors="none", edgecolors="black", linewidths=0.7)


def _shown(text: str) -> str:
    """A label is short, and has no character that XML forbids."""
    text = "".join(mark if mark.isprintable() else " " for mark in text)
    return text[: _LONGEST - 1] + "…" if len(text) > _LONGEST else text


class _Labels:
    """Puts each label at the nearest free place around its point. A label that finds none is left out."""

    def __init__(self, panel: "Axes", points: NDArray[Any]) -> None:
        to_paper = 72 / panel.figure.dpi  # from pixels to typographic points
        places = panel.transData.transform(points) * to_paper
        self._paper = np.array(panel.figure.bbox.size) * to_paper
        self._panel = panel
        self._points = points
        self._places = places
        is_small = len(places) <= 500
        self._reach = 4 if is_small else 1  # lines up or down
        # Boxes, as centres and half sizes. On a small map the points are obstacles too.
        self._taken = np.column_stack([places, np.full((len(places), 2), 2.0)]) if is_small else np.empty((0, 4))

    def name(self, groups: Sequence[Group]) -> None:
        for group in groups:
            if group.name != UNLABELLED:
                box = {"boxstyle": "round,pad=0.2", "color": group.colour}
                self.add(group.middle, group.name, is_name=True, color="white", bbox=box, zorder=4)

    def add(self, row: int, text: str, *, is_name: bool = False, **style: Any) -> None:
        from matplotlib.font_manager import FontProperties
        from matplotlib.textpath import text_to_path

        if len(self._panel.texts) >= _MOST_LABELS:
            return
        font = FontProperties(weight="bold" if is_name else "normal")
        width, *_ = text_to_path.get_text_width_height_descent(_shown(text), font, ismath=False)
        half = np.array([width / 2 + 1.5, 5.0]) + (2.5 if is_name else 0)
        offset = self._free_offset(self._places[row], half, 8 if is_name else self._reach)
        if offset is not None:
            self._taken = np.vstack([self._taken, [*(self._places[row] + offset), *half]])
            leader = _LEADER if abs(offset[1]) > 12 and not is_name else None
            placement: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center"}
            point = tuple(self._points[row])
            self._panel.annotate(_shown(text), point, tuple(offset), font=font, arrowprops=leader, **placement, **style)

    def _free_offset(self, place: NDArray[Any], half: NDArray[Any], reach: int) -> NDArray[Any] | None:
        steps = [(x, y) for x in (-1, 0, 1) for y in range(-reach, reach + 1) if x or y]
        steps.sort(key=lambda step: (abs(step[1]), -step[0]))  # the nearest line first, and there from the right
        for step in steps:
            offset = np.array(step) * [half[0] + 3, 8 if abs(step[1]) == 1 else 9.5]
            is_on_paper = (np.abs(place + offset - self._paper / 2) + half < self._paper / 2).all()
            is_taken = (np.abs(self._taken[:, :2] - place - offset) < self._taken[:, 2:] + half).all(1).any()
            if is_on_paper and not is_taken:
                return np.asarray(offset)
        return None
