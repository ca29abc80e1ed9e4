"""`label --taxonomy`: each word under a leaf of an existing tree, or under an ancestor where the leaf is unsure."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import softmax

from mentionvec.core.blocks import blocks_of
from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.embedding.options import EmbedOptions
from mentionvec.embedding.recipe import Recipe
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.tools.examples import Examples
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.ontology.loading import opened
from mentionvec.tools.ontology.vectors import with_recipe
from mentionvec.tools.smoothing import Smoother
from mentionvec.tools.tree import Tree

# Beside a leaf's name. `python -m benchmarks.filing` has the taxonomies on which these were chosen.
_DEFINITION = 1.0
_PARENT = 0.3
_EXAMPLE = 0.5
_LEAST_FOR_CENTRE = 10  # classes
_SHARPNESS = 12
_LIKELY = 0.5
_SURE = 0.8
_A_GUESS = 0.1


class Settings(NamedTuple):
    bare_term: float = 1.6  # the factor for the default recipe's view of it: a class's name is no dictionary's headword
    smoothed: float = 0.5  # the share of an item's vector that is moved towards its neighbours
    shared_words: float = 0.1


SETTINGS = Settings()


def filed(
    taxonomy: Path,
    examples: Examples | None,
    words: GivenWords,
    vectors: GivenVectors,
    options: EmbedOptions,
    settings: Settings = SETTINGS,
) -> pd.DataFrame:
    ontology, _ = opened(taxonomy, ())
    tree = Tree(ontology)
    if examples and examples.are_names:
        raise InputError("with a taxonomy, the labels are its classes; give examples as words with their classes")
    filed_examples = _with_classes(examples, tree, taxonomy) if examples else []
    further = [*tree.bare_terms, *tree.terms, *(term for term, _ in filed_examples)]
    if vectors is None:
        options = with_recipe(_recipe(settings.bare_term), options, [ontology.language])
    lexicon = Lexicon.of(words, vectors, options, list(dict.fromkeys(further)))
    names = unit_length(lexicon.matrix_of(tree.bare_terms, "class"))
    centre = names.mean(0) if len(names) >= _LEAST_FOR_CENTRE else None
    smooth = Smoother(lexicon.vectors.matrix, centre)
    leaves = _prototypes(tree, filed_examples, lexicon, smooth, centre)
    stated = dict(
        zip(lexicon.rows_of([term for term, _ in filed_examples]), (row for _, row in filed_examples), strict=True)
    )
    rows: list[dict[str, Any]] = []
    for block in blocks_of(len(lexicon.vectors), BLOCK_ROWS):
        matrix = lexicon.vectors.matrix[block]
        items = settings.smoothed * smooth(matrix) + (1 - settings.smoothed) * smooth.centred(matrix)
        similarities = items @ leaves.T + settings.shared_words * tree.shared_words(lexicon.words[block])
        for row, shares in enumerate(softmax(_SHARPNESS * similarities, axis=1), block.start):
            own = stated.get(row, tree.homonym_of(lexicon.words[row]))
            verdict = _decided(tree, shares) if own is None else _given(tree, own, shares)
            rows.append(verdict | {"is_example": row in stated})
    return lexicon.table(pd.DataFrame(rows).to_dict("series"))  # type: ignore[arg-type]


def _recipe(factor: float) -> Recipe:
    default = Recipe.read()
    views = (
        replace(view, weight=factor * view.weight, weight_without_sense=factor * (view.weight_without_sense or 1))
        if view.name == "term"
        else view
        for view in default.views
    )
    return replace(default, views=tuple(views))


def _with_classes(examples: Examples, tree: Tree, path: Path) -> list[tuple[Term, int]]:
    try:
        classes = [tree.row_of(label) for label in examples.labels]
    except InputError as error:
        raise InputError(f"{path}: the examples' label {error}") from None
    return [(examples.terms[row], classes[column]) for row, column in np.argwhere(examples.members).tolist()]


def _prototypes(
    tree: Tree, examples: Sequence[tuple[Term, int]], lexicon: Lexicon, smooth: Smoother, centre: Matrix | None
) -> Matrix:
    """For each leaf, the direction of its name, its definition, its examples and its parent's."""

    def centred(terms: Sequence[Term]) -> Matrix:
        matrix = lexicon.matrix_of(terms, "class")
        return smooth.centred(matrix) if centre is None else unit_length(unit_length(matrix) - centre)

    own = unit_length(centred(tree.bare_terms) + _DEFINITION * centred(tree.terms))
    known = [(term, row) for term, row in examples if term in lexicon.others]
    of_examples = smooth.centred(lexicon.matrix_of([term for term, _ in known], "example"))
    np.add.at(own, [row for _, row in known], _EXAMPLE * of_examples)
    own = unit_length(own)
    parents = [tree.lineage(leaf)[-2:][0] for leaf in tree.leaves]
    return unit_length(own[tree.leaves] + _PARENT * own[parents])


def _decided(tree: Tree, shares: Matrix) -> dict[str, Any]:
    """The likeliest leaf, unless it is unlikely and an ancestor is sure, or it is a mere guess."""
    best = int(shares.argmax())
    upwards = {
        row: min(float(shares[tree.leaves_under[row]].sum()), 1) for row in tree.lineage(tree.leaves[best])[::-1]
    }
    informative = [row for row in upwards if len(tree.leaves_under[row]) < len(shares)] or list(upwards)
    sure = [row for row in informative if upwards[row] >= _SURE and shares[best] < _LIKELY]
    row = [*sure, *(row for row in informative if upwards[row] >= _A_GUESS), informative[-1]][0]
    return _row(tree, row, upwards[row], tree.leaves[best], float(shares[best]))


def _given(tree: Tree, row: int, shares: Matrix) -> dict[str, Any]:
    """A word that is an example, or that names a class."""
    places = tree.leaves_under.get(row) or list(range(len(shares)))
    best = places[int(shares[places].argmax())]
    return _row(tree, row, 1.0, tree.leaves[best], float(shares[best] / shares[places].sum()))


def _row(tree: Tree, row: int, score: float, leaf: int, leaf_score: float) -> dict[str, Any]:
    return {
        "label": tree.labels[row],
        "path": tree.path_of(row),
        "score": score,
        "label_id": tree.names[row],
        "leaf": tree.labels[leaf],
        "leaf_score": leaf_score,
        "leaf_id": tree.names[leaf],
    }
