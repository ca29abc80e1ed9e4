"""The corpus formats, and how to tell them apart."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.io.dump_language import declared_language
from mentionvec.io.files import COMPRESSED_SUFFIXES, read_head
from mentionvec.io.text import read_opening
from mentionvec.pipeline.corpus import json_lines, mediawiki, plain_text, wikiextractor
from mentionvec.pipeline.corpus.context import Context
from mentionvec.pipeline.corpus.documents import markup, office, records, subtitles
from mentionvec.pipeline.corpus.settings import DEFAULT_SETTINGS, CorpusSettings

_OPENING_BYTES = 1 << 16
JSON_LINES = "JSON Lines"
DUMPS = ("MediaWiki XML", "WikiExtractor")
_PLAIN_TEXT = "plain text"


@dataclass(frozen=True)
class Format:
    signature: str  # a pattern for the start of the file
    parse: Callable[[bytes, Context], Iterable[Page]]  # takes whole records
    record_end: bytes = b"\n"
    other_breaks: tuple[bytes, ...] = ()  # where a line that is too long may be cut, best first
    unfinished_end: Callable[[bytes], int] = lambda data: 0  # the bytes that go with the next batch
    # Formats with tags can show that a file was cut short.
    record_start: bytes | None = None
    file_end: bytes = b""
    last_title: Callable[[bytes], str] = lambda data: ""


# Those that are read as a stream, of any size.
FORMATS = {
    "MediaWiki XML": Format(
        r"(?:<[?!][^>]*>[\s\]>]*)*<mediawiki\b",
        mediawiki.parse_pages,
        record_start=b"<page>",
        record_end=b"</page>",
        file_end=b"</mediawiki>",
        last_title=mediawiki.last_title,
    ),
    "WikiExtractor": Format(
        r"<doc\s[^\n]*\btitle=",
        wikiextractor.parse_docs,
        record_start=b"<doc id=",
        record_end=b"</doc>",
        last_title=wikiextractor.last_title,
    ),
    JSON_LINES: Format(r'\{\s*"', json_lines.parse_json_lines, other_breaks=(b"\r",)),
    _PLAIN_TEXT: Format(
        "", plain_text.parse_plain_text, other_breaks=(b"\r", b". ", b" "), unfinished_end=plain_text.unfinished_end
    ),
}
# Those whose file is one document, with the readers of its paragraphs.
DOCUMENTS: dict[str, Callable[[Path], list[str]]] = {
    "PDF": office.pdf_paragraphs,
    "Word": office.word_paragraphs,
    "HTML": markup.html_paragraphs,
    "Markdown": markup.markdown_paragraphs,
    "subtitles": subtitles.subtitle_paragraphs,
}
# Those that have a document a row.
TABLES: dict[str, Callable[[Path], Iterator[records.Record]]] = {
    "table": records.table_records,
    "Parquet": records.parquet_records,
    "JSON records": records.json_records,
}
_OF_WEB_PAGES = (".css", ".js")
_BY_FIRST_BYTES = {b"%PDF-": "PDF", b"PAR1": "Parquet"}
_BY_ENDING = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".rmd", ".qmd"), "Markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "HTML"),
    **dict.fromkeys((".xlsx", ".xls"), "table"),
    ".docx": "Word",
    ".pdf": "PDF",
}


def detect_format(path: Path, settings: CorpusSettings = DEFAULT_SETTINGS) -> tuple[str, Context]:
    """Its name, and what its parser needs from the start of the file."""
    head = read_head(path)
    context = Context(language=settings.language or declared_language(head))
    ending = next((end for end in map(str.lower, reversed(path.suffixes)) if end not in COMPRESSED_SUFFIXES), "")
    by_bytes = next((name for mark, name in _BY_FIRST_BYTES.items() if head.startswith(mark)), None)
    if name := by_bytes or _BY_ENDING.get(ending):
        return name, context
    if ending in _OF_WEB_PAGES:
        raise InputError(f"{path}: this is a web page's style or script, not a document")
    opening = read_opening(path, _OPENING_BYTES)
    name = next(name for name, candidate in FORMATS.items() if re.match(candidate.signature, opening, re.IGNORECASE))
    if name == _PLAIN_TEXT:
        name = plain_text.other_kind(path, opening) or name
    elif name == JSON_LINES and ((settings.text_column or "text") != "text" or json_lines.lacks_text(opening)):
        name = "JSON records"
    return name, Context(mediawiki.media_namespaces(opening), context.language)
