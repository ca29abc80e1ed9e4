"""From the scores of a user's table to its rows of `results.tsv`."""

from collections.abc import Iterator, Sequence

from mentionvec.suite.tables.levels import cells_of, comparisons
from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import FILLED, Result
from mentionvec.suite.tables.summaries import Scored, chosen, differences, summary


def results(table: ScoreTable, scored: Sequence[Scored], _: Paper, seed: int) -> Iterator[Result]:
    by_cells = {tuple(cells_of(row).items()): row for row in table.rows()}
    columns = list(cells_of(table.rows()[0]))
    found = {}
    for labels, scores in scored:
        named = {"method": scores.method} | labels  # a file's row has a name
        row = by_cells.get(tuple((column, named.get(column, "")) for column in columns))
        if row:  # the plain mean is scored even where only filters are asked for
            found[labels["dataset"], row] = named, scores
    compared = comparisons(table)
    for (dataset, row), (labels, scores) in found.items():
        yield from summary(labels, scores, seed)
        yield from chosen(labels, scores)
        filled = scores.mean("filled")
        if filled:
            yield labels | {"table": labels["table"] + FILLED, "metric": "filled", "value": f"{100 * filled:.2f}"}
        for comparison in compared:
            if row in comparison.baselines:
                baseline = found[dataset, comparison.baselines[row]][1]
                yield from differences(labels, scores, baseline, comparison.name, seed)
