"""Tables 2 and 11: how large the datasets are, in full and in this run."""

from pathlib import Path
from statistics import fmean

from mentionvec.pipeline.datasets import jobs as datasets
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.selection.selections import read_words
from mentionvec.suite.report.document import Document, Table
from mentionvec.suite.tables import captions
from mentionvec.suite.tables.paper import Material


def sizes(material: Material) -> Document:
    """The files are those of the whole datasets, and then of the same as this run has them."""
    files = material.files
    rows = []
    count = len(files["selection"])
    for full, used, selection in zip(
        files["dataset"][:count], files["dataset"][count:], files["selection"], strict=True
    ):
        whole = datasets.load(Path(full))
        part = datasets.load(Path(used))
        covered, counts = read_words(Path(selection))
        numbers = (len(whole.words), len(part.words), len(covered), counts.sum())
        rows.append([Path(used).parent.name, _content(whole), _content(part), *(f"{number:,}" for number in numbers)])
    header = ["Dataset", "In full", "In this run", "Words in full", "Words in this run", "Covered", "Mentions"]
    legend = "A covered word has enough sentences in the corpus."
    if isinstance(whole, Dataset):
        legend += " Words include the training negatives that come from outside a dataset."
    setup = [f"Corpus: {captions.corpus(material.config)}."]
    return Document(material.exhibit.title, setup, [legend, Table("", header, rows, 3)])


def _content(data: datasets.AnyDataset) -> str:
    if isinstance(data, Dataset):
        return f"{len(data.classes)} classes of {fmean(map(len, data.members().values())):.0f} words on average"
    return f"{len(data.scales)} scales" if isinstance(data, Ratings) else f"{len(data.scores):,} pairs"
