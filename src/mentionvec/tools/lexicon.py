"""The words that a tool works on, from a word list or from ready vectors, with vectors for any further terms."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from mentionvec.core.errors import InputError
from mentionvec.core.records import WORD_BEHIND_ID, Term, label_key, word_key
from mentionvec.embedding.options import EmbedOptions, check_options
from mentionvec.io.headers import DEFINITION_COLUMN, beside, fitting
from mentionvec.io.vectors import GivenVectors, Vectors
from mentionvec.io.vectors.listing import Listing
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.io.word_lists import Words, columns_of, terms_of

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
        """Further terms, such as seeds, are embedded with the words, or by the recipe that ready vectors carry.

        The words are in the order of the alphabet, so that no sample or tie depends on the list's own order.
        """
        check_options(options)
        if isinstance(words, Vectors) and vectors is None:
            words, vectors = None, words
        if words is None and vectors is None and options.get("sources"):
            words, options = _of_corpus(options)
        if (words is None) == (vectors is None):
            raise InputError("give either words or vectors (--words or --vectors), or else a corpus (--corpus)")
        if vectors is None:
            return cls._embedded(words, options, further)
        lexicon = cls.ready(vectors, options, further)
        return replace(lexicon, vectors=_sorted(lexicon.vectors))

    @classmethod
    def ready(cls, given: GivenVectors, options: EmbedOptions, further: Sequence[Term]) -> "Lexicon":
        """In their own order."""
        check_options(options)
        if given is None:
            raise InputError("give vectors")
        ready = given if isinstance(given, Vectors) else Vectors.load(given)
        if not len(ready):
            raise InputError("there are no words")
        found = {term: ready.matrix[row] for term, row in _rows_in(ready, further).items()}
        absent = [term for term in further if term not in found]
        if absent and ready.origin:
            from mentionvec.embedding.embed import embed
            from mentionvec.embedding.space import Space

            made = embed(
                absent, **options | {"recipe": Space.of_origin(ready.origin), "keep_case": True, "layer": None}
            )
            found |= _vectors_of(absent, made.terms, made.matrix)
        return cls(ready, found, _definitions(ready))

    @classmethod
    def _embedded(cls, words: Any, options: EmbedOptions, further: Sequence[Term]) -> "Lexicon":
        from mentionvec.embedding.embed import embed

        terms = terms_of(Path(words) if isinstance(words, str) else words, keep_case=options.get("keep_case", False))
        terms.sort(key=lambda term: (word_key(term.word), term.definition))
        keys = {word_key(name) for term in terms for name in (term.word, term.name)}
        meanings = {(word_key(term.word), term.definition) for term in terms}

        def is_listed(term: Term) -> bool:
            key = word_key(term.word)
            return (key, term.definition) in meanings if term.definition else key in keys

        absent = [Term(term.word, term.definition) for term in further if not is_listed(term)]
        made = embed([*terms, *absent], **options)
        names = {term.name for term in terms}
        count = sum(name in names for name in made.words)
        if not count:
            raise InputError(f"none of the {len(terms)} words has a vector")
        listed = Vectors(
            made.words[:count],
            made.matrix[:count],
            origin=made.origin,
            columns=columns_of(made.terms[:count]),
            listing=Listing.of(made.terms[:count]),
        )
        found = {term: made[term.word] for term in further if term.word in made}
        found |= _vectors_of(further, made.terms, made.matrix)
        return cls(listed, found, _definitions(listed))

    def with_terms(self, terms: Sequence[Term], options: EmbedOptions) -> "Lexicon":
        """With vectors for more terms, which have no part in fitting the space."""
        more = self.ready(self.vectors, options, terms)
        return replace(self, others={**more.others, **self.others})

    @property
    def words(self) -> Sequence[str]:
        """The listed words themselves, even where their vectors are named by ids."""
        return self.vectors.columns.get(WORD_BEHIND_ID, self.vectors.words)

    @property
    def own_definitions(self) -> Mapping[str, str]:
        """Those of the word list's own column, by name."""
        return _own_definitions(self.vectors)

    @property
    def definition_column(self) -> str | None:
        return _definition_column(self.vectors)

    def matrix_of(self, terms: Sequence[Term], role: str) -> Matrix:
        """The vectors of some of the further terms, all of which must have one."""
        for term in terms:
            if term not in self.others:
                if term.word in self.vectors:
                    raise InputError(f"the {role} {term.word!r} has another definition than any that is listed")
                try:
                    self.vectors.index(term.word)
                except InputError as error:
                    advice = "only `embed`'s .h5 and .npz files can give a vector to a word that they lack"
                    raise InputError(f"the {role} {error} ({advice})") from None
        rows = np.array([self.others[term] for term in terms], np.float32)
        return rows.reshape(len(terms), self.vectors.matrix.shape[1])

    def rows_of(self, terms: Sequence[Term]) -> list[int | None]:
        """Where each term is among the listed words, if it is."""
        rows = _rows_in(self.vectors, terms)
        return [
            rows[term]
            if term in rows and np.array_equal(self.others.get(term, 0), self.vectors.matrix[rows[term]])
            else None
            for term in terms
        ]

    def table(self, columns: Mapping[str, Any], *, ranked: Any = None, word_at: int = 0) -> pd.DataFrame:
        """These columns, with a row for each of the user's rows, and then the user's own columns.

        They are for the `ranked` words, in that order; or else for all words, which then keep the user's order.
        """
        rows = range(len(self.vectors)) if ranked is None else ranked
        listing = _listing_of(self.vectors)
        ranks = np.full(len(self.vectors), -1)
        ranks[np.asarray(rows, np.intp)] = np.arange(len(rows))
        ranks = ranks[np.asarray(listing.rows)]
        places = np.flatnonzero(ranks >= 0)
        if ranked is not None:
            places = places[np.argsort(ranks[places], kind="stable")]
        listed = places.tolist()
        table: pd.DataFrame = pd.DataFrame(dict(columns)).iloc[ranks[places]].reset_index(drop=True)
        table.insert(word_at, "word", [listing.words[place] for place in listed])
        for name, cells in listing.columns.items():
            table[beside(table.columns, name)] = [cells[place] for place in listed]
        return table


