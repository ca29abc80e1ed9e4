"""`results.tsv`, which holds every score of a configuration. Tables are views of it."""

from collections.abc import Iterator, Mapping, Sequence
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
# The tables that are derived from another, by the ends of their ids.
FILTERED, FILLED, CHOSEN, VERSUS = "-filter", "-filled", "-chosen", "-vs-"
VERSUS_RAND = f"{VERSUS}RAND"
_LI2021_METHODS = {"MASK": "AVG_{}", "LAST": "NM_{}", "STATIC": "BERT_static"}
_LI2021_PAIRS = {
    "AVG_filter": ("GloVe", "SG", "BERT_static", "NM_all", "AVG_all", "AVG_outlier"),
    "AVG_all": ("NM_all",),
    "NM_filter": ("NM_all",),
}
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


def rows_of(table: pd.DataFrame, paper: str) -> list[Row]:
    records = table[table["paper"] == paper].to_dict("records")
    return [{str(name): str(cell) for name, cell in record.items()} for record in records]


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
    li2021, wang2022 = ([pair for pair in scored if pair[0]["paper"] == paper] for paper in ("li2021", "wang2022"))
    table = (
        pd.DataFrame([*_li2021_rows(li2021, seed), *_wang2022_rows(wang2022, seed)], columns=COLUMNS)
        .fillna("")
        .drop_duplicates()
    )
    if path.exists():
        earlier = read_table(path, COLUMNS)
        table = pd.concat([earlier[~_units(earlier).isin(_units(table))], table])
    write_text(path, to_tsv(table.sort_values(["paper", "table", "dataset"], kind="stable")))


def _units(table: pd.DataFrame) -> pd.Index:
    origins = table["table"].str.replace(f"({FILTERED}|{FILLED}|{CHOSEN}|{VERSUS}.+)$", "", regex=True)
    return pd.MultiIndex.from_arrays([table["paper"], origins, table["dataset"]])


def li2021_method(labels: Mapping[str, str], scores: MethodScores) -> str:
    return labels.get("method") or _LI2021_METHODS[labels["encoding"]].format(scores.method)


def _summary(labels: Row, scores: MethodScores, seed: int) -> list[Row]:
    rows = scores.summary(seed)
    return [labels | row | {"note": "; ".join(filter(None, (labels.get("note"), row["note"])))} for row in rows]


def _differences(labels: Row, scores: MethodScores, other: MethodScores, suffix: str, seed: int) -> list[Row]:
    return [labels | row | {"table": labels["table"] + suffix, "note": ""} for row in scores.summary(seed, other)]


def _li2021_rows(scored: Sequence[tuple[Row, MethodScores]], seed: int) -> Iterator[Row]:
    named = {}
    for labels, scores in scored:
        dataset = "-".join(filter(None, (labels["dataset"], scores.scale)))
        labels = labels | {"dataset": dataset, "method": li2021_method(labels, scores)}
        named[labels["table"], dataset, labels["method"]] = labels, scores
    for (table, dataset, method), (labels, scores) in named.items():
        yield from _summary(labels, scores, seed)
        for other in _LI2021_PAIRS.get(method, ()):
            if rival := named.get((table, dataset, other)):
                yield from _differences(labels, scores, rival[1], VERSUS + other, seed)
        for name, value in scores.choices().items():
            yield labels | {"table": table + CHOSEN, "metric": name, "value": value, "note": ""}


def _wang2022_rows(scored: Sequence[tuple[Row, MethodScores]], seed: int) -> Iterator[Row]:
    plain = {frozenset(labels.items()): scores for labels, scores in scored if scores.method == "all"}
    for labels, scores in scored:
        table = labels["table"]
        if scores.method != "all":
            yield from _summary(labels | {"table": table + FILTERED, "method": scores.method}, scores, seed)
            continue
        yield from _summary(labels | {"method": "mean"}, scores, seed)
        share = {"metric": "filled", "value": f"{100 * scores.filled:.2f}", "coverage": f"{scores.coverage:.4f}"}
        yield labels | share | {"table": table + FILLED, "model": "-", "encoding": "-", "method": "-", "note": ""}
        baseline = plain.get(frozenset((labels | {"strategy": "RAND"}).items()))
        if baseline and baseline is not scores:
            yield from _differences(labels | {"method": "mean"}, scores, baseline, VERSUS_RAND, seed)
