"""Vocabularies with a space between each word and its count, as GloVe, fastText and `uniq -c` write them."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

from mentionvec.core.errors import InputError

log = logging.getLogger(__name__)
_LAYOUTS = (
    re.compile(r"(?P<word>.*\S) +(?P<count>\d+)( (word|label))?"),  # `fasttext dump` adds each entry's kind
    re.compile(r"(?P<count>\d+) +(?P<word>\S.*)"),
)
_HEADER = re.compile(r"(?i)\d+|(words?|terms?|tokens?) +(counts?|freq\w*)|(counts?|freq\w*) +(words?|terms?|tokens?)")
_MANY = 10  # lines; so many names would hardly all end in numbers that fall


def counted_words(path: Path, lines: Sequence[str]) -> list[str] | None:
    """The words, if each line also has a count. None for terms such as "Boeing 747", which keep their numbers."""
    has_header = bool(lines and _HEADER.fullmatch(lines[0]))
    body = lines[has_header:]
    layout = next((layout for layout in _LAYOUTS if all(map(layout.fullmatch, body))), None)
    if not layout or len(body) < 2:
        return None
    entries = [entry for line in body if (entry := layout.fullmatch(line))]
    words = [entry["word"] for entry in entries]
    counts = [float(entry["count"]) for entry in entries]
    are_names = 2 * sum(word[0].isupper() for word in words) > len(words) and len(words) < _MANY
    if not has_header and (are_names or len(set(words)) < len(words)):
        return None
    if not has_header and counts != sorted(counts, reverse=True):
        raise InputError(
            f"{path}: the number in each line, as in {body[0]!r}, could be a count or a part of the term; "
            "write `word count` above the lines to leave the numbers out, or `word` to keep them"
        )
    log.info("%s: taking the numbers for counts; to keep them in the terms, write `word` above the list", path)
    return words