def _of_corpus(options: EmbedOptions) -> tuple[list[Term], EmbedOptions]:
    """Its terms, whose capitals mean something, and the options for them."""
    from mentionvec.embedding.sources import Sources
    from mentionvec.embedding.terms import found_terms

    sources = Sources.of(options["sources"]).with_language()
    return found_terms(sources, options.get("cache")), options | {"sources": sources, "keep_case": True}


def _listing_of(vectors: Vectors) -> Listing:
    return vectors.listing or Listing(range(len(vectors)), vectors.words, vectors.columns)


def _sorted(vectors: Vectors) -> Vectors:
    definitions = _own_definitions(vectors)
    pairs = zip(vectors.columns.get(WORD_BEHIND_ID, vectors.words), vectors.words, strict=True)
    keys = [(word_key(word), definitions.get(name, ""), name) for word, name in pairs]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    listing = _listing_of(vectors)
    return Vectors(
        [vectors.words[row] for row in order],
        vectors.matrix[order],
        origin=vectors.origin,
        columns={name: [cells[row] for row in order] for name, cells in vectors.columns.items()},
        listing=listing._replace(rows=np.argsort(order)[np.asarray(listing.rows)].tolist()),
    )


def _rows_in(vectors: Vectors, terms: Sequence[Term]) -> dict[Term, int]:
    """A term with a definition is the listed word that has the same, or else one that has none."""
    definitions = _own_definitions(vectors)
    pairs = zip(vectors.columns.get(WORD_BEHIND_ID, vectors.words), vectors.words, strict=True) if definitions else ()
    senses = {(word_key(word), label_key(definitions.get(name, ""))): row for row, (word, name) in enumerate(pairs)}
    uses = Counter(word for word, _ in senses)
    rows = {}
    for term in terms:
        name = term.name or term.word
        sense = (word_key(term.word), label_key(term.definition))
        if term.definition and sense in senses:
            rows[term] = senses[sense]
        elif name in vectors:
            row = vectors.index(name)
            is_other_sense = term.definition and vectors.words[row] in definitions
            if not (is_other_sense and (vectors.origin or uses[sense[0]] > 1)):
                rows[term] = row
    return rows


def _vectors_of(wanted: Sequence[Term], terms: Sequence[Term], matrix: Matrix) -> dict[Term, Matrix]:
    """The vectors of those wanted terms that are among `terms` with the same word and definition."""
    rows: dict[tuple[str, str], int] = {}
    for row, term in enumerate(terms):
        rows.setdefault((word_key(term.word), term.definition), row)
    keys = {term: (word_key(term.word), term.definition) for term in wanted}
    return {term: matrix[rows[key]] for term, key in keys.items() if key in rows}


def _definitions(vectors: Vectors) -> dict[str, str]:
    return {**vectors.glosses, **_own_definitions(vectors)}


def _definition_column(vectors: Vectors) -> str | None:
    headers = list(vectors.columns)
    return next((headers[place] for place in fitting(headers, DEFINITION_COLUMN)), None)


def _own_definitions(vectors: Vectors) -> dict[str, str]:
    header = _definition_column(vectors)
    cells = vectors.columns[header] if header else ()
    return {word: cell for word, cell in zip(vectors.words, cells, strict=False) if cell}
