"""The corpus formats, and how to tell them apart."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from mentionvec.core.records import Page
from mentionvec.io.text import read_opening
from mentionvec.pipeline.corpus import json_lines, mediawiki, plain_text, wikiextractor
from mentionvec.pipeline.corpus.context import Context

_OPENING_BYTES = 1 << 16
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
    "JSON Lines": Format(r'\{\s*"', json_lines.parse_json_lines, other_breaks=(b"\r",)),
    _PLAIN_TEXT: Format(
        "", plain_text.parse_plain_text, other_breaks=(b"\r", b". ", b" "), unfinished_end=plain_text.unfinished_end
    ),
}


def detect_format(path: Path) -> tuple[str, Context]:
    """Its name, and what its parser needs from the start of the file."""
    opening = read_opening(path, _OPENING_BYTES)
    name = next(name for name, candidate in FORMATS.items() if re.match(candidate.signature, opening, re.IGNORECASE))
    if name == _PLAIN_TEXT:
        plain_text.require_prose(path, opening)
    return name, Context(mediawiki.media_namespaces(opening))
