"""The words that a tool works on, from a word list or from ready vectors, with vectors for any further terms."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from mentionvec.core.errors import InputError, require_choice
from mentionvec.core.records import WORD_BEHIND_ID, Term, word_key
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.word_lists import Words, columns_of, terms_of
from mentionvec.vectors import GivenVectors, Vectors
from mentionvec.vectors.nearness import Matrix

if TYPE_CHECKING:
    pass

log = logging.getLogger(__name__)
GivenWords: TypeAlias = "Words | Vectors | str | None"


@dataclass(frozen=True)
class Lexicon:
    vectors: Vectors  # of the listed words
    others: Mapping[Term, Matrix]  # of the further terms that have one
    definitions: Mapping[str, str]  # by name, where known

    @classmethod
    def of(
        cls, words: GivenWords, vectors: GivenVectors, options: EmbedOptions, further: Sequence[Term] = ()
    ) -> "Lexicon":
        """Further terms, such as seeds, are embedded with the words, or by the recipe that ready vectors carry."""
        for option in options:
            require_choice("option", option, EmbedOptions.__annotations__)
        words, vectors = (None, words) if isinstance(words, Vectors) and vectors is None else (words, vectors)
        if (words is None) == (vectors is None):
            raise InputError("give either words or vectors (--words or --vectors)")
        if vectors is None:
            return cls._embedded(words, options, further)
        ready = vectors if isinstance(vectors, Vectors) else Vectors.load(vectors)
        if not len(ready):
            raise InputError("there are no words")
        found = {t: ready[t.name or t.word] for t in further if (t.name or t.word) in ready}
        if ready.origin and (absent := [term for term in further if term not in found]):
            from mentionvec.embedding.embed import embed
            from mentionvec.recipes.space import Space

            made = embed(absent, **options | {"recipe": Space.of_origin(ready.origin), "keep_case": True})
            found |= _vectors_of(absent, made.terms, made.matrix)
        return cls(ready, found, _definitions(ready))

    @classmethod
    def _embedded(cls, words: Any, options: EmbedOptions, further: Sequence[Term]) -> "Lexicon":
        from mentionvec.embedding.embed import embed

        terms = terms_of(Path(words) if isinstance(words, str) else words, keep_case=options.get("keep_case", False))
        keys = {word_key(name) for term in terms for name in (term.word, term.name)}
        meanings = {(word_key(term.word), term.definition) for term in terms}
        absent = [
            t
            for t in further
            if ((word_key(t.word), t.definition) not in meanings if t.definition else word_key(t.word) not in keys)
        ]
        made = embed([*terms, *(Term(term.word, term.definition) for term in absent)], **options)
        names = {term.name for term in terms}
        count = sum(name in names for name in made.words)
        if not count:
            raise InputError(f"none of the {len(terms)} words has a vector")
        listed = Vectors(
            made.words[:count], made.matrix[:count], origin=made.origin, columns=columns_of(made.terms[:count])
        )
        found = {term: made[term.word] for term in further if term.word in made} | _vectors_of(
            further, made.terms, made.matrix
        )
        senses = zip(made.record.listed, made.record.senses, strict=False)
        return cls(listed, found, {name: max(s, key=lambda sense: sense.weight).gloss for name, s in senses if s})

    @property
    def words(self) -> Sequence[str]:
        """The listed words themselves, even where their vectors are named by ids."""
        return self.vectors.columns.get(WORD_BEHIND_ID, self.vectors.words)

    def matrix_of(self, terms: Sequence[Term], role: str) -> Matrix:
        """The vectors of some of the further terms, all of which must have one."""
        for term in terms:
            if term not in self.others:
                try:
                    self.vectors.index(term.word)
                except InputError as error:
                    advice = "only `embed`'s .h5 and .npz files can give a vector to a word that they lack"
                    raise InputError(f"the {role} {error} ({advice})") from None
        return np.array([self.others[term] for term in terms], np.float32).reshape(
            len(terms), self.vectors.matrix.shape[1]
        )

    def rows_of(self, terms: Sequence[Term]) -> list[int | None]:
        """Where each term is among the listed words, if it is."""
        rows = [self.vectors.index(term.word) if term.word in self.vectors else None for term in terms]
        return [
            row if row is not None and np.array_equal(self.others.get(t, 0), self.vectors.matrix[row]) else None
            for t, row in zip(terms, rows, strict=True)
        ]

    def table(self, rows: Any, columns: Mapping[str, Any], word_at: int = 0) -> pd.DataFrame:
        """These columns for these rows, with the words among them and then the user's own columns."""
        table = pd.DataFrame(dict(columns))
        table.insert(word_at, "word", [self.vectors.words[row] for row in rows])
        for name, cells in self.vectors.columns.items():
            table[f"{name} (yours)" if name in table else name] = [cells[row] for row in rows]
        return table


def _vectors_of(wanted: Sequence[Term], terms: Sequence[Term], matrix: Matrix) -> dict[Term, Matrix]:
    """The vectors of those wanted terms that are among `terms` with the same word and definition."""
    rows = {(word_key(term.word), term.definition): row for row, term in reversed(list(enumerate(terms)))}
    return {term: matrix[rows[key]] for term in wanted if (key := (word_key(term.word), term.definition)) in rows}


def _definitions(vectors: Vectors) -> dict[str, str]:
    names = (name for name in vectors.columns if name.lower() in ("definition", "description", "gloss"))
    return dict(zip(vectors.words, vectors.columns[name], strict=True)) if (name := next(names, None)) else {}
