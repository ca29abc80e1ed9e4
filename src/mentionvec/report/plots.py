"""F1 against the number of sentences, for each strategy."""

from itertools import cycle
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from mentionvec.files import replacing
from mentionvec.report.columns import POSTER1, Rows

# Names stay text, and the same results give the same bytes.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "mentionvec", "font.size": 9}
# Okabe and Ito's colours, with markers that tell the lines apart without them.
_COLOURS = (
    "#000000",
    "#56B4E9",
    "#D55E00",
    "#009E73",
    "#999999",
    "#0072B2",
    "#CC79A7",
    "#E69F00",
    "#E69F00",
    "#B8A500",
)
_MARKERS = "os^vxDP*<>"


def plot_strategies(results: pd.DataFrame, path: Path) -> None:
    """A panel for each dataset and encoding."""
    rows = Rows(results)
    columns = rows.columns(list(POSTER1))
    encodings, strategies, sizes = (
        [row[name] for row in rows.distinct(columns, name)] for name in ("encoding", "strategy", "n_sentences")
    )
    with mpl.rc_context(_STYLE), replacing(path) as temporary:  # type: ignore[arg-type]
        figure = Figure(figsize=(max(3.3 * len(encodings), 6), 2.6 * len(columns) + 0.7), layout="constrained")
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
        figure.savefig(temporary, format=path.suffix[1:], metadata={"Date": None} if path.suffix == ".svg" else None)
