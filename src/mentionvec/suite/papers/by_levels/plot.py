"""A user's table's scores against its layers, or else its numbers of sentences."""

import math
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mentionvec.io.drawing import AMBER, BLUE, GREEN, GREY, OLIVE, ORANGE, PINK, SKY, drawing
from mentionvec.suite.config.tables import Row, distinct
from mentionvec.suite.tables import results
from mentionvec.suite.tables.levels import MAIN_METRICS, cells_of, phrase_of, shown, varied_factors
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import Result, Run

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_AXES = {"layer": "layer", "sentences": "sentences a word (n)"}
_COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, AMBER, GREY, OLIVE)
_MARKERS = "os^vDP*"  # one fewer than the colours, so that their pairs don't soon repeat
_PANELS_A_ROW = 3
_MOST_BANDS = 4


def plot(table: ScoreTable, run: Run, path: Path) -> None:
    """A panel for each dataset, and a line for each combination of the other factors."""
    name = table.id
    factor = table.ordered_factor
    assert factor
    places = _places(table.levels[factor])
    others = [other for other in varied_factors(table) if other != factor]
    lines: dict[str, dict[float, Row]] = {}
    for combination in table.combinations():
        row = distinct(combination)
        lines.setdefault(phrase_of(row, others or ["model"]), {})[places[getattr(combination, factor)]] = row
    lines |= {str(row.name): dict.fromkeys(places.values(), row) for row in table.file_rows}
    datasets = results.distinct(run.ours.of(name), "dataset")
    columns = min(len(datasets), _PANELS_A_ROW)
    height = 3 * math.ceil(len(datasets) / columns) + 0.2 * math.ceil(len(lines) / 2) + 0.3
    with drawing(path, max(3.6 * columns, 6.5), height) as figure:
        for number, dataset in enumerate(datasets, 1):
            panel = figure.add_subplot(math.ceil(len(datasets) / columns), columns, number)
            metric = next(metric for metric in MAIN_METRICS if run.ours.of(name, dataset=dataset, metric=metric))
            for (label, rows), colour, marker in zip(lines.items(), cycle(_COLOURS), cycle(_MARKERS)):
                points = {x: run.ours.of(name, dataset=dataset, metric=metric, **cells_of(rows[x]))[0] for x in rows}
                _draw(panel, points, has_band=len(lines) <= _MOST_BANDS, label=label, color=colour, marker=marker)
            panel.set(title=dataset, xlabel=_AXES[factor], ylabel=MAIN_METRICS[metric])
            if factor == "sentences":
                panel.set_xscale("log")
            panel.set_xticks(list(places.values()), [shown(factor, level) for level in places])
            panel.minorticks_off()
            panel.grid(alpha=0.3)
        if len(lines) > 1:
            figure.legend(*panel.get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False)


def _places(levels: list[Any]) -> dict[Any, float]:
    """Where each level stands on the axis. Layers that count from the end follow those that count from the start."""
    from_start = [level for level in levels if level is not None and level >= 0]
    from_end = {level: -1 if level is None else level for level in levels if level not in from_start}
    shift = max(from_start, default=-1) + 1 - min(from_end.values(), default=0)
    return {level: level for level in from_start} | {level: back + shift for level, back in from_end.items()}


def _draw(panel: "Axes", points: dict[float, Result], *, has_band: bool, **style: Any) -> None:
    """The band is the 95% interval."""
    xs = sorted(points)
    values, lows, highs = ([float(points[x][column]) for x in xs] for column in ("value", "ci_low", "ci_high"))
    panel.plot(xs, values, markersize=4, **style)
    if has_band:
        panel.fill_between(xs, lows, highs, color=style["color"], alpha=0.1, linewidth=0)
