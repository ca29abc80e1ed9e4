"""`open_run`'s answers, beside reading the same files in plain pandas and h5py. Imports are left out of both."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import h5py
import pandas as pd

from benchmarks.harness import print_table, race
from benchmarks.inputs import Inputs
from mentionvec import open_run
from mentionvec.io import store
from mentionvec.suite.tables.experiment import Experiment, levels_in


def asking(folder: Path, method: str, *arguments: str, **levels: str) -> Callable[[], Any]:
    return lambda: getattr(open_run(folder), method)(*arguments, **levels)


def reading(results: Path, file: Path | None) -> Callable[[], None]:
    """Every array of the file, with its texts decoded."""

    def read() -> None:
        pd.read_csv(results, sep="\t")
        if file:
            with h5py.File(file) as opened:
                reader = store.Reader(opened)
                for name in [name for name in reader.arrays() if name.endswith("/utf8")]:
                    reader.texts(name.removesuffix("/utf8"))

    return read


def run(inputs: Inputs) -> None:
    """For the unfiltered row of classes that has the most mentions."""
    opened = open_run(inputs.run)
    scores = opened.scores().query("metric == 'MAP' and strategy != '-' and coverage > 0")
    results = [result for result in scores.to_dict("records") if levels_in(result)["filter"] == "none"]

    def files_of(result: dict[str, str]) -> dict[str, Path | None]:
        source = inputs.run / result["source"].split()[0]
        mentions = source.parents[2] / "selection.h5"
        return {"scores": None, "mentions": mentions, "vectors": source.with_name("words.h5"), "predictions": source}

    largest = max(results, key=lambda result: (files_of(result)["mentions"].stat().st_size, int(result["n_sentences"])))
    levels = levels_in(largest) | {"table": Experiment.of_scores(largest["source"].split()[0]).table}
    rows = []
    for method, file in files_of(largest).items():
        ours = partial(asking, inputs.run, method, *[largest["dataset"]] * bool(file), **(levels if file else {}))
        measured = race({"plain": partial(reading, opened.report / "results.tsv", file), "ours": ours}, inputs.repeats)
        plain, own = (1000 * measurement.seconds for measurement in measured.values())
        rows.append((method, f"{len(measured['ours'].result):,}", f"{plain:.0f}", f"{own:.0f}", f"{own / plain:.2f}"))
    print_table(f"{inputs.run}, {largest['dataset']}", ("Method", "Rows", "Plain, ms", "open_run, ms", "Ratio"), rows)
