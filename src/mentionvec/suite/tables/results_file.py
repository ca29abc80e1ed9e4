"""`results.tsv`, which holds every score of a configuration, and `classes.tsv`. Tables are views of the first."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from mentionvec.io import store
from mentionvec.io.files import write_text
from mentionvec.io.tsv import to_tsv
from mentionvec.pipeline.completion import scores as completion_scores
from mentionvec.pipeline.evaluation.repeats import Repeats
from mentionvec.pipeline.evaluation.scores import read_scores
from mentionvec.suite.tables.paper import Paper, ScoreTable, function, owner_of
from mentionvec.suite.tables.provenance import precisions_behind
from mentionvec.suite.tables.results import Result, Results
from mentionvec.suite.tables.results_format import (
    CLASS_COLUMNS,
    CLASSES_FILE,
    COLUMNS,
    EXPERIMENT_COLUMNS,
    RESULTS_FILE,
    read_table,
)
from mentionvec.suite.tables.summaries import Scored


def results_of(table: pd.DataFrame, paper: str) -> Results:
    records = table[table["paper"] == paper].to_dict("records")
    return Results({str(name): str(cell) for name, cell in record.items()} for record in records)


def targets_of_rows(table: pd.DataFrame, papers: Sequence[Paper]) -> "pd.Series[str]":
    """The target to which each row belongs, or an empty text."""
    keys = list(zip(table["paper"], table["table"], strict=True))
    owners = {key: owner_of(*key, papers) for key in set(keys)}
    return pd.Series([owners[key] for key in keys], index=table.index, dtype=str)


def update_results(
    folder: Path, work: Path, score_files: Sequence[Path], papers: Sequence[Paper], targets: Collection[str], seed: int
) -> None:
    """Replace all rows of these targets, and keep the others'. The score files lie under `work`."""
    scored = _repeated([item for file in score_files for item in _read_scores(file, work)])
    rows: list[Result] = []
    for paper in papers:
        for table in paper.tables:
            rows += function(table.results)(table, _of_table(table, scored), paper, seed)
    files = {
        folder / RESULTS_FILE: pd.DataFrame([row for row in rows if "class" not in row], columns=COLUMNS),
        folder / CLASSES_FILE: pd.DataFrame([row for row in rows if "class" in row], columns=CLASS_COLUMNS),
    }
    texts = {}
    for path, new in files.items():
        merged = new.astype(object).fillna("").drop_duplicates([column for column in new if column != "source"])
        if path.exists():
            earlier = read_table(path, list(new.columns))
            merged = pd.concat([earlier[~targets_of_rows(earlier, papers).isin(targets)], merged])
        texts[path] = to_tsv(merged.sort_values(["paper", "table", "dataset"], kind="stable"))
    for path, text in texts.items():
        write_text(path, text)


def _of_table(table: ScoreTable, scored: Sequence[Scored]) -> list[Scored]:
    return [(labels, scores) for labels, scores in scored if labels["target"] == table.target]


def _read_scores(path: Path, work: Path) -> Iterator[tuple[Result, Any]]:
    """Each method's scores under one seed. Each scale of a dataset of ratings counts as a dataset."""
    origin = {"source": path.relative_to(work).as_posix(), "precision": precisions_behind(path)}
    if store.kind_of(path) == completion_scores.KIND:
        labels, completions = completion_scores.read_scores(path)
        yield from ((labels | origin, scores) for scores in completions)
        return
    labels, methods = read_scores(path)
    for scores in methods:
        dataset = "-".join(filter(None, (labels["dataset"], scores.scale)))
        yield labels | origin | {"dataset": dataset, "n_sentences": str(scores.sentences or "-")}, scores


def _repeated(scored: Sequence[tuple[Result, Any]]) -> list[Scored]:
    """The scores, with those of an experiment's seeds together. Its `seed` and `source` then list them all."""
    groups: dict[tuple[str | None, ...], list[tuple[Result, Any]]] = {}
    for labels, scores in scored:
        experiment = map(labels.get, (*EXPERIMENT_COLUMNS, "layer"))
        groups.setdefault((*experiment, scores.method), []).append((labels, scores))
    repeated: list[Scored] = []
    for group in groups.values():
        all_labels, runs = zip(*group, strict=True)
        listed = {column: " ".join(labels[column] for labels in all_labels) for column in ("seed", "source")}
        is_completion = isinstance(runs[0], completion_scores.CompletionScores)
        repeats = completion_scores.CompletionRepeats(runs) if is_completion else Repeats(runs)
        repeated.append((all_labels[0] | listed | {"seeds": str(len(runs))}, repeats))
    return repeated
