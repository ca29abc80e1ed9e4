"""A report's content as plain text, which each renderer escapes in its own way."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mentionvec.io.json_files import load_json, save_json


@dataclass(frozen=True)
class Score:
    """A cell with small print."""

    text: str
    details: Sequence[str] = ()
    best: bool = False


Cell = str | Score


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: int = 1  # the rest hold numbers
    secondary: bool = False  # the page folds it away


@dataclass(frozen=True)
class Picture:
    file: str  # in the report's folder
    description: str


Block = str | Table | Picture


@dataclass(frozen=True)
class Document:
    title: str
    setup: Sequence[str]  # how this run differs from the paper
    blocks: Sequence[Block] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]


def save_document(path: Path, document: Document) -> None:
    """Store a document whose cells are plain text. Scores are kept in `results.tsv` instead."""
    save_json(path, asdict(document))


def load_document(path: Path) -> Document:
    content = load_json(path)
    blocks = [b if isinstance(b, str) else Table(**b) if "rows" in b else Picture(**b) for b in content.pop("blocks")]
    return Document(**content, blocks=blocks)
