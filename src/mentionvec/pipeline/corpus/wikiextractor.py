"""WikiExtractor's output: `<doc>` elements or JSON Lines, with a paragraph a line."""

import html
import re
from collections.abc import Iterator, Sequence

from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.context import HEADING, OTHER_PAGE, Context
from mentionvec.pipeline.corpus.mediawiki import has_namespace_prefix
from mentionvec.pipeline.corpus.sentences import HOLE, wiki_page

_HEADER = re.compile(r'<doc (.*?)\btitle="(.*?)"(?: \w+="[^"]*")*>\s*?\n')
_MAX_HEADER = 4000  # characters, since the pattern can take quadratic time
_MAX_HEADING_WORDS = 8
_DISAMBIGUATION = re.compile(r"(?:may|can|might) (?:also )?(?:refer to|mean)[^.]{0,40}:$")
# What WikiExtractor leaves of formulas, broken markup and dropped templates.
_HOLES = re.compile(
    r'(?:formula|codice)_\d+|\{\{|\}\}|\[\[|\]\]|\||\](?<=[( ]\])|</?[a-zA-Z][^<>]*+>|""(?<= "")'
    r"| (?:(?<=\w )(?=[,;]|\.(?: |$))|(?<=[a-z] )(?= [a-z]))"
)


def last_title(data: bytes) -> str:
    header = _HEADER.match(data[max(data.rfind(b"<doc "), 0) :][:_MAX_HEADER].decode(errors="replace"))
    return html.unescape(header[2]) if header else ""


def parse_docs(data: bytes, context: Context) -> Iterator[Page]:
    for doc in data.decode().split("</doc>")[:-1]:
        start = doc.rfind("<doc id=") if "<doc id=" in doc else doc.find("<doc ")
        header = _HEADER.match(doc, start, start + _MAX_HEADER)
        if not header:
            raise InputError(f"no <doc> header before the text {doc.strip()[:60]!r}")
        yield from parse_article(html.unescape(header[2]), header[1], doc[header.end() :], context)


def parse_article(title: str, url: str, text: str, context: Context) -> Iterator[Page]:
    if has_namespace_prefix(title):
        context.dropped[OTHER_PAGE] += 1
        return
    lines = [line.strip() for line in html.unescape(text).split("\n") if line.strip()]
    if lines and lines[0] == title:
        del lines[0]
    # Simple English extracts have no headings, and many paragraphs that look like one.
    simple = "//simple." in url
    lead: list[str] = []
    body: list[str] = []
    section = lead
    for number, line in enumerate(lines):
        heading = number > 0 and not simple and _is_heading(line)
        if heading or (simple and number > 0):
            section = body
        if heading:
            context.dropped[HEADING] += 1
        else:
            section.append(with_holes(line))
    yield wiki_page(title, lead, body, context, disambiguation=is_disambiguation(lines))


def with_holes(line: str) -> str:
    return _HOLES.sub(f" {HOLE}", line)


def is_disambiguation(lines: Sequence[str]) -> bool:
    return bool(lines and _DISAMBIGUATION.search(lines[0]))


def _is_heading(line: str) -> bool:
    short = len(line.split(maxsplit=_MAX_HEADING_WORDS)) <= _MAX_HEADING_WORDS
    return (short and line.endswith(".")) or line.startswith("Section::::")
