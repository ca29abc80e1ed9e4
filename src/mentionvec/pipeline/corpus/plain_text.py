"""Plain text, and the files that only look like it."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.context import LIST_LINE, Context
from mentionvec.pipeline.corpus.running_heads import without_running_heads
from mentionvec.pipeline.corpus.sentences import split_sentences
from mentionvec.pipeline.corpus.wrapping import paragraphs_of

_TABLE_ROW = re.compile(r"^ *\|.*\| *\r?$", re.MULTILINE)  # as in Markdown
_SENTENCE_AT_LINE_END = re.compile(rb"[a-z]{3}[.!?] *\r?\n")
_MOST_HELD = 10_000  # bytes
_TIME = r"\d+:\d\d(?::\d\d)?(?:[.,]\d+)?"
_OTHER_KINDS = {
    "subtitles": rf"WEBVTT|\[Script Info\]|\{{\d+\}}\{{\d+\}}|(?:.*\n){{0,8}}\[?{_TIME} *(?:-->|,) *{_TIME}\]?\s",
    "HTML": r"(?:<[?!][^>]*>\s*)*<(?:!DOCTYPE html|html|head|body|div|p|h1|article|section)[\s>]",
    "a transcript with times": rf"(?:.*\n){{0,8}}(?:[\[(]?{_TIME}[\])]?\s(?:.*\n){{1,3}}?){{3}}",
    "XML": r"<\?xml|<!DOCTYPE|<!--|<html|<[a-z][\w:.-]*[\s>/](?s:.*)(?:</[\w:.-]+>|/>)",
    "JSON": r'\[\s*[{\["](?s:.*)"\s*[:,\]]|\{\}|(?:```|//).*\s+\{"',
    "RTF": r"\{\\rtf",
    "LaTeX": r"(?:%.*\s+)*+\\documentclass",
}
_READABLE = ("subtitles", "HTML", "table")
_TABLE_ENDINGS = {".csv", ".tsv", ".tab", ".psv"}
_SAMPLE_LINES = 200


def parse_plain_text(data: bytes, context: Context) -> Iterator[Page]:
    text = data.decode()
    paragraphs = paragraph_sentences(without_running_heads(text.split("\f")) if "\f" in text else text, context)
    yield Page("", [sentence for sentences in paragraphs for sentence in sentences])


def paragraph_sentences(text: str, context: Context) -> list[list[str]]:
    if "|" in text:
        text, rows = _TABLE_ROW.subn("", text)
        context.dropped[LIST_LINE] += rows
    return [sentences_of([paragraph], context) for paragraph in paragraphs_of(text)]


def sentences_of(paragraphs: Iterable[str], context: Context) -> list[str]:
    texts = (normalize("NFC", paragraph) for paragraph in paragraphs)
    return [sentence for text in texts for sentence in split_sentences(text, context.language)]


def unfinished_end(data: bytes) -> int:
    """How many of a batch's last bytes may belong to a wrapped sentence that goes on in the next."""
    ends = [found.end() for found in _SENTENCE_AT_LINE_END.finditer(data, max(len(data) - _MOST_HELD, 0))]
    return len(data) - ends[-1] if ends else 0


def other_kind(path: Path, opening: str) -> str | None:
    """The format of a text file that is no prose. Read as such, its ids, times and tags would end up in sentences."""
    text = opening.replace("\r\n", "\n").replace("\r", "\n")
    kind = next((kind for kind, pattern in _OTHER_KINDS.items() if re.match(pattern, text, re.IGNORECASE)), None)
    if not kind and _is_table(text, is_named_so=not _TABLE_ENDINGS.isdisjoint(map(str.lower, path.suffixes))):
        kind = "table"
    if kind and kind not in _READABLE:
        raise InputError(
            f"{path}: this is {kind}, which is none of the corpus formats; "
            'save its text alone, as plain text or as JSON Lines with a "text" in each'
        )
    return kind


def _is_table(text: str, *, is_named_so: bool) -> bool:
    """Most rows have one number of cells. Prose has a space after each comma, and a comma only within a number."""
    lines = [line.strip() for line in text.split("\n") if line.strip() and not line.startswith("#")][:_SAMPLE_LINES]
    for separator in "\t;|,":
        cells = lines
        if separator in ",;" and not is_named_so:
            cells = [re.sub(rf'{separator}(?= |$|"[ \n]|\d{{3}}\b(?![,;"]))', " ", line) for line in lines]
        try:
            widths = Counter(len(row) for row in csv.reader(cells, delimiter=separator, skipinitialspace=True))
        except csv.Error:  # a cell of megabytes
            continue
        rows = max((count for width, count in widths.items() if width > 1), default=0)
        if rows >= 2 and 3 * rows >= 2 * widths.total():
            return True
    return is_named_so and any(line.startswith('"') and line.endswith('"') for line in lines)
