"""Markdown in which users' text stays text."""

import re
from collections.abc import Sequence


def escape(text: str) -> str:
    """An underscore inside a word is no markup."""
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]], *, text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "---:" for column in range(len(header))]
    return "\n".join("| " + " | ".join(map(escape, row)) + " |" for row in (header, rule, *rows))


def document(*sections: str) -> str:
    return "\n\n".join(filter(None, sections)) + "\n"
