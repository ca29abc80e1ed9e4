"""`results.tsv`, which holds every score of a configuration. Tables are views of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from mentionvec.errors import InputError
from mentionvec.evaluation.scores import MethodScores, read_scores
from mentionvec.files import write_text

PUBLISHED_COLUMNS = [
    *("paper", "table", "model", "encoding", "strategy", "n_sentences"),
    *("method", "dataset", "metric", "value", "note"),
]
COLUMNS = [*PUBLISHED_COLUMNS, "ci_low", "ci_high", "coverage"]
# The tables that are derived from a table of wang2022, by the ends of their ids.
FILTERED, FILLED, VERSUS_RAND = "-filter", "-filled", "-vs-RAND"
_LI2021_METHODS = {"MASK": "AVG_{}", "LAST": "NM_{}", "STATIC": "BERT_static"}
Row = dict[str, str]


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
    """Replace the rows of each table and dataset that was scored, with those derived from them, and no others."""
    scored = [
        (labels | {"n_sentences": str(scores.sentences or "-")}, scores)
        for labels, methods in map(read_scores, score_files)
        for scores in methods
    ]
    table = pd.DataFrame(list(_rows(scored, seed)), columns=COLUMNS).fillna("").drop_duplicates()
    if path.exists():
        earlier = read_table(path, COLUMNS)
        table = pd.concat([earlier[~_units(earlier).isin(_units(table))], table])
    write_text(path, to_tsv(table.sort_values(["paper", "table", "dataset"], kind="stable")))


def _units(table: pd.DataFrame) -> pd.Index:
    origins = table["table"].str.replace(f"({FILTERED}|{FILLED}|{VERSUS_RAND})$", "", regex=True)
    return pd.MultiIndex.from_arrays([table["paper"], origins, table["dataset"]])


def _rows(scored: Sequence[tuple[Row, MethodScores]], seed: int) -> Iterator[Row]:
    plain = {frozenset(labels.items()): scores for labels, scores in scored if scores.method == "all"}
    for labels, scores in scored:
        table, summary = labels["table"], scores.summary(seed)
        for row in summary:
            row["note"] = "; ".join(filter(None, (labels.get("note"), row["note"])))
        if labels["paper"] == "li2021":
            method = _LI2021_METHODS[labels["encoding"]].format(scores.method)
            yield from (labels | row | {"method": method} for row in summary)
        elif scores.method != "all":
            yield from (labels | row | {"table": table + FILTERED, "method": scores.method} for row in summary)
        else:
            yield from (labels | row | {"method": "mean"} for row in summary)
            share = {"metric": "filled", "value": f"{100 * scores.filled:.2f}", "coverage": summary[0]["coverage"]}
            yield labels | share | {"table": table + FILLED, "model": "-", "encoding": "-", "method": "-", "note": ""}
            baseline = plain.get(frozenset((labels | {"strategy": "RAND"}).items()))
            if baseline and baseline is not scores:
                derived = {"table": table + VERSUS_RAND, "method": "mean", "note": ""}
                yield from (labels | row | derived for row in scores.summary(seed, baseline))
