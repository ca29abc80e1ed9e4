"""From the bytes of a user's file to text."""

import codecs
import re

from mentionvec.errors import InputError

# Western text has few accented letters in a row, and none of these control characters.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{5}|[\x00-\x08\x0e-\x19\x81\x8d\x8f\x90\x9d]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def replace_surrogates(text: str) -> str:
    """JSON can name half of a character, as where a text was cut within an emoji. UTF-8 can't."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def text_encoding(head: bytes) -> str:
    """Without a byte-order mark, UTF-16 is told by the zeros in every other byte of Latin letters."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for name, low, high in (("utf-16-le", head[::2], head[1::2]), ("utf-16-be", head[1::2], head[::2])):
        if high.count(0) > 0.8 * len(high) and 0 not in low:
            return name
    return "utf-8-sig"


class Legacy:
    """Takes Windows-1252 for UTF-8, line by line, unless a file has both: then one of them is probably damage."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def mend(self, line: str) -> str:
        """`line` was decoded as UTF-8 with `surrogateescape`."""
        if "\0" in line:
            raise InputError("not UTF-8 text; save the file as UTF-8")
        if line.isascii():
            return line
        data = line.encode(errors="surrogateescape")
        if data.decode(errors="ignore") == line:
            self._seen.add("UTF-8")
        elif _NOT_WESTERN.search(data) or not data.decode(errors="ignore").isascii():
            raise InputError("not UTF-8 or Windows-1252 text; save the file as UTF-8")
        else:
            self._seen.add("Windows-1252")
            line = data.decode("cp1252")
        if len(self._seen) > 1:
            raise InputError("not UTF-8 throughout, but mixed with Windows-1252; save the file as UTF-8")
        return line
