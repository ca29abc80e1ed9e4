"""The corpus formats, and how to tell them apart."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.corpus import mediawiki, wikiextractor
from mentionvec.corpus.sentences import split_sentences
from mentionvec.io.text import read_opening


@dataclass(frozen=True)
class Format:
    signature: str  # a pattern for the start of the file
    parse: Callable[[bytes], Iterator[Page]]  # takes whole records
    record_end: bytes = b"\n"
    other_breaks: tuple[bytes, ...] = ()  # where a line that is too long may be cut, best first
    # Formats with tags can show that a file was cut short.
    record_start: bytes | None = None
    file_end: bytes = b""
    last_title: Callable[[bytes], str] = lambda data: ""


def _parse_plain_text(data: bytes) -> Iterator[Page]:
    lines = data.decode().splitlines()
    yield Page("", [sentence for line in lines for sentence in split_sentences(normalize("NFC", line))])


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
        r"<doc\s",
        wikiextractor.parse_docs,
        record_start=b"<doc id=",
        record_end=b"</doc>",
        last_title=wikiextractor.last_title,
    ),
    "JSON Lines": Format(r'\{\s*"', wikiextractor.parse_json_lines, other_breaks=(b"\r",)),
    "plain text": Format(
        r'(?!<\?xml|<!DOCTYPE|<html|\[\s*\{\s*"|\{\}|(?:```|//).*\s+\{")',
        _parse_plain_text,
        other_breaks=(b"\r", b". ", b" "),
    ),
}


def detect_format(path: Path) -> str:
    text = read_opening(path)
    for name, candidate in FORMATS.items():
        if re.match(candidate.signature, text, re.IGNORECASE):
            return name
    raise InputError(f"{path}: this markup is none of the corpus formats ({', '.join(FORMATS)})")
