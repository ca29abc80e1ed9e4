"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from mentionvec.suite.report.document import Agreement, Article, Block, Cell, Findings, Link, Picture, Score, Table


def escape(text: str) -> str:
    """The text with Markdown's marks escaped. An underscore inside a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[Cell]], *, text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "---:" for column in range(len(header))]
    return "\n".join("| " + " | ".join(map(_cell, row)) + " |" for row in (header, rule, *rows))


def to_markdown(article: Article) -> str:
    document = article.document
    setup = _list([*map(escape, document.setup), *map(_cell, article.links)])
    terms = _list(f"**{escape(term)}**: {escape(meaning)}" for term, meaning in article.glossary)
    parts = [f"# {escape(document.title)}", escape(article.about), escape(article.finding)]
    parts += map(_block, document.blocks)
    parts += (f"## {title}\n\n{text}" for title, text in (("Set-up", setup), ("Terms", terms)) if text)
    return "\n\n".join(filter(None, parts)) + "\n"


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _address(link: Link) -> str:
    return link.file or f"index.html#{link.anchor}"


def _cell(cell: Cell) -> str:
    text = escape(str(cell))
    if isinstance(cell, Link):
        return f"[{text}]({_address(cell)})"
    return f"**{text}**" if isinstance(cell, Score) and cell.best else text


def _block(block: Block) -> str:
    match block:
        case Picture():
            return f"![{escape(block.description)}]({block.file})"
        case Table():
            return _table(block)
        case Findings():
            return _list(f"{escape(item.text)} [Evidence]({_address(item)})." for item in block.items)
        case Agreement():
            return "[The page](index.html) plots these scores against the published ones."
    return escape(block)


def _table(table: Table) -> str:
    def grid(shown: Table) -> str:
        return markdown_table(shown.header, shown.rows, text_columns=shown.text_columns)

    parts = [f"## {escape(table.caption)}" if table.caption else "", grid(table)]
    for kind in table.kinds_of_detail:
        parts.append(f"<details><summary>{kind}</summary>\n\n{grid(table.of_detail(kind))}\n\n</details>")
    return "\n\n".join(filter(None, parts))
