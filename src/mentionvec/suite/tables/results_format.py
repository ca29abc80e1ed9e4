"""The columns of `results.tsv` and `classes.tsv`, and reading them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from mentionvec.core.errors import InputError

RESULTS_FILE = "results.tsv"
CLASSES_FILE = "classes.tsv"
EXPERIMENT_COLUMNS = ["paper", "table", "model", "encoding", "strategy", "n_sentences", "method", "dataset"]
PUBLISHED_COLUMNS = [*EXPERIMENT_COLUMNS, "metric", "value", "note"]
RESPLIT_COLUMNS = ["resplits", "resplit_value", "fold_sd", "class_sd"]
# A file of an earlier release lacks these.
_LATER_COLUMNS = ["seeds", "sd", "classes", "precision", "layer", *RESPLIT_COLUMNS, "source"]
COLUMNS = [*PUBLISHED_COLUMNS, "ci_low", "ci_high", "coverage", *_LATER_COLUMNS]
CLASS_COLUMNS = [*EXPERIMENT_COLUMNS, "seed", "class", "AP", "F1", "layer", "source"]


def read_table(path: Path, columns: Sequence[str]) -> pd.DataFrame:
    """A file of results, with every cell as text, so that `NA` and `04` stay what they are."""
    try:
        table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: not a readable table ({error})") from error
    if _is_cut_short(path.read_bytes().rpartition(b"\n")[2], list(table.columns)):
        raise InputError(f"{path}: its last row is cut short; delete the file, and run its targets again")
    absent = [column for column in columns if column not in table]
    lacking = [column for column in absent if column not in _LATER_COLUMNS]
    if lacking:
        raise InputError(f"{path}: the table lacks the columns {', '.join(lacking)}")
    return table.assign(**dict.fromkeys(absent, ""))


def _is_cut_short(open_line: bytes, columns: Sequence[str]) -> bool:
    """An editor may drop the last line's break, so only a missing cell or half a file's name shows a cut."""
    cells = open_line.split(b"\t")
    has_half_a_name = columns[-1] == "source" and bool(cells[-1]) and not cells[-1].endswith(b".h5")
    return bool(open_line.strip()) and (len(cells) < len(columns) or has_half_a_name)
