"""The headers, footers and numbers of printed pages."""

import re
from collections import Counter
from collections.abc import Sequence

_EDGE = 3  # lines at the top and the bottom of a page
_LEAST_PAGES = 3
_DIGITS = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W*0\W*")


def without_running_heads(pages: Sequence[str]) -> str:
    """The pages' text, less the lines at their edges that recur there on other pages, whatever their numbers."""
    by_page = [page.strip().splitlines() for page in pages]
    seen = Counter(key for lines in by_page for key in {_key_of(lines[place]) for place in _edges_of(lines)})
    least = max(min(_LEAST_PAGES, len(pages)), 2)
    kept = []
    for lines in by_page:
        keys = {place: _key_of(lines[place]) for place in _edges_of(lines)}
        heads = {place for place, key in keys.items() if seen[key] >= least or _PAGE_NUMBER.fullmatch(key)}
        kept += [line for place, line in enumerate(lines) if place not in heads]
    return "\n".join(kept)


def _edges_of(lines: Sequence[str]) -> list[int]:
    filled = [place for place, line in enumerate(lines) if line.strip()]
    return filled[:_EDGE] + filled[-_EDGE:]


def _key_of(line: str) -> str:
    return _DIGITS.sub("0", " ".join(line.split()))
