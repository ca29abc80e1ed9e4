"""`results.tsv`, which holds every score of a configuration. Tables are views of it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from mentionvec import store
from mentionvec.errors import InputError
from mentionvec.evaluation.scores import MethodScores, read_scores
from mentionvec.files import write_text
from mentionvec.report.ontology_rows import ontology_rows
from mentionvec.report.tsv import to_tsv
from mentionvec.targets import ABLATION, BEST, WHOLE

PUBLISHED_COLUMNS = [
    *("paper", "table", "model", "encoding", "strategy", "n_sentences"),
    *("method", "dataset", "metric", "value", "note"),
]
COLUMNS = [*PUBLISHED_COLUMNS, "ci_low", "ci_high", "coverage"]
# The tables that are derived from another, by the ends of their ids.
FILTERED, FILLED, CHOSEN, COST, VERSUS = "-filter", "-filled", "-chosen", "-cost", "-vs-"
VERSUS_RAND, VERSUS_BEST = f"{VERSUS}RAND", f"{VERSUS}{BEST}"
_PEERS = {"SENTENCE": "bare word", "DISTILLED": "model2vec"}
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
    open_line = path.read_bytes().rpartition(b"\n")[2]
    if open_line.strip() and open_line.count(b"\t") < len(table.columns) - 1:
        raise InputError(f"{path}: its last row is cut short; delete the file, and run its targets again")
    if lacking := [column for column in columns if column not in table]:
        raise InputError(f"{path}: the table lacks the columns {', '.join(lacking)}")
    return table


def rows_of(table: pd.DataFrame, paper: str) -> list[Row]:
    records = table[table["paper"] == paper].to_dict("records")
    return [{str(name): str(cell) for name, cell in record.items()} for record in records]


def update_results(path: Path, score_files: Sequence[Path], seed: int) -> None:
    """Replace the rows of each table and dataset that was scored, with those derived from them, and no others."""
    of_words = [file for file in score_files if store.kind_of(file) == "scores"]
    of_ontologies = ontology_rows([file for file in score_files if file not in of_words], seed)
    scored = [
        (labels | {"n_sentences": str(scores.sentences or "-")}, scores)
        for labels, methods in map(read_scores, of_words)
        for scores in methods
    ]
    parts: dict[str, list[tuple[Row, MethodScores]]] = {"li2021": [], "wang2022": [], WHOLE: []}
    for labels, scores in scored:
        parts[WHOLE if labels["table"].startswith(WHOLE) else labels["paper"]].append((labels, scores))
    rows = [*_li2021_rows(parts["li2021"], seed), *_wang2022_rows(parts["wang2022"], seed)]
    rows += [*_best_rows(parts[WHOLE], seed), *of_ontologies]
    table = pd.DataFrame(rows, columns=COLUMNS).fillna("").drop_duplicates()
    if path.exists():
        earlier = read_table(path, COLUMNS)
        table = pd.concat([earlier[~_units(earlier).isin(_units(table))], table])
    write_text(path, to_tsv(table.sort_values(["paper", "table", "dataset"], kind="stable")))


def _units(table: pd.DataFrame) -> pd.Index:
    origins = table["table"].str.replace(f"({FILTERED}|{FILLED}|{CHOSEN}|{COST}|{VERSUS}.+)$", "", regex=True)
    return pd.MultiIndex.from_arrays([table["paper"], origins, table["dataset"]])


def li2021_method(labels: Mapping[str, str], scores: MethodScores) -> str:
    return labels.get("method") or _LI2021_METHODS[labels["encoding"]].format(scores.method)


def _dataset(labels: Row, scores: MethodScores) -> str:
    return "-".join(filter(None, (labels["dataset"], scores.scale)))


def _summary(labels: Row, scores: MethodScores, seed: int) -> list[Row]:
    rows = scores.summary(seed)
    return [labels | row | {"note": "; ".join(filter(None, (labels.get("note"), row["note"])))} for row in rows]


def _differences(labels: Row, scores: MethodScores, other: MethodScores, suffix: str, seed: int) -> list[Row]:
    return [labels | row | {"table": labels["table"] + suffix, "note": ""} for row in scores.summary(seed, other)]


def _li2021_rows(scored: Sequence[tuple[Row, MethodScores]], seed: int) -> Iterator[Row]:
    named = {}
    for labels, scores in scored:
        dataset = _dataset(labels, scores)
        labels = labels | {"dataset": dataset, "method": li2021_method(labels, scores)}
        named[labels["table"], dataset, labels["method"]] = labels, scores
    for (table, dataset, method), (labels, scores) in named.items():
        yield from _summary(labels, scores, seed)
        for other in _LI2021_PAIRS.get(method, ()):
            if rival := named.get((table, dataset, other)):
                yield from _differences(labels, scores, rival[1], VERSUS + other, seed)
        for name, value in scores.choices().items():
            yield labels | {"table": table + CHOSEN, "metric": name, "value": value, "note": ""}


def _best_rows(scored: Sequence[tuple[Row, MethodScores]], seed: int) -> Iterator[Row]:
    """A column's first row is the recipe with the main model. In an ablation, the last is the largest masked RAND."""
    columns: dict[tuple[str, str], list[tuple[Row, MethodScores]]] = {}
    for labels, scores in scored:
        names = {"dataset": _dataset(labels, scores), "method": _PEERS.get(labels["encoding"], scores.method)}
        columns.setdefault((labels["table"], names["dataset"]), []).append((labels | names, scores))
    for (table, _), column in columns.items():
        rivals = {VERSUS_BEST: column[0][1]} | ({VERSUS_RAND: column[-1][1]} if table == ABLATION else {})
        for labels, scores in column:
            yield from _summary(labels, scores, seed)
            if labels["encoding"] not in _PEERS:
                yield labels | {"table": table + COST, "metric": "tokens", "value": f"{scores.tokens:.1f}", "note": ""}
            for suffix, rival in rivals.items():
                yield from _differences(labels, scores, rival, suffix, seed) if rival is not scores else ()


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
