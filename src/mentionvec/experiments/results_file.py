"""`results.tsv`, which holds every score of a configuration. Tables are views of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from mentionvec.core.errors import InputError
from mentionvec.evaluation.scores import read_scores
from mentionvec.experiments.results import CHOSEN, COST, FILLED, FILTERED, VERSUS, Result, Results
from mentionvec.experiments.summaries import Scored
from mentionvec.experiments.tables import Paper
from mentionvec.io import store
from mentionvec.io.files import write_text
from mentionvec.io.tsv import to_tsv
from mentionvec.ontology.benchmark import scores as completion_scores

PUBLISHED_COLUMNS = [
    *("paper", "table", "model", "encoding", "strategy", "n_sentences"),
    *("method", "dataset", "metric", "value", "note"),
]
COLUMNS = [*PUBLISHED_COLUMNS, "ci_low", "ci_high", "coverage"]


def read_table(path: Path, columns: Sequence[str]) -> pd.DataFrame:
    """A file of results, with every cell as text, so that `NA` and `04` stay what they are."""
    try:
        table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: not a readable table ({error})") from error
    open_line = path.read_bytes().rpartition(b"\n")[2]
    if open_line.strip() and open_line.count(b"\t") < len(table.columns) - 1:
        raise InputError(f"{path}: its last row is cut short; delete the file, and run its targets again")
    lacking = [column for column in columns if column not in table]
    if lacking:
        raise InputError(f"{path}: the table lacks the columns {', '.join(lacking)}")
    return table


def results_of(table: pd.DataFrame, paper: str) -> Results:
    records = table[table["paper"] == paper].to_dict("records")
    return Results({str(name): str(cell) for name, cell in record.items()} for record in records)


def update_results(path: Path, score_files: Sequence[Path], papers: Sequence[Paper], seed: int) -> None:
    """Replace the rows of each table and dataset that was scored, with those derived from them, and no others."""
    scored = [item for file in score_files for item in _read_scores(file)]
    rows: list[Result] = []
    for paper in papers:
        for declared in paper.tables:
            own = [item for item in scored if declared.holds(item[0]["paper"], item[0]["table"])]
            rows += declared.results(own, paper.claims, seed)
    table = pd.DataFrame(rows, columns=COLUMNS).fillna("").drop_duplicates()
    if path.exists():
        earlier = read_table(path, COLUMNS)
        table = pd.concat([earlier[~_units(earlier).isin(_units(table))], table])
    write_text(path, to_tsv(table.sort_values(["paper", "table", "dataset"], kind="stable")))


def _units(table: pd.DataFrame) -> pd.Index:
    origins = table["table"].str.replace(f"({FILTERED}|{FILLED}|{CHOSEN}|{COST}|{VERSUS}.+)$", "", regex=True)
    return pd.MultiIndex.from_arrays([table["paper"], origins, table["dataset"]])


def _read_scores(path: Path) -> Iterator[Scored]:
    """Each scale of a dataset of ratings counts as a dataset."""
    if store.kind_of(path) == completion_scores.KIND:
        labels, completions = completion_scores.read_scores(path)
        yield from ((labels, scores) for scores in completions)
        return
    labels, methods = read_scores(path)
    for scores in methods:
        dataset = "-".join(filter(None, (labels["dataset"], scores.scale)))
        yield labels | {"dataset": dataset, "n_sentences": str(scores.sentences or "-")}, scores
