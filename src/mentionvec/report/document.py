"""A report's content as plain text, which each renderer escapes in its own way."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mentionvec.errors import InputError
from mentionvec.files import write_text

FORMAT_VERSION = 1  # of the JSON files in a report's folder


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


def save_json(path: Path, content: dict[str, Any]) -> None:
    write_text(path, json.dumps({"format_version": FORMAT_VERSION, **content}, indent=1, ensure_ascii=False) + "\n")


def load_json(path: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        version = content.pop("format_version")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: damaged, or not written by mentionvec ({error}); remove it and run again") from error
    if version != FORMAT_VERSION:
        raise InputError(f"{path}: has format version {version}, not {FORMAT_VERSION}; upgrade mentionvec")
    return content


def save_document(path: Path, document: Document) -> None:
    """Only for tables of plain cells. Scores are kept in `results.tsv`."""
    save_json(path, asdict(document))


def load_document(path: Path) -> Document:
    content = load_json(path)
    blocks = [b if isinstance(b, str) else Table(**b) if "rows" in b else Picture(**b) for b in content.pop("blocks")]
    return Document(**content, blocks=blocks)
