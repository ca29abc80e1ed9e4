"""WikiExtractor's output: `<doc>` elements or JSON Lines, with a paragraph a line."""

import html
import json
import re
from collections.abc import Iterator
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.corpus.mediawiki import has_namespace_prefix
from mentionvec.corpus.sentences import HOLE, split_sentences, wiki_page
from mentionvec.io.text import replace_surrogates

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


def parse_docs(data: bytes) -> Iterator[Page]:
    for doc in data.decode().split("</doc>")[:-1]:
        start = doc.rfind("<doc id=") if "<doc id=" in doc else doc.find("<doc ")
        header = _HEADER.match(doc, start, start + _MAX_HEADER)
        if not header:
            raise InputError(f"no <doc> header before the text {doc.strip()[:60]!r}")
        yield from _article(html.unescape(header[2]), header[1], doc[header.end() :])


def parse_json_lines(data: bytes) -> Iterator[Page]:
    """The pages among JSON records. One with a title is an article, and any other is plain text."""
    for line in filter(str.strip, re.split("[\r\n]", data.decode())):
        try:
            record = json.loads(line)
            title = html.unescape(record.get("title") or "")
            text = normalize("NFC", record["text"] or "").strip()
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f'not a JSON object with a "text": {line[:60]!r}') from error
        title = replace_surrogates(title)
        text = replace_surrogates(text)
        if title:
            yield from _article(title, str(record.get("url", "")), text)
        else:
            yield Page("", [sentence for paragraph in text.splitlines() for sentence in split_sentences(paragraph)])


def _article(title: str, url: str, text: str) -> Iterator[Page]:
    if has_namespace_prefix(title):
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
        if not heading:
            section.append(_HOLES.sub(f" {HOLE}", line))
    yield wiki_page(title, lead, body, disambiguation=bool(lines and _DISAMBIGUATION.search(lines[0])))


def _is_heading(line: str) -> bool:
    short = len(line.split(maxsplit=_MAX_HEADING_WORDS)) <= _MAX_HEADING_WORDS
    return (short and line.endswith(".")) or line.startswith("Section::::")
