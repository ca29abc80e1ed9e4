"""A report's content as plain text, which each renderer escapes in its own way."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from mentionvec.io.json_files import load_json, save_json

PUBLISHED = "published"  # a kind of detail
ABSENT = "–"
DOUBTFUL = "?"  # follows a published value that may be misprinted or misread
_WIDEST_FIGURES = 22  # characters


@dataclass(frozen=True)
class Score:
    """A cell with one figure. Its details, by their kinds, are shown on demand."""

    text: str
    details: Mapping[str, str] = field(default_factory=dict)
    best: bool = False
    mark: str = ""  # such as ✓

    def __str__(self) -> str:
        return f"{self.text} {self.mark}".strip()


@dataclass(frozen=True)
class Link:
    """Text that leads to a part of the page, or from Markdown to that part's own file. Without an anchor, to `file`."""

    text: str
    anchor: str
    file: str = ""

    def __str__(self) -> str:
        return self.text


Cell = str | Score | Link


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: int = 1  # the first so many name a row
    secondary: bool = False  # the page folds it away

    @property
    def kinds_of_detail(self) -> list[str]:
        scores = (cell for row in self.rows for cell in row if isinstance(cell, Score))
        kinds = dict.fromkeys(kind for score in scores for kind in score.details)
        return sorted(kinds, key=lambda kind: kind != PUBLISHED)

    @property
    def columns_of_figures(self) -> list[int]:
        """The others hold names or prose."""
        later = range(self.text_columns, len(self.header))
        return [column for column in later if all(len(str(row[column])) <= _WIDEST_FIGURES for row in self.rows)]

    def of_detail(self, kind: str) -> "Table":
        """The same rows, with that detail in the place of each figure. Rows and columns that lack it are left out."""

        def detail(cell: Cell) -> str:
            return cell.details.get(kind, "") if isinstance(cell, Score) else ""

        rows = [row for row in self.rows if any(map(detail, row))]
        filled = [column for column in range(len(self.header)) if any(detail(row[column]) for row in rows)]
        naming = range(self.text_columns)
        return replace(
            self,
            caption=f"{self.caption}: {kind}",
            header=[self.header[column] for column in (*naming, *filled)],
            rows=[[*(row[c] for c in naming), *(detail(row[c]) or ABSENT for c in filled)] for row in rows],
        )


@dataclass(frozen=True)
class Picture:
    file: str  # in the report's folder
    description: str


@dataclass(frozen=True)
class Findings:
    """Sentences, each with a link to its evidence."""

    items: Sequence[Link]


@dataclass(frozen=True)
class Agreement:
    """A plot of each of these tables' figures against their published values."""

    tables: Sequence[tuple[Link, Table]]


Block = str | Table | Picture | Findings | Agreement


@dataclass(frozen=True)
class Document:
    title: str
    setup: Sequence[str]  # how this run differs from the paper
    blocks: Sequence[Block] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]


@dataclass(frozen=True)
class Article:
    """A document, with all that a reader needs who has opened nothing else."""

    document: Document
    about: str = ""  # what it shows
    finding: str = ""
    terms: Mapping[str, str] = field(default_factory=dict)
    links: Sequence[Link] = ()  # to its run, or its paper

    @property
    def glossary(self) -> list[tuple[str, str]]:
        """The terms, with those of one meaning together."""
        meanings = dict.fromkeys(self.terms.values())
        return [(", ".join(t for t in self.terms if self.terms[t] == meaning), meaning) for meaning in meanings]


def save_document(path: Path, document: Document) -> None:
    """Store a document whose cells are plain text. Scores are kept in `results.tsv` instead."""
    save_json(path, asdict(document))


def load_document(path: Path) -> Document:
    content = load_json(path)
    blocks = [b if isinstance(b, str) else Table(**b) if "rows" in b else Picture(**b) for b in content.pop("blocks")]
    return Document(**content, blocks=blocks)
