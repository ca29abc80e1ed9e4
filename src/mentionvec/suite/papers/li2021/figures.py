"""Figures 1, 2 and 3: how mention, averaged and static vectors lie."""

from collections.abc import Sequence
from itertools import compress, cycle

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from mentionvec.core.errors import InputError
from mentionvec.io.drawing import BLUE, GREEN, GREY, ORANGE, PINK, drawing
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.pipeline.datasets.classes import draw
from mentionvec.suite.papers.li2021.intermediates import DatasetRun
from mentionvec.suite.report.document import Document, Picture
from mentionvec.suite.tables.paper import Material

_MAX_WORDS = 2000
_COMPARED = {"BERT_static": "static", "AVG_filter": "averaged"}


def mentions(material: Material) -> Document:
    run = DatasetRun.of(material)
    words = run.shown
    ranks = run.ranks
    found = run.mentions([*words, *run.divided_words(1, words)])
    with drawing(run.figure_path, max(2.7 * len(found), 6), 3.2) as figure:
        marks = {}
        for panel, (word, listed) in zip(figure.subplots(1, len(found), squeeze=False)[0], found.items(), strict=True):
            panel.set(xticks=[], yticks=[])
            if len(listed) < 2:
                panel.set_title(f"{word}: too few sentences")
                continue
            lost = ranks[list(listed)] >= run.k
            vectors = run.masked_vectors(list(listed.values()))
            static = run.vectors("BERT_static")[str(run.listed(word))]
            # Some models' input embeddings are narrower than their layers.
            points = _plane(np.vstack([vectors, static]) if len(static) == vectors.shape[1] else vectors)
            own = points[: len(lost)]
            marked = points[len(lost) :]
            marks["kept"] = panel.scatter(*own[~lost].T, s=18, color=BLUE, alpha=0.7, linewidths=0)
            marks["dropped"] = panel.scatter(*own[lost].T, s=26, color=ORANGE, marker="x")
            marks["static vector"] = panel.scatter(*marked.T, s=110, color="black", marker="*")
            panel.set_title(f"{word}: {lost.sum()} of {len(lost)} dropped")
        figure.legend(list(marks.values()), list(marks), loc="outside lower center", ncols=3, frameon=False)
    legend = (
        f"Each word's masked mention vectors and its static vector, at unit length, in their first two principal "
        f"components. The filter has k = {run.k}, as Table 3 chose. After the configured words comes the one that it "
        "divides most evenly, if it divides any."
    )
    return _document(run, legend)


def classes(material: Material) -> Document:
    run = DatasetRun.of(material)
    names = run.shown
    members = run.dataset.members()
    words = _nouns(run)
    unknown = [name for name in names if name not in members]
    if unknown:
        raise InputError(f"li2021.examples.figure2: {run.name} has no class {unknown[0]!r}")
    with drawing(run.figure_path, 9, 4.6) as figure:
        for panel, (method, kind) in zip(figure.subplots(1, 2), _COMPARED.items(), strict=True):
            points = _plane(_matrix(run, method, words))
            inside = [np.array([word in members[name] for word in words]) for name in names]
            panel.scatter(*points[~np.any(inside, 0)].T, s=8, color=GREY, alpha=0.5, linewidths=0, label="other nouns")
            for name, rows, colour, marker in zip(names, inside, cycle((ORANGE, BLUE, GREEN, PINK)), cycle("o^sD")):
                panel.scatter(
                    *points[rows].T, s=16, color=colour, marker=marker, linewidths=0, label=f"{name} ({rows.sum()})"
                )
            panel.set(title=f"{kind} ({method})", xticks=[], yticks=[])
        figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    legend = (
        f"{len(words):,} of the dataset's own nouns, at unit length, in each space's first two principal components."
    )
    return _document(run, legend)


def cosines(material: Material) -> Document:
    run = DatasetRun.of(material)
    words = _nouns(run)
    static, averaged = (unit_length(_matrix(run, method, words)) for method in _COMPARED)
    compared = {"static with static": (static, static), "averaged with averaged": (averaged, averaged)}
    if static.shape == averaged.shape:
        compared["static with averaged"] = static, averaged
    with drawing(run.figure_path, 9.6, 3.2) as figure:
        panels = figure.subplots(1, len(compared), sharex=True)
        for panel, (name, (left, right)) in zip(panels, compared.items(), strict=True):
            products = left @ right.T
            panel.hist(products[~np.eye(len(words), dtype=np.bool_)], 40, density=True, color=BLUE, label="two words")
            if left is not right:
                panel.hist(products.diagonal(), 20, density=True, color=ORANGE, alpha=0.7, label="the same word")
                panel.legend(frameon=False)
            panel.set(title=name, xlabel="cosine")
        panels[0].set_ylabel("density")
    legend = f"Between {len(words):,} of the dataset's own nouns. Static is BERT_static, and averaged is AVG_filter."
    return _document(run, legend)


def _nouns(run: DatasetRun) -> list[str]:
    words = sorted(set(run.dataset.own_nouns()) & set(run.words))
    return list(compress(words, draw(words, _MAX_WORDS, run.config.seed)))


def _matrix(run: DatasetRun, method: str, words: Sequence[str]) -> NDArray[np.float32]:
    return np.array([run.vectors(method)[word] for word in words])


def _plane(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(PCA(2, svd_solver="full").fit_transform(unit_length(vectors)))


def _document(run: DatasetRun, legend: str) -> Document:
    title = run.exhibit.title
    return Document(title, run.describe(), [legend, Picture(run.figure_path.name, title.partition(", ")[2])])
