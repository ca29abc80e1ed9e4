"""A map of words, as one page that needs no other file, or as a picture."""

import json
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.io.files import write_text
from mentionvec.report.drawing import drawing

_COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#aa3377", "#b8860b", "#56419b", "#8c564b", "#0e8f9e", "#c2185b", "#5f7f1e"),
    *("#333333", "#7a7a7a", "#3b5bdb", "#e8590c", "#087f5b", "#9c36b5", "#8d6e00", "#1864ab", "#a61e1e", "#5c940d"),
)
_MOST_LABELS = 1500
_MOST_IN_LEGEND = 30
_LONGEST = 40


@dataclass(frozen=True)
class WordMap:
    words: Sequence[str]
    points: NDArray[Any]  # within the unit square
    priorities: NDArray[Any]  # where labels would overlap, the higher one is shown
    colourings: Mapping[str, Sequence[str]]  # each word's group, for each way of grouping; the first is shown first
    definitions: Sequence[str]
    neighbours: NDArray[np.intp]
    columns: Mapping[str, Sequence[str]]


def write_page(content: WordMap, path: Path) -> None:
    colourings = {}
    for title, groups in content.colourings.items():
        numbers = {name: number for number, (name, _) in enumerate(Counter(groups).most_common())}
        colourings[title] = {"names": list(numbers), "groups": [numbers[name] for name in groups]}
    data = vars(content) | {
        "points": content.points.astype(float).round(4).tolist(),
        "priorities": np.argsort(-content.priorities, kind="stable").tolist(),
        "neighbours": content.neighbours.tolist(),
        "colourings": colourings,
        "colours": _COLOURS,
    }
    # Within a script element, only `<` could end the data early.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    write_text(path, Path(__file__).with_name("word_map.html").read_text("utf-8").replace("DATA_AS_JSON", text))


def write_picture(content: WordMap, path: Path) -> None:
    groups = np.array(next(iter(content.colourings.values())), object)
    colours = dict(zip((name for name, _ in Counter(groups).most_common()), cycle(_COLOURS)))
    width = float(np.clip(len(groups) ** 0.5 * 0.75, 8, 22))
    # Matplotlib would warn of each glyph that its font lacks.
    with warnings.catch_warnings(action="ignore"), drawing(path, width, 0.7 * width) as figure:
        figure.set_dpi(130)
        panel = figure.subplots()
        is_dense = len(groups) > 2000
        marks = [
            panel.scatter(
                content.points[groups == name, 0],
                content.points[groups == name, 1],
                s=4 if is_dense else 16,
                color=colour,
                linewidths=0,
                alpha=0.4 if is_dense else 1,
                rasterized=is_dense,
            )
            for name, colour in colours.items()
        ]
        panel.set(xlim=(-0.1, 1.1), ylim=(-0.06, 1.06))
        panel.set_axis_off()
        figure.legend(
            marks[:_MOST_IN_LEGEND],
            list(map(_shown, colours))[:_MOST_IN_LEGEND],
            loc="outside right upper",
            frameon=False,
            markerscale=3 if is_dense else 1.5,
        )
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        places = panel.transData.transform(content.points) * 72 / figure.dpi
        for row, offset in _label_places(content, places):
            is_far = max(map(abs, offset)) > 12
            line = (
                {"arrowstyle": "-", "linewidth": 0.3, "color": "#999", "shrinkA": 0, "shrinkB": 2} if is_far else None
            )
            panel.annotate(
                _shown(content.words[row]),
                content.points[row],
                offset,
                textcoords="offset points",
                ha="center",
                va="center",
                color=colours[groups[row]],
                arrowprops=line,
            )


def _shown(text: str) -> str:
    """A label is short, and has no character that XML forbids. Matplotlib hides one that starts with `_`."""
    text = "".join(mark if mark.isprintable() else " " for mark in text)
    if len(text) > _LONGEST:
        text = text[: _LONGEST - 1] + "…"
    return f" {text}" if text.startswith("_") else text


def _label_places(content: WordMap, places: NDArray[Any]) -> list[tuple[int, tuple[float, float]]]:
    """Each label's offset to the nearest free place around its point. A label that finds none is left out."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextToPath

    measure = TextToPath().get_text_width_height_descent
    font = FontProperties()
    is_small = len(places) <= 500
    placed = []
    # Boxes, as centres and half sizes. On a small map the points are obstacles too.
    taken = np.column_stack([places, np.full((len(places), 2), 2.0)]) if is_small else np.empty((0, 4))
    reach = 4 if is_small else 1  # lines up or down
    steps = [(x, y) for x in (-1, 0, 1) for y in range(-reach, reach + 1) if x or y]
    steps.sort(key=lambda step: (abs(step[1]), -step[0]))  # the nearest line first, and there from the right
    for row in np.argsort(-content.priorities, kind="stable")[:: max(len(places) // (2 * _MOST_LABELS), 1)].tolist():
        half = np.array([measure(_shown(content.words[row]), font, ismath=False)[0] / 2 + 1.5, 5.0])
        for step in steps:
            offset = np.array(step) * [half[0] + 3, 8 if abs(step[1]) == 1 else 9.5]
            if not (np.abs(taken[:, :2] - places[row] - offset) < taken[:, 2:] + half).all(1).any():
                taken = np.vstack([taken, [*(places[row] + offset), *half]])
                placed.append((row, (float(offset[0]), float(offset[1]))))
                break
        if len(placed) == _MOST_LABELS:
            break
    return placed


FORMATS: dict[str, Callable[[WordMap, Path], None]] = {
    ".html": write_page,
    ".svg": write_picture,
    ".png": write_picture,
}
