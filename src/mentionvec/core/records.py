"""The records that pass between stages."""

from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from mentionvec.core.errors import InputError

PLACEHOLDER = "[MASK]"
VARIANTS = "variants"  # the column of a term's other spellings, whose mentions count as its own
WORD_BEHIND_ID = "term"  # the column that keeps the words of vectors which have other names


@dataclass(frozen=True, slots=True)
class Mention:
    """An occurrence of a word in a sentence.

    Args:
        word: the word, as it is listed.
        sentence: the text that the model reads.
        start: the offset, in characters, at which the occurrence starts. In a prompt, that of its `[MASK]`.
        end: the offset just past it.

    Raises:
        InputError: if the span is empty, or not inside the sentence.

    Example:
        >>> Mention("plum", "Ripe plums are sweet.", 5, 10).marked
        'Ripe [plums] are sweet.'
    """

    word: str
    sentence: str
    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.sentence):
            raise InputError(f"the span {self.start}:{self.end} of {self.word!r} is not inside {self.sentence!r}")

    @property
    def marked(self) -> str:
        """The sentence, with the span in square brackets."""
        span = self.sentence[self.start : self.end]
        return (
            self.sentence
            if span == PLACEHOLDER
            else f"{self.sentence[: self.start]}[{span}]{self.sentence[self.end :]}"
        )


class Quote(NamedTuple):
    document: str  # its title
    mention: Mention


class ListedRow(NamedTuple):
    place: int  # among the list's rows
    word: str  # as it is typed there
    columns: dict[str, str]


@dataclass(frozen=True)
class Term:
    """A word of a list, with the rows that have it."""

    word: str
    definition: str = ""
    name: str = ""  # of its vector: its id, or the word, with a number if the word has several definitions
    columns: dict[str, str] = field(default_factory=dict, compare=False)  # the row's other cells, by their headers
    rows: tuple[ListedRow, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Page:
    """An article's sentences in order, of which the first `lead` precede any heading; or a redirect."""

    title: str
    sentences: list[str] = field(default_factory=list)
    lead: int = 0
    redirect: str = ""
    disambiguation: bool = False


def spelling(word: str) -> str:
    """How a listed word is written in running text: `ice_cream` is "ice cream"."""
    return " ".join(word.replace("_", " ").split()) or word


def word_key(word: str) -> str:
    """A key that is the same for spellings that differ only in case, or in `_` for a space."""
    return spelling(word).lower()


def label_key(label: str) -> str:
    """The same for a label as people retype it: also in full-width letters, or with a full stop."""
    key = word_key(normalize("NFKC", label))
    return key.rstrip(".") or key
