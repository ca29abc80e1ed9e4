"""The plot beside wang2022's first table."""

from itertools import cycle
from pathlib import Path

from mentionvec.experiments.results import Run
from mentionvec.papers.wang2022.columns import TITLES, ByColumn, shown
from mentionvec.report.drawing import AMBER, BLUE, GREEN, GREY, OLIVE, ORANGE, PINK, SKY, drawing

# The markers tell the lines apart without the colours.
_COLOURS = ("#000000", SKY, ORANGE, GREEN, GREY, BLUE, PINK, AMBER, AMBER, OLIVE)
_MARKERS = "os^vxDP*<>"


def plot_strategies(run: Run, path: Path) -> None:
    """F1 against the number of sentences, in a panel for each dataset and encoding."""
    rows = ByColumn(run.ours)
    columns = rows.columns(list(TITLES))
    encodings = [row["encoding"] for row in rows.distinct(columns, "encoding")]
    strategies = [row["strategy"] for row in rows.distinct(columns, "strategy")]
    sizes = [row["n_sentences"] for row in rows.distinct(columns, "n_sentences")]
    with drawing(path, max(3.3 * len(encodings), 6), 2.6 * len(columns) + 0.7) as figure:
        grid = figure.subplots(len(columns), len(encodings), sharey="row", squeeze=False)
        for column, panels in zip(columns, grid, strict=True):
            for encoding, panel in zip(encodings, panels, strict=True):
                for strategy, colour, marker in zip(strategies, cycle(_COLOURS), cycle(_MARKERS)):
                    points = rows.of(column, encoding=encoding, strategy=strategy)
                    n = [float(point["n_sentences"]) for point in points]
                    f1 = [float(point["value"]) for point in points]
                    width = 2.2 if strategy == "RAND" else 1
                    panel.plot(n, f1, color=colour, marker=marker, markersize=4, linewidth=width, label=strategy)
                panel.set(title=f"{column.title}: {shown(encoding)}", xscale="log")
                panel.set_xticks(list(map(int, sizes)), sizes)
                panel.minorticks_off()
                panel.grid(alpha=0.3)
            panels[0].set_ylabel("F1")
        for panel in grid[-1]:
            panel.set_xlabel("sentences a word (n)")
        figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=5, frameon=False)
