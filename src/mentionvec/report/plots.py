"""The plots that are views of `results.tsv`."""

from itertools import cycle
from pathlib import Path

import pandas as pd

from mentionvec.report import li2021_rows
from mentionvec.report.best import mean_of
from mentionvec.report.columns import POSTER1, Rows
from mentionvec.report.drawing import AMBER, BLUE, GREEN, GREY, OLIVE, ORANGE, PINK, SKY, drawing
from mentionvec.report.results import COST
from mentionvec.targets import ABLATION, BEST

# The markers tell the lines apart without the colours.
_COLOURS = ("#000000", SKY, ORANGE, GREEN, GREY, BLUE, PINK, AMBER, AMBER, OLIVE)
_MARKERS = "os^vxDP*<>"


def plot_strategies(results: pd.DataFrame, path: Path) -> None:
    """F1 against the number of sentences, in a panel for each dataset and encoding."""
    rows = Rows(results)
    columns = rows.columns(list(POSTER1))
    encodings, strategies, sizes = (
        [row[name] for row in rows.distinct(columns, name)] for name in ("encoding", "strategy", "n_sentences")
    )
    with drawing(path, max(3.3 * len(encodings), 6), 2.6 * len(columns) + 0.7) as figure:
        grid = figure.subplots(len(columns), len(encodings), sharey="row", squeeze=False)
        for column, panels in zip(columns, grid, strict=True):
            for encoding, panel in zip(encodings, panels, strict=True):
                for strategy, colour, marker in zip(strategies, cycle(_COLOURS), cycle(_MARKERS)):
                    points = rows.of(column, encoding=encoding, strategy=strategy)
                    n, f1 = ([float(point[name]) for point in points] for name in ("n_sentences", "value"))
                    width = 2.2 if strategy == "RAND" else 1
                    panel.plot(n, f1, color=colour, marker=marker, markersize=4, linewidth=width, label=strategy)
                panel.set(title=f"{column.title}: {encoding}", xscale="log")
                panel.set_xticks(list(map(int, sizes)), sizes)
                panel.minorticks_off()
                panel.grid(alpha=0.3)
            panels[0].set_ylabel("F1")
        for panel in grid[-1]:
            panel.set_xlabel("sentences a word (n)")
        figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=5, frameon=False)


def plot_costs(results: pd.DataFrame, path: Path) -> None:
    """The mean MAP of the ablation's rows."""
    rows = li2021_rows.Rows(results)
    methods, datasets = (li2021_rows.distinct(rows.of(ABLATION), column) for column in ("method", "dataset"))
    points = {m: (mean_of(rows, ABLATION + COST, m, "tokens"), mean_of(rows, ABLATION, m, "MAP")) for m in methods}
    groups = {"masked RAND": (ORANGE, "o-"), "only": (BLUE, "s"), BEST: (GREEN, "D")}
    legends = ("the papers' masked RAND, by n", "one view of the recipe", "the recipe")
    with drawing(path, 7, 4.2) as figure:
        panel = figure.subplots()
        for (start, (colour, style)), legend in zip(groups.items(), legends, strict=True):
            if shown := {name: point for name, point in points.items() if name.startswith(start)}:
                panel.plot(*zip(*shown.values(), strict=True), style, color=colour, label=legend)
            # Views cost about the same, so their names go above and below by turns.
            heights = cycle((4, -10) if start == "only" else (-10,))
            for name, height in zip(sorted(shown, key=lambda name: -points[name][1]), heights, strict=False):
                label = name.removeprefix(f"{start} ")
                panel.annotate(label, points[name], xytext=(6, height), textcoords="offset points")
        panel.set(xlabel="tokens encoded for a word", ylabel="mean MAP", title=", ".join(datasets))
        panel.margins(0.12)
        panel.set_xlim(left=0)
        panel.grid(alpha=0.3)
        panel.legend(loc="lower right", frameon=False)
