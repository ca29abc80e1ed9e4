"""Matching a table's headers to roles. Where two columns fit a role equally, the user must choose."""

import re
from collections.abc import Container, Mapping, Sequence

from mentionvec.core.errors import InputError
from mentionvec.io.tables import Row

# The headers that a role's column may have: one pattern, or several in order of preference.
Headers = str | Sequence[str]
WORD_COLUMN = (
    "words?|terms?|nouns?|concepts?|headwords?",
    "lemma|item|exemplar|token|entry|phrase|key ?words?",
    "names?|text|title|query|entity|product( name)?",
)
DEFINITION_COLUMN = ("definitions?|gloss(es)?", "descriptions?|meanings?")
# The tables that the commands write, by their first headers. Whatever columns follow, their roles need no guess.
_OWN_TABLES: dict[tuple[str, ...], dict[str, str]] = {
    ("word", "label", "confidence"): {"word": "word", "class": "label"},
    ("word", "label", "path", "confidence"): {"word": "word", "class": "label"},
    ("word", "cluster", "name", "typicality"): {"word": "word", "class": "name"},
    ("word", "x", "y", "cluster", "name"): {"word": "word", "class": "name"},
    ("rank", "word", "score"): {"word": "word"},
    ("term", "rank", "parent", "parent_label"): {"word": "term", "label": "term", "parent": "parent"},
    ("left", "right", "score", "relation"): {"word": "left"},
}


def plain_header(header: str) -> str:
    return " ".join(re.sub(r"[_:.-]", " ", header).lower().split())


def own_roles(header: Sequence[str]) -> Mapping[str, str]:
    return next((roles for start, roles in _OWN_TABLES.items() if tuple(header[: len(start)]) == start), {})


def fitting(header: Sequence[str], headers: Headers) -> list[int]:
    """The columns that fit the first pattern which any does."""
    patterns = [headers] if isinstance(headers, str) else headers
    by_pattern = ([at for at, cell in enumerate(header) if re.fullmatch(one, plain_header(cell))] for one in patterns)
    return next(filter(None, by_pattern), [])


def candidates_of(header: Row, roles: Mapping[str, Headers], chosen: Mapping[str, str] = {}) -> dict[str, list[int]]:
    """Each role's possible columns. One that is chosen, or is an earlier role's only one, serves no other."""
    cells = list(header.cells)
    candidates = {}
    for role, name in {**chosen, **{r: n for r, n in own_roles(cells).items() if r not in chosen}}.items():
        if role in roles:
            exact = [at for at, cell in enumerate(header.cells) if cell == name]
            candidates[role] = exact[:1] or fitting(header.cells, re.escape(plain_header(name)))
    for role, headers in roles.items():
        taken = {found[0] for found in candidates.values() if len(found) == 1}
        free = ["\0" if at in taken else cell for at, cell in enumerate(cells)]
        candidates.setdefault(role, fitting(free, headers))
    return {role: candidates[role] for role in roles}


def only(header: Row, role: str, places: Sequence[int], *, can_choose: bool = True) -> int:
    if len(places) > 1:
        names = [header.cells[place] for place in places]
        can_choose &= len(set(names)) > 1
        remedy = f"choose with --column '{role}={names[0]}'" if can_choose else "rename all but one"
        raise InputError(
            f"{header.path}, line {header.line}: {' and '.join(map(repr, names))} could each be the {role}; {remedy}"
        )
    return places[0]


def distinct_headers(header: Sequence[str]) -> list[str]:
    """A repeated one is numbered, and a blank one is named by its place."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = stem = cell or f"column {place}"
        copy = 1
        while name in names or (copy > 1 and name in header):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)


def beside(ours: Container[str], header: str) -> str:
    """The name of a user's column in a table that has ours."""
    while header in ours:
        header += " (yours)"
    return header
