"""Vectors for both sides' names, in one space."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.core.records import Term
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import BLOCK_ROWS, Matrix, lengths_of
from mentionvec.tools.ontology.loading import wording
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.vectors import known_vectors, matrix_of

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Meanings:
    unit: Matrix  # a row for each distinct text
    of_names: Sequence[Indices]  # for each side, each name's row
    of_definitions: Sequence[Indices]  # each concept's row with its own definition, or else that of its label
    glosses: Sequence[Sequence[str]]  # each concept's own definition, or else a dictionary's
    real_words: Collection[str]  # those that a dictionary has, of the names and the doubtful words

    @classmethod
    def of(cls, sides: Sequence[Side], doubtful: Sequence[str], vectors: GivenVectors, options: EmbedOptions) -> Self:
        """A name is read alone too, since the other side's may have no definition."""
        rows: dict[Term, int] = {}

        def row_of(text: str, definition: str = "", name: str = "") -> int:
            term = Term(wording(text), definition) if vectors is None else Term(wording(text), "", name)
            return rows.setdefault(term, len(rows))

        of_names = [
            np.array([row_of(text, name=side.concepts[row].id) for text, row, _ in side.names]) for side in sides
        ]
        of_definitions = [np.array([row_of(c.label, c.definition, c.id) for c in side.concepts]) for side in sides]
        count = len(rows)
        for word in doubtful:
            row_of(word)
        terms = [Term(term.word, term.definition, term.name or f"<{row}>") for term, row in rows.items()]
        known = known_vectors(terms, vectors, options)
        read = [known.glosses.get(term.name) or known.glosses.get(term.word, "") for term in terms]
        glosses = [
            [concept.definition or read[row] for concept, row in zip(side.concepts, of_side, strict=False)]
            for side, of_side in zip(sides, of_names, strict=True)
        ]
        real_words = {term.word for term, gloss in zip(terms, read, strict=True) if gloss}
        unit = matrix_of(terms[:count], known)
        unit /= lengths_of(unit)[:, None]  # in place, since it may be large
        return cls(unit, of_names, of_definitions, glosses, real_words)

    def cosines(self, left: Indices, right: Indices) -> Matrix:
        """Of pairs of rows."""
        cosines = np.empty(len(left), np.float32)
        for block in blocks_of(len(left), BLOCK_ROWS):
            cosines[block] = np.einsum("id,id->i", self.unit[left[block]], self.unit[right[block]])
        return cosines
