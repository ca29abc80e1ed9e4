"""The plot beside wang2022's first table."""

from pathlib import Path

from mentionvec.io.drawing import drawing
from mentionvec.suite.papers.wang2022.columns import ByColumn, shown
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import Run

_MARKERS = "os^vDP*<>"  # they tell the sizes apart without the colours


def plot(table: ScoreTable, run: Run, path: Path) -> None:
    """Each strategy's mean F1, in a panel for each encoding. More sentences are darker."""
    from matplotlib import colormaps

    rows = ByColumn(run.ours)
    columns = rows.main_columns(table)
    encodings = [row["encoding"] for row in rows.distinct(columns, "encoding")]
    strategies = [row["strategy"] for row in rows.distinct(columns, "strategy")]
    sizes = sorted((row["n_sentences"] for row in rows.distinct(columns, "n_sentences")), key=int)
    with drawing(path, max(2.6 * len(encodings) + 1, 5), 0.28 * len(strategies) + 1.5) as figure:
        (panels,) = figure.subplots(1, len(encodings), sharex=True, sharey=True, squeeze=False)
        for encoding, panel in zip(encodings, panels, strict=True):
            for place, size in enumerate(sizes):
                means = [rows.mean(columns, encoding=encoding, strategy=s, n_sentences=size) for s in strategies]
                colour = colormaps["viridis"](0.8 * (1 - place / max(len(sizes) - 1, 1)))
                marker = _MARKERS[place % len(_MARKERS)]
                panel.plot(means, range(len(means)), marker, color=colour, markersize=5, label=f"n = {size}")
            panel.set_title(shown(encoding))
            panel.grid(alpha=0.3)
        panels[0].set_yticks(range(len(strategies)), strategies)
        panels[0].invert_yaxis()
        figure.supxlabel(f"F1, as the mean over {', '.join(column.title for column in columns)}", fontsize="medium")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=5, frameon=False)
