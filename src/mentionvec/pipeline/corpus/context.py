"""What a parser needs to know of its file, and its count of the text that it leaves out."""

from collections import Counter
from dataclasses import dataclass, field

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
    dropped: Counter[str] = field(default_factory=Counter)


@dataclass
class Summary:
    pages: int = 0
    sentences: int = 0
    dropped: Counter[str] = field(default_factory=Counter)

    def without(self, sentences: Counter[str]) -> "Summary":
        return Summary(self.pages, self.sentences - sentences.total(), self.dropped + sentences)

    def __str__(self) -> str:
        reasons = "; ".join(f"{reason} ({count:,})" for reason, count in self.dropped.most_common() if count)
        return f"Pages: {self.pages:,}. Sentences: {self.sentences:,}." + (f" Left out: {reasons}." if reasons else "")
