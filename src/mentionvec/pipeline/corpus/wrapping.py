"""Lines to paragraphs. Text that was wrapped at a margin is joined again, and a sentence or record a line is not."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import pairwise
from typing import NamedTuple

_FINISHED = re.compile(r"[.!?…:。！？؟।][\"'”’»)\]]*(\[?\d+\]?)?$")
_SENTENCE_END = re.compile(r"[.!?؟।](?:\W|$)")
_LIST_ITEM = re.compile(r"([-*•‣◦▪–]|\d{1,3}[.)]|\(?[a-z]\)) ")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]{2,})[-‐\u00ad]$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PASSAGE = 50  # lines that are judged together, since the margin may change within a file
_MARGINS = range(25, 200)  # in characters
_MOSTLY = 0.8  # of a text; if so much is in longer lines, none needs a closer look
_FULL = 0.8  # of the margin; in print, letters differ in width
_FULL_WITHOUT_CAPITALS = 0.97
_LEAST_WITHOUT_CAPITALS = 4  # lines


class _Line(NamedTuple):
    text: str
    follows_blank: bool
    is_finished: bool


def paragraphs_of(text: str) -> Iterator[str]:
    raw = [line.strip() for line in text.splitlines()]
    if sum(len(line) for line in raw if len(line) >= _MARGINS.stop) > _MOSTLY * len(text):
        yield from filter(None, raw)
        return
    words = cache(lambda: frozenset(_WORD.findall(text.lower())))
    for passage in _passages(raw):
        margin = _margin_of(passage)
        parts = [passage[0].text]
        for line, following in pairwise(passage):
            if not (margin and _runs_on(line, following, margin)):
                yield "".join(parts)
                parts = []
            elif broken := _BROKEN_WORD.search(line.text):
                parts[-1] = line.text[:-1] + _hyphen(broken[1], following.text, words())
            else:
                parts.append(" ")
            parts.append(following.text)
        yield "".join(parts)


def _passages(raw: Sequence[str]) -> Iterator[list[_Line]]:
    """Runs of lines that end with a sentence. A short last one stays with the one before, to be judged by it."""
    lines = [_Line(line, not above, bool(_FINISHED.search(line[-8:]))) for above, line in pairwise(["", *raw]) if line]
    start = 0
    for stop in range(_PASSAGE, len(lines) - _PASSAGE):
        if stop - start >= _PASSAGE and lines[stop - 1].is_finished and not lines[stop].text[0].islower():
            yield lines[start:stop]
            start = stop
    if lines:
        yield lines[start:]


def _margin_of(lines: Sequence[_Line]) -> int | None:
    """The width at which the lines were wrapped, if they were. Sentences then go on after lines that are full."""
    breaks = [(line, after) for line, after in pairwise(lines) if not line.is_finished and not after.text[0].isupper()]
    breaks = [(line, after) for line, after in breaks if after.text[0].isalpha() and not _LIST_ITEM.match(after.text)]
    if not breaks or 12 * sum(bool(_SENTENCE_END.search(line.text)) for line in lines) < len(lines):
        return None
    margin = sorted(len(line.text) for line in lines)[len(lines) * 9 // 10]
    starts = [lines[0], *(after for line, after in pairwise(lines) if line.is_finished)]
    has_capitals = 2 * sum(not line.text[0].islower() for line in starts) > len(starts)
    has_capitals &= any(line.text != line.text.lower() for line in lines)
    full = sum(_is_full(*pair, margin * (_FULL if has_capitals else _FULL_WITHOUT_CAPITALS)) for pair in breaks)
    is_wrapped = 3 * full >= 2 * len(breaks) and 5 * full >= len(lines) - len(starts)
    return margin if is_wrapped and margin in _MARGINS and (has_capitals or full >= _LEAST_WITHOUT_CAPITALS) else None


def _is_full(line: _Line, following: _Line, width: float) -> bool:
    """Whether the next word would not have fitted."""
    return len(line.text) + 1 + len(following.text.split(maxsplit=1)[0]) >= width


def _runs_on(line: _Line, following: _Line, margin: int) -> bool:
    """A sentence may go on after a blank line, as at the end of a page."""
    goes_on = not line.is_finished and following.text[0].islower()
    is_full = _is_full(line, following, _FULL * margin)
    if _LIST_ITEM.match(following.text):
        return False
    return is_full and goes_on if following.follows_blank else is_full or goes_on


def _hyphen(start: str, following: str, words: Set[str]) -> str:
    """The hyphen at a line's end stays if the rest of the text spells the word so, or the word goes on in capitals."""
    end = _WORD.match(following)
    if not end or not end[0].islower():
        return "-"
    return "-" if f"{start}-{end[0]}".lower() in words or "-" in end[0] else ""
