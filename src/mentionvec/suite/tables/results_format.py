"""The columns of `results.tsv` and `classes.tsv`, and reading them. `make reference` copies what follows to the docs.

Every score is a row. The file is identified by its header, whose columns are never renamed or removed. `classes.tsv`
has each class's `AP` and `F1`, for each `seed`, beside the columns that name the experiment and its `source`.

| Column | Content |
| --- | --- |
| `paper`, `table` | the paper, or `tables` for yours, and the table's id |
| `model`, `encoding`, `strategy`, `n_sentences`, `method`, `dataset` | the experiment, with `-` where none applies |
| `metric`, `value` | `MAP`, `F1`, `spearman`, `kendall`, `P`, `R`, `AP` or `filled`, times 100 |
| `note` | the subsample, the chosen setting, the share of mentions dropped, emptied words and skipped classes |
| `ci_low`, `ci_high` | the 95% interval |
| `coverage` | the share of the words, pairs or concepts that were scored with a vector of their own, from 0 to 1 |
| `seeds`, `sd` | the number of seeds, and the standard deviation over them |
| `classes` | how many classes, pairs or test words the interval rests on |
| `precision`, `layer` | that in which the vectors were encoded, and the hidden state if the table names one |
| `resplit_value` | beside a score of the dataset's own split, its mean over the re-splits |
| `resplits`, `fold_sd`, `class_sd` | of a difference: the folds, and the spreads of the folds' and classes' means |
| `source` | each seed's file of scores, within `results/<name>/`, separated by spaces |

A published table's id, such as `3` or `poster1`, holds only the published protocol. Our own tables are `best` and
those that start so, `corpus-method` and `5-ours`. In yours, `method` is `all` or the filter, and then `+` and any
aggregator but the mean. An id can have these endings:

| Ending | Rows |
| --- | --- |
| `-vs-` and a method | a score less that method's. It is over any re-splits, and so need not equal the scores' gap |
| `-chosen` | `metric` is `k`, `keep`, the percentage `dropped`, `C` or `gamma`. A slash separates seeds |
| `-filled`, `-cost` | the share of sentences that RAND filled in; the `tokens` for a word |
| `-full`, `-full-grid` | the methods that need no corpus, on all words; the same with the paper's values of C |
| `-depth`, `-depth-validation` | several `n_sentences`; their validation MAP, with each k as a method |
| `-open`, `-baselines`, or a variant's name | of an ontology: the open scores, the baselines, or that variant |
| `-dedup`, `-svm`, `-filter` | of the poster: the columns without the leak, those of the SVM, and filtered rows |
"""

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
