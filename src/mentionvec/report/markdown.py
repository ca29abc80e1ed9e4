"""Markdown in which users' text stays text."""

import re
from collections.abc import Sequence

from mentionvec.report.document import Block, Cell, Document, Picture, Table


def escape(text: str) -> str:
    """The text with Markdown's marks escaped. An underscore inside a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[Cell]], *, text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "---:" for column in range(len(header))]
    return "\n".join("| " + " | ".join(map(_cell, row)) + " |" for row in (header, rule, *rows))


def to_markdown(document: Document) -> str:
    setup = "\n".join(f"- {escape(line)}" for line in document.setup)
    return "\n\n".join(filter(None, (f"# {escape(document.title)}", setup, *map(_block, document.blocks)))) + "\n"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    return " · ".join((f"**{escape(cell.text)}**" if cell.best else escape(cell.text), *map(escape, cell.details)))


def _block(block: Block) -> str:
    if isinstance(block, Picture):
        return f"![{escape(block.description)}]({block.file})"
    if isinstance(block, Table):
        heading = f"## {escape(block.caption)}\n\n" if block.caption else ""
        return heading + markdown_table(block.header, block.rows, text_columns=block.text_columns)
    return escape(block)
