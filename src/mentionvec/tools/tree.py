"""A taxonomy's classes by their rows, with their paths and leaves."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from mentionvec.core.errors import InputError, near_miss
from mentionvec.core.records import Term, word_key
from mentionvec.io.ontology.axioms import SUBCLASS, Ontology
from mentionvec.io.ontology.taxonomies.entries import STEP
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.tools.ontology.loading import wording
from mentionvec.tools.ontology.matching.words import stems_of
from mentionvec.tools.ontology.suggestions import label_of


class Tree:
    """Of several parents, a path follows the first."""

    def __init__(self, ontology: Ontology) -> None:
        self.names = ontology.classes
        self.labels = [label_of(name, ontology.labels) for name in self.names]
        self.bare_terms = [Term(wording(label)) for label in self.labels]
        self.terms = [
            Term(wording(label), ontology.definitions.get(name, ""))
            for name, label in zip(self.names, self.labels, strict=True)
        ]
        self._synonyms = [ontology.synonyms.get(name, []) for name in self.names]
        rows = {name: row for row, name in enumerate(self.names)}
        links = [(rows[child], rows[above.target]) for child, above in ontology.axioms if above.kind == SUBCLASS]
        self._parents = dict(reversed(links))
        inner = {parent for _, parent in links}
        self.leaves = [row for row in rows.values() if row not in inner] or list(rows.values())
        self.leaves_under: dict[int, list[int]] = defaultdict(list)  # as places in `leaves`
        for place, leaf in enumerate(self.leaves):
            for row in self.lineage(leaf):
                self.leaves_under[row].append(place)
        self._weighing = TfidfVectorizer(analyzer=stems_of, sublinear_tf=True, dtype=np.float32)
        texts = [" ".join([self.labels[row], *self._synonyms[row], self.terms[row].definition]) for row in self.leaves]
        self._words_of_leaves = self._weighing.fit_transform(texts)

    def lineage(self, row: int) -> list[int]:
        """From the top down to the class."""
        rows = {row: None}
        while row in self._parents and self._parents[row] not in rows:
            row = self._parents[row]
            rows[row] = None
        return list(reversed(rows))

    def path_of(self, row: int) -> str:
        return STEP.join(self.labels[above] for above in self.lineage(row))

    def shared_words(self, texts: Sequence[str]) -> Matrix:
        """Each text's cosine to each leaf's names and definition, by tf-idf."""
        return np.asarray((self._weighing.transform(texts) @ self._words_of_leaves.T).toarray())

    def row_of(self, given: str) -> int:
        """By a class's id, its path or its label. Of a parent and a child with one label, the child is meant."""
        rows = self._rows_by_key.get(word_key(given), [])
        if not rows:
            close = near_miss(given, self.labels)
            raise InputError(f"{given!r} is none of its classes" + (f"; did you mean {close!r}?" if close else ""))
        lowest = max(rows, key=lambda row: len(self.lineage(row)))
        if not set(rows) <= set(self.lineage(lowest)):
            raise InputError(f"{given!r} names several classes; give a path, such as {self.path_of(lowest)!r}")
        return lowest

    def homonym_of(self, word: str) -> int | None:
        """The only class with this label."""
        rows = [
            row for row in self._rows_by_key.get(word_key(word), ()) if word_key(self.labels[row]) == word_key(word)
        ]
        return rows[0] if len(rows) == 1 else None

    @cached_property
    def _rows_by_key(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, name in enumerate(self.names):
            for key in {word_key(text) for text in (name, self.labels[row], self.path_of(row))}:
                rows[key].append(row)
        return rows
