"""li2021's Table 3 as Markdown, beside the published values."""

from collections.abc import Mapping

import pandas as pd

from mentionvec.report.markdown import document, escape, markdown_table

_METRICS = ("MAP", "F1")


def table3(results: pd.DataFrame, published: pd.DataFrame, caption: Mapping[str, str]) -> str:
    ours, full, theirs = (_rows(t, name) for t, name in ((results, "3"), (results, "3-full"), (published, "3")))
    return document(
        "# li2021, Table 3: word classification with a linear SVM",
        f"This run: {_describe(ours)}, in {caption['precision']}. Corpus: {escape(caption['corpus'])}.\n"
        f"The paper: {_describe(theirs)}. Corpus: English Wikipedia of May 2016.",
        "Scores are means over classes, times 100, with the published value in brackets. A dash marks a row that this\n"
        "run lacks. AVG rows mask the word and NM rows don't. All rows are scored on the words that the corpus covers.",
        _comparison(ours, theirs, list(dict.fromkeys([*theirs["method"], *ours["method"]]))),
        "## On all words",
        "Methods that need no corpus, scored on the full datasets.",
        _comparison(full, theirs, list(dict.fromkeys(full["method"]))),
        "## Intervals, coverage and chosen settings",
        "The 95% intervals come from resampling the classes. Settings are chosen by validation MAP.",
        _details(ours),
    )


def _rows(table: pd.DataFrame, name: str) -> pd.DataFrame:
    return table[(table["paper"] == "li2021") & (table["table"] == name)]


def _describe(rows: pd.DataFrame) -> str:
    runs = rows.loc[rows["encoding"] == "MASK", ["model", "n_sentences"]].drop_duplicates().to_numpy()
    return "; ".join(f"{escape(model)}, up to {sentences} sentences a word" for model, sentences in runs)


def _comparison(ours: pd.DataFrame, theirs: pd.DataFrame, methods: list[str]) -> str:
    own, published = (t.set_index(["method", "dataset", "metric"])["value"].to_dict() for t in (ours, theirs))
    present = set(ours["dataset"])
    datasets = [name for name in dict.fromkeys([*theirs["dataset"], *ours["dataset"]]) if name in present]
    columns = [(dataset, metric) for dataset in datasets for metric in _METRICS]

    def cell(*key: str) -> str:
        value = f"{float(own[key]):.1f}" if key in own else "–"
        return f"{value} ({published[key]})" if key in published else value

    rows = [[method, *(cell(method, *column) for column in columns)] for method in methods]
    return markdown_table(["Method", *map(" ".join, columns)], [row for row in rows if set(row[1:]) != {"–"}])


def _details(ours: pd.DataFrame) -> str:
    rows = []
    for (dataset, method), scores in ours.groupby(["dataset", "method"], sort=False):
        by_metric = {row["metric"]: row for row in scores.to_dict("records")}
        intervals = [f"{float(by_metric[m]['ci_low']):.1f} to {float(by_metric[m]['ci_high']):.1f}" for m in _METRICS]
        first = by_metric[_METRICS[0]]
        rows.append([str(dataset), str(method), first["note"], *intervals, f"{float(first['coverage']):.1%}"])
    return markdown_table(["Dataset", "Method", "Notes", *_METRICS, "Coverage"], rows, text_columns=3)
