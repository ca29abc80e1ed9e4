"""Tables 2 and 11: how large the datasets are, in full and in this run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from mentionvec.datasets import jobs as datasets
from mentionvec.datasets.classes import Dataset
from mentionvec.datasets.ratings import Ratings
from mentionvec.report import setup
from mentionvec.report.document import Document, Table
from mentionvec.selection.selections import read_words

_TITLES = {"table2": "Table 2: the classification datasets", "table11": "Table 11: the datasets of ratings and pairs"}


def sizes(table: str, names: Sequence[str], files: Mapping[str, Sequence[str]], config: setup.Config) -> Document:
    rows = []
    for name, full, used, selection in zip(names, files["full"], files["used"], files["selections"], strict=True):
        whole, part = datasets.load(Path(full)), datasets.load(Path(used))
        covered, counts = read_words(Path(selection))
        numbers = (len(whole.words), len(part.words), len(covered), counts.sum())
        rows.append([name, _content(whole), _content(part), *(f"{number:,}" for number in numbers)])
    header = ["Dataset", "In full", "In this run", "Words in full", "Words in this run", "Covered", "Mentions"]
    legend = "A covered word has enough sentences in the corpus."
    if table == "table2":
        legend += " Words include the training negatives that come from outside a dataset."
    return Document(
        f"li2021, {_TITLES[table]}", [f"Corpus: {setup.corpus(config)}."], [legend, Table("", header, rows, 3)]
    )


def _content(data: datasets.AnyDataset) -> str:
    if isinstance(data, Dataset):
        return f"{len(data.classes)} classes of {fmean(map(len, data.members().values())):.0f} words on average"
    return f"{len(data.scales)} scales" if isinstance(data, Ratings) else f"{len(data.scores):,} pairs"
