"""A user's table as it was given, beside the distinct terms that have vectors."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from mentionvec.core.records import Term
from mentionvec.io.word_lists import columns_of


class Listing(NamedTuple):
    """Each field has an item for each of the table's rows."""

    rows: Sequence[int]  # of their vectors
    words: Sequence[str]  # as they were typed, or else the vectors' ids
    columns: Mapping[str, Sequence[str]]

    @classmethod
    def of(cls, terms: Sequence[Term]) -> Self:
        """The terms are in the order of their vectors."""
        listed = sorted(
            (given.place, row, given.word, given.columns) for row, term in enumerate(terms) for given in term.rows
        )
        names = [word if terms[row].name == terms[row].word else terms[row].name for _, row, word, _ in listed]
        as_terms = [Term(word, "", name, columns) for name, (_, _, word, columns) in zip(names, listed, strict=True)]
        return cls([row for _, row, _, _ in listed], names, columns_of(as_terms))

    @classmethod
    def if_repeating(cls, terms: Sequence[Term]) -> Self | None:
        """None if the vectors' own words and columns say all."""
        return cls.of(terms) if any(len(term.rows) > 1 for term in terms) else None
