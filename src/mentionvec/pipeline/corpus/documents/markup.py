"""HTML and Markdown."""

import re
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.text import MAX_LINE, read_lines

_NOT_PROSE = (
    "script, style, noscript, template, svg, math, pre, nav, aside, footer, button, select, textarea, rt, "
    "[hidden], [aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo], [role=search], "
    "[role=complementary], [role=doc-bibliography], .references, .reference, .bibliography, .ref-list, .navbox, "
    ".mw-editsection, .headerlink"
)
_BLOCKS = (
    "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, section, article, header, caption, figcaption, "
    "summary, address, ul, ol, table, hr"
)
_BREAK = "\u2029"
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n.*?\n\1\n", re.DOTALL)


def html_paragraphs(path: Path) -> list[str]:
    return _paragraphs_in(_text_of(path))


def markdown_paragraphs(path: Path) -> list[str]:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", _text_of(path))
    return _paragraphs_in(MarkdownIt().enable(["table", "strikethrough"]).render(source))


def _text_of(path: Path) -> str:
    lines = []
    size = 0
    for _, line in read_lines(path):
        size += len(line) + 1
        if size > MAX_LINE:
            raise InputError(f"{path}: the document has over {MAX_LINE:,} characters; split it")
        lines.append(line)
    return "\n".join(lines)


def _paragraphs_in(html: str) -> list[str]:
    """Of the main content, where the page marks that."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    main = page.css_first("main, [role=main]")
    content = main or page.body
    if not content:
        return []
    for unwanted in reversed(content.css(_NOT_PROSE if main else f"{_NOT_PROSE}, body > header, div > header")):
        unwanted.remove()
    for block in content.css(_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    for line_break in content.css("br"):
        line_break.insert_after(" ")
    return content.text().split(_BREAK)
