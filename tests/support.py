"""Builders of test input, and independent references."""

from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np

ROOT = Path(__file__).parents[1]
TINY_BERT = "google/bert_uncased_L-2_H-128_A-2"
DISTILGPT2 = "distilbert/distilgpt2"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def page_xml(title, text, namespace=0, redirect=None):
    tag = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    body = f'<text xml:space="preserve">{escape(text)}</text>' if text else '<text bytes="0"/>'
    return f"<page>\n<title>{escape(title)}</title><ns>{namespace}</ns>{tag}<revision>{body}</revision>\n</page>\n"


def dump_xml(*pages, schema="0.11"):
    opening = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/" version="{schema}" xml:lang="en">'
    return f"{opening}\n<siteinfo><sitename>Test</sitename></siteinfo>\n{''.join(pages)}</mediawiki>\n".encode()


def write_splits(folder, members):
    """A dataset in which each class's negatives are the other classes' words."""
    folder.mkdir(parents=True, exist_ok=True)
    for part, share in (("train", slice(0, None, 2)), ("valid", slice(1, None, 4)), ("test", slice(3, None, 4))):
        positives = {name: words[share] for name, words in members.items()}
        negatives = {name: [w for other in members if other != name for w in positives[other]] for name in members}
        for side, table in (("pos", positives), ("neg", negatives)):
            lines = (f"{name}\t{', '.join(words)}\n" for name, words in table.items())
            (folder / f"{side}_{part}_data.txt").write_text("".join(lines), encoding="utf-8")
    return folder


def read_dataset(path, seed=0, negatives=None):
    from mentionvec.pipeline.datasets.detection import open_dataset  # the GPU tests run without its dependencies

    return open_dataset(path, "splits" if path.is_dir() else "classes", seed, negatives, path, path)


def cosines(left, right):
    return (left * right).sum(1) / np.linalg.norm(left, axis=1) / np.linalg.norm(right, axis=1)


def dropped_by_definition(vectors, owners, ks):
    """For each k, whether a mention's k nearest neighbours all belong to its word. Ties go to the other words."""
    unit = vectors.astype(np.float64) / np.linalg.norm(vectors.astype(np.float64), axis=1, keepdims=True)
    similarities = (unit @ unit.T).round(12)
    np.fill_diagonal(similarities, -np.inf)
    own = owners[:, None] == owners
    np.fill_diagonal(own, False)
    own_in_order = np.take_along_axis(own, np.lexsort((own, -similarities), axis=1), axis=1)
    return {k: own_in_order[:, :k].all(1) for k in ks}


def sheet(path, rows):
    import openpyxl  # the GPU tests run without it

    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def first_best(validation, choose):
    """Each class's place in a grid, from its own validation scores or from the means of all classes'."""
    rows = validation if choose == "class" else [np.mean(validation, axis=0)] * len(validation)
    return [int(np.round(row, 12).argmax()) for row in rows]


def cells_in(markdown, row):
    """What follows a row's name in each table that has it: its figures, and then each kind of their details."""
    opening = f"| {row} | "
    return [line[len(opening) : -2] for line in markdown.splitlines() if line.startswith(opening)]
