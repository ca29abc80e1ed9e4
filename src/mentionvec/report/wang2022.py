"""wang2022's two poster tables as Markdown, beside the published values."""

from collections.abc import Mapping, Sequence

import pandas as pd

from mentionvec.report import claims
from mentionvec.report.columns import POSTER1, Column, Rows
from mentionvec.report.markdown import document, escape, markdown_table
from mentionvec.report.results import FILLED, FILTERED, Row

_CELLS = (
    "A cell has F1, as the mean over classes times 100; the published value in brackets; and the share of sentences\n"
    "that were filled in from RAND. A strategy that is mostly filled must look like RAND. The poster was read by OCR,\n"
    "and ? marks a doubtful value."
)
_CAUTIONS = {
    "MC": "MC counts X-McRae's undecided cells as positives. It is here to be compared with the poster.",
    "SS": "SS tests some words on which their class was trained. Without the leak, a word is in one part only.",
}


def poster1(results: pd.DataFrame, published: pd.DataFrame, caption: Mapping[str, str]) -> str:
    ours, theirs = Rows(results), Rows(published)
    columns = ours.columns(list(POSTER1))
    titles, keys = [column.title for column in columns], ours.distinct(columns, "strategy", "n_sentences")

    def by_encoding(encoding: str) -> str:
        def cell(column: Column, key: Row) -> str:
            # The poster doesn't say which unmasked encoding it shows.
            known = theirs.one(column, encoding=encoding if encoding == "MASK" else "UNMASKED", **key)
            return _cell(ours, column, key | {"encoding": encoding}, known)

        rows = [[*key.values(), *(cell(column, key) for column in columns)] for key in keys]
        return f"### {encoding}\n\n" + markdown_table(["Strategy", "n", *titles], rows)

    filtered = [
        [*key.values(), *(_cell(ours, column, key, None, FILTERED) for column in columns)]
        for key in ours.distinct(columns, "strategy", "encoding", "method", "n_sentences", derived=FILTERED)
    ]
    return document(
        "# wang2022, first table: strategies by number of sentences",
        _describe(ours, columns, caption, "BERT-base"),
        claims.findings(ours, columns),
        "## F1",
        "![F1 against the number of sentences, for each strategy](wang2022-poster1.svg)",
        _CELLS + " Its one unmasked table stands beside both AVG and LAST.",
        *(by_encoding(row["encoding"]) for row in ours.distinct(columns, "encoding")),
        "### Filtered\n\n" + markdown_table(["Strategy", "Encoding", "Filter", "n", *titles], filtered, text_columns=3)
        if filtered
        else "",
        claims.differences(ours, columns),
    )


def poster2(results: pd.DataFrame, published: pd.DataFrame, caption: Mapping[str, str]) -> str:
    ours, theirs = Rows(results), Rows(published)
    columns = ours.columns(["poster2"])

    def cell(column: Column, key: Row) -> str:
        wanted = key | {"model": key["model"].removesuffix("-uncased"), "encoding": "MASK"}
        # The poster has BERT-base only in its first table.
        known = theirs.one(column, **wanted) or theirs.one(Column("poster1", column.dataset), **wanted)
        return _cell(ours, column, key, known)

    keys = ours.distinct(columns, "model", "strategy", "n_sentences")
    keys.sort(key=lambda key: key["model"])
    rows = [[*key.values(), *(cell(column, key) for column in columns)] for key in keys]
    return document(
        "# wang2022, second table: strategies by model",
        _describe(ours, columns, caption, "BERT and RoBERTa, base and large"),
        _CELLS + " It doesn't label this table's encoding and n, which seem to be MASK and 20.",
        markdown_table(["Model", "Strategy", "n", *(column.title for column in columns)], rows, text_columns=2),
    )


def _cell(ours: Rows, column: Column, key: Row, published: Row | None, derived: str = "") -> str:
    row = ours.one(column, derived, **key)
    filled = ours.one(column, FILLED, strategy=key["strategy"], n_sentences=key["n_sentences"])
    if not (row and filled):
        return "–"
    doubt = "?" if published and published["note"].startswith(("OCR-DOUBT", "ODD")) else ""
    beside = f" ({published['value']}{doubt})" if published else ""
    return f"{float(row['value']):.1f}{beside} · {float(filled['value']):.0f}%"


def _describe(ours: Rows, columns: Sequence[Column], caption: Mapping[str, str], published_models: str) -> str:
    models = ", ".join(row["model"] for row in ours.distinct(columns, "model"))
    firsts = ((column, ours.of(column)[0]) for column in columns)
    datasets = [[column.title, row["note"] or "in full", f"{float(row['coverage']):.1%}"] for column, row in firsts]
    cautions = [f"\n- {_CAUTIONS[column.title]}" for column in columns if column.title in _CAUTIONS]
    if any("subsample" in note for _, note, _ in datasets):
        cautions.append(
            "\n- A subsample trains on far fewer words than the poster did. Compare its rows with each other."
        )
    return document(
        f"- This run: {escape(models)}, in {caption['precision']}. The poster: {published_models}, on full Wikipedia.\n"
        f"- Corpus: {escape(caption['corpus'])}.\n"
        f"- Definitions: {escape(caption['definitions'])}.\n"
        f"- Generics: {escape(caption['generics'])}.\n"
        f"- A PMI neighbour shares {caption['pmi_min_count']} or more sentences with its word.\n"
        "- Words without a sentence in the corpus are left out of every row.\n"
        "- The classifier is logistic regression, unless a column says SVM." + "".join(cautions),
        markdown_table(["Column", "Words and classes", "Coverage"], datasets, text_columns=2),
    ).rstrip()
