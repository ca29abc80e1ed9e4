"""What a parser needs to know of its file, and its count of the text that it leaves out."""

from collections import Counter
from dataclasses import dataclass, field, replace

from mentionvec.core.errors import some_of
from mentionvec.core.languages import ENGLISH

# What is left out, and why.
LOST_MARKUP = "sentences with a formula, an unknown template or broken markup"
FRAGMENT = "fragments that lead into or out of a list or formula"
OPEN_BRACKET = "sentences with an unclosed bracket"
NO_LETTERS = "lines without a letter"
LIST_LINE = "lines of lists and tables"
HEADING = "headings, or lines that look like one"
APPENDIX = "lines of references, links and categories"
OTHER_PAGE = "pages that are no articles"


@dataclass(frozen=True)
class Context:
    media_namespaces: tuple[str, ...] = ()  # a wiki's own names for files and categories
    language: str = ENGLISH
    file: str = ""  # its name
    first_line: int = 1  # of the batch, in the file
    dropped: Counter[str] = field(default_factory=Counter)


@dataclass
class Summary:
    pages: int = 0
    sentences: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    unreadable: list[str] = field(default_factory=list)  # the names of the files that were skipped

    def without(self, sentences: Counter[str]) -> "Summary":
        return replace(self, sentences=self.sentences - sentences.total(), dropped=self.dropped + sentences)

    def __str__(self) -> str:
        reasons = "; ".join(f"{reason} ({count:,})" for reason, count in self.dropped.most_common() if count)
        parts = [f"Pages: {self.pages:,}.", f"Sentences: {self.sentences:,}."]
        if reasons:
            parts.append(f"Left out: {reasons}.")
        if self.unreadable:
            parts.append(f"Files that can't be read: {len(self.unreadable):,} ({some_of(self.unreadable, 20)}).")
        return " ".join(parts)
