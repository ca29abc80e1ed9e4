"""`results.tsv`, which holds every score of a configuration. Tables are views of it."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from mentionvec.errors import InputError
from mentionvec.evaluation.scores import read_scores
from mentionvec.files import write_text

PUBLISHED_COLUMNS = [
    *("paper", "table", "model", "encoding", "strategy", "n_sentences"),
    *("method", "dataset", "metric", "value", "note"),
]
COLUMNS = [*PUBLISHED_COLUMNS, "ci_low", "ci_high", "coverage"]
# A run replaces all rows of the units that it scored, and no others.
_UNIT = ["paper", "table", "dataset"]
_LI2021_METHODS = {"MASK": "AVG_{}", "LAST": "NM_{}", "STATIC": "BERT_static"}


def read_table(path: Path, columns: Sequence[str]) -> pd.DataFrame:
    """Every cell as text, so that `NA` and `04` stay what they are."""
    try:
        table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: not a readable table ({error})") from error
    if lacking := [column for column in columns if column not in table]:
        raise InputError(f"{path}: the table lacks the columns {', '.join(lacking)}")
    return table


def to_tsv(table: pd.DataFrame) -> str:
    """Cells that a spreadsheet would run as a formula get a leading apostrophe."""
    return table.replace(r"^([=+@]|-(?![\d.]*$))", r"'\1", regex=True).to_csv(
        sep="\t", index=False, lineterminator="\n"
    )


def update_results(path: Path, score_files: Sequence[Path], seed: int) -> None:
    rows = []
    for score_file in score_files:
        labels, methods = read_scores(score_file)
        for scores in methods:
            method = _LI2021_METHODS[labels["encoding"]].format(scores.method)
            rows += [labels | {"method": method} | row for row in scores.summary(seed)]
    table = pd.DataFrame(rows, columns=COLUMNS)
    if path.exists():
        earlier = read_table(path, COLUMNS)
        replaced = earlier.set_index(_UNIT).index.isin(table.set_index(_UNIT).index)
        table = pd.concat([earlier[~replaced], table])
    write_text(path, to_tsv(table.sort_values(_UNIT, kind="stable")))
