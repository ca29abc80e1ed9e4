"""The plot beside the ablation."""

from itertools import cycle
from pathlib import Path

from mentionvec.embedding.recipe import BEST
from mentionvec.io.drawing import BLUE, GREEN, ORANGE, drawing
from mentionvec.suite.papers.ours.layouts import mean_of
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import COST, Run, distinct


def plot(table: ScoreTable, run: Run, path: Path) -> None:
    """Draw the mean MAP of the ablation's rows against their cost in tokens."""
    rows = run.ours
    methods = distinct(rows.of(table.id), "method")
    datasets = distinct(rows.of(table.id), "dataset")
    points = {m: (mean_of(rows, table.id + COST, m, "tokens"), mean_of(rows, table.id, m, "MAP")) for m in methods}
    groups = {"masked RAND": (ORANGE, "o-"), "only": (BLUE, "s"), BEST: (GREEN, "D")}
    legends = ("the papers' masked RAND, by n", "one view of the recipe", "the recipe")
    with drawing(path, 7, 4.2) as figure:
        panel = figure.subplots()
        for (start, (colour, style)), legend in zip(groups.items(), legends, strict=True):
            shown = {name: point for name, point in points.items() if name.startswith(start)}
            if shown:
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
