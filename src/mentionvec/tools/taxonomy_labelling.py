"""`label --taxonomy`: each word under a leaf of an existing tree, or under an ancestor where the leaf is unsure."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from mentionvec.core.blocks import blocks_of
from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.tools.examples import Examples
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.ontology.loading import opened
from mentionvec.tools.ontology.vectors import for_languages
from mentionvec.tools.smoothing import Smoother
from mentionvec.tools.tree import Tree

# Beside a leaf's name. `python -m benchmarks.filing` has the taxonomies on which these were chosen.
_DEFINITION = 1.0
_PARENT = 0.3
_EXAMPLE = 1.0
_SHARED_WORDS = 0.1
_SHARPNESS = 12
_LIKELY = 0.5
_SURE = 0.8
_A_GUESS = 0.1


def filed(
    taxonomy: Path, examples: Examples | None, words: GivenWords, vectors: GivenVectors, options: EmbedOptions
) -> pd.DataFrame:
    ontology, _ = opened(taxonomy, ())
    tree = Tree(ontology)
    if examples and examples.are_names:
        raise InputError("with a taxonomy, the labels are its classes; give examples as words with their classes")
    filed_examples = _with_classes(examples, tree, taxonomy) if examples else []
    further = [*tree.bare_terms, *tree.terms, *(term for term, _ in filed_examples)]
    lexicon = Lexicon.of(words, vectors, for_languages(options, [ontology.language]), list(dict.fromkeys(further)))
    smooth = Smoother(lexicon.vectors.matrix)
    leaves = _prototypes(tree, filed_examples, lexicon, smooth)
    stated = dict(
        zip(lexicon.rows_of([term for term, _ in filed_examples]), (row for _, row in filed_examples), strict=True)
    )

    def probabilities_in(block: slice, prior: Matrix) -> Matrix:
        scores = smooth(lexicon.vectors.matrix[block]) @ leaves.T + _SHARED_WORDS * tree.shared_words(
            lexicon.words[block]
        )
        return np.asarray(softmax(_SHARPNESS * scores + np.log(prior), axis=1))

    blocks = list(blocks_of(len(lexicon.vectors), BLOCK_ROWS))
    even = np.ones(len(leaves), np.float32)
    # A list's words crowd under some leaves.
    sizes = sum((probabilities_in(block, even).sum(0) for block in blocks), even)
    rows: list[dict[str, Any]] = []
    for block in blocks:
        for row, probabilities in enumerate(probabilities_in(block, sizes), block.start):
            own = stated.get(row, tree.homonym_of(lexicon.words[row]))
            verdict = _decided(tree, probabilities) if own is None else _given(tree, own, probabilities)
            rows.append(verdict | {"is_example": row in stated})
    return lexicon.table(pd.DataFrame(rows).to_dict("series"))  # type: ignore[arg-type]


def _with_classes(examples: Examples, tree: Tree, path: Path) -> list[tuple[Term, int]]:
    try:
        classes = [tree.row_of(label) for label in examples.labels]
    except InputError as error:
        raise InputError(f"{path}: the examples' label {error}") from None
    return [(examples.terms[row], classes[column]) for row, column in np.argwhere(examples.members).tolist()]


def _prototypes(tree: Tree, examples: Sequence[tuple[Term, int]], lexicon: Lexicon, smooth: Smoother) -> Matrix:
    """For each leaf, the direction of its name, its definition, its examples and its parent's."""

    def centred(terms: Sequence[Term]) -> Matrix:
        return smooth.centred(lexicon.matrix_of(terms, "class"))

    own = unit_length(centred(tree.bare_terms) + _DEFINITION * centred(tree.terms))
    known = [(term, row) for term, row in examples if term in lexicon.others]
    np.add.at(own, [row for _, row in known], _EXAMPLE * centred([term for term, _ in known]))
    own = unit_length(own)
    parents = [tree.lineage(leaf)[-2:][0] for leaf in tree.leaves]
    return unit_length(own[tree.leaves] + _PARENT * own[parents])


def _decided(tree: Tree, probabilities: Matrix) -> dict[str, Any]:
    """The likeliest leaf, unless it is unlikely and an ancestor is sure, or it is a mere guess."""
    best = int(probabilities.argmax())
    upwards = {
        row: min(float(probabilities[tree.leaves_under[row]].sum()), 1) for row in tree.lineage(tree.leaves[best])[::-1]
    }
    informative = [row for row in upwards if len(tree.leaves_under[row]) < len(probabilities)] or list(upwards)
    sure = [row for row in informative if upwards[row] >= _SURE and probabilities[best] < _LIKELY]
    row = [*sure, *(row for row in informative if upwards[row] >= _A_GUESS), informative[-1]][0]
    return _row(tree, row, upwards[row], tree.leaves[best], float(probabilities[best]))


def _given(tree: Tree, row: int, probabilities: Matrix) -> dict[str, Any]:
    """A word that is an example, or that names a class."""
    places = tree.leaves_under.get(row) or list(range(len(probabilities)))
    best = places[int(probabilities[places].argmax())]
    return _row(tree, row, 1.0, tree.leaves[best], float(probabilities[best] / probabilities[places].sum()))


def _row(tree: Tree, row: int, confidence: float, leaf: int, leaf_confidence: float) -> dict[str, Any]:
    return {
        "label": tree.labels[row],
        "path": tree.path_of(row),
        "confidence": confidence,
        "label_id": tree.names[row],
        "leaf": tree.labels[leaf],
        "leaf_confidence": leaf_confidence,
        "leaf_id": tree.names[leaf],
    }
