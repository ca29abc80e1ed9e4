"""Taxonomies as lines of text: a path in each, or a name that is indented below its parent's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.additions import appended
from mentionvec.io.ontology.taxonomies.entries import (
    Entry,
    Lineage,
    Taxonomy,
    as_first_written,
    entries_of,
    lineages_of,
)
from mentionvec.io.tables import COMMENT

Lines = dict[int, str]  # by their places in the file
_STEPS = tuple(map(re.compile, (r" *(?:-?>+|→|›|») *", " *:: *", r" +/ +", r" *[/\\] *")))
_WITH_ID = (
    re.compile(r"(?P<id>[^\s>]+?)(?P<mark> +[-–:=|] +|: +|\t+|[,;|] *)(?P<path>\S.*)"),
    re.compile(r"(?P<id>[^\s>]*\d[^\s>]*)(?P<mark> +)(?P<path>[^\s>].*)"),
    re.compile(r"(?P<path>.*\S)(?P<mark>\t|[,;] *| [:|] )(?P<id>[^\s\d,;>]*\d[^\s,;>]*)\s*"),
)
_IN_IRI = re.compile("(?<=:)//")
_TITLE = re.compile(r".*:|(id\W+)?(paths?|categor(y|ies)|taxonomy)", re.IGNORECASE)
_INDENTED = re.compile(r"(\s*)((?:[-*+•] +)?)(.*?)\s*")


def lines_of(text: str) -> Lines:
    """Those with content, after any title."""
    spaced = re.sub("[\xa0\u202f\u3000]", " ", normalize("NFC", text))
    lines = {place: line for place, line in enumerate(spaced.split("\n")) if line.strip()}
    lines = {place: line for place, line in lines.items() if not COMMENT.match(line)}
    first, second = [*lines, 0, 0][:2]
    if second and _TITLE.fullmatch(lines[first].strip()) and not lines[second][0].isspace():
        del lines[first]
    return lines


def step_in(texts: Sequence[str]) -> re.Match[str] | None:
    """The first use of the mark between levels, if the texts are paths. Then many of them start alike."""
    for pattern in _STEPS:
        uses = [use for use in map(pattern.search, texts) if use and not _IN_IRI.match(use.string, use.start())]
        tops = {use.string[: use.start()] for use in uses}
        if uses and 2 * len(uses) >= len(texts) and (len(tops) < len(uses) or pattern is _STEPS[0]):
            return uses[0]
    return None


def lineage_in(text: str, step: re.Match[str]) -> Lineage:
    return tuple(filter(None, step.re.split(text.strip())))


def as_paths(path: Path, lines: Lines) -> Taxonomy | None:
    """Such as "food > fruit"; or with ids, as Google's "412 - food > fruit" or Shopify's "gid://… : food > fruit"."""
    ids = _ids_in(list(lines.values()))
    has_ids = bool(ids)
    cells = [found["path"] for found in ids] if has_ids else list(lines.values())
    are_quoted = any(map(_is_quoted, cells))
    texts = [cell[1:-1].replace('""', '"') if _is_quoted(cell) else cell for cell in cells]
    step = step_in(texts)
    if not step or any("\t" in text.strip() for text in texts):
        return None
    lineages = list(as_first_written(lineage_in(text, step) for text in texts))
    named = {lineage: found["id"] for lineage, found in zip(lineages, ids, strict=True)} if has_ids else {}
    entries = entries_of(path, lineages, named)

    def edit(text: str, new: Sequence[Entry]) -> str:
        added = []
        for entry, lineage in zip(new, lineages_of([*entries, *new], new), strict=True):
            line = step[0].join(lineage)
            if are_quoted:
                line = '"' + line.replace('"', '""') + '"'
            added.append(_with_id(line, entry.name, ids[-1]) if has_ids else line)
        return appended(text, added)

    return Taxonomy(entries, edit, has_ids=has_ids)


def _ids_in(lines: Sequence[str]) -> list[re.Match[str]]:
    """Each line's, or none. A label such as "Food, Drink" has no digit, and recurs in the lines below it."""
    for pattern in _WITH_ID:
        found = [match for match in map(pattern.fullmatch, lines) if match]
        ids = [match["id"] for match in found]
        are_codes = len(set(ids)) == len(ids) and all(re.search(r"\d|\t| [:=|] ", m["id"] + m["mark"]) for m in found)
        is_nested = len(set(ids)) == len(ids) > len({match["path"].split()[0] for match in found})
        if len(found) == len(lines) and (are_codes or is_nested or all(map(str.isdecimal, ids))):
            return found
    return []


def _with_id(line: str, name: str, like: re.Match[str]) -> str:
    parts = (name, line) if like.start("id") < like.start("path") else (line, name)
    return like["mark"].join(parts)


def as_outline(path: Path, lines: Lines) -> Taxonomy | None:
    """With tabs or spaces, and perhaps bullets. A new class follows the last one below its parent."""
    parts = {place: found for place, line in lines.items() if (found := _INDENTED.fullmatch(line))}
    indented = sum(bool(found[1]) for found in parts.values())
    if 2 * indented < len(parts) or len({found[1] for found in parts.values()}) < 2:
        return None
    if any("\t" in found[3] for found in parts.values()):
        return None
    lineages = dict(zip(parts, as_first_written(_nested(path, parts)), strict=True))
    entries = entries_of(path, lineages.values())
    indent = min((found[1] for found in parts.values() if found[1]), key=len)

    def edit(text: str, new: Sequence[Entry]) -> str:
        places = {lineage: place for place, lineage in lineages.items()}
        children = {lineage[:-1]: place for place, lineage in lineages.items()}
        ends = {lineage[:size]: place for place, lineage in lineages.items() for size in range(1, len(lineage) + 1)}
        added = defaultdict(list)
        for lineage in sorted(lineages_of([*entries, *new], new), key=len, reverse=True):
            above = lineage[:-1]
            like = parts[children.get(above, places[above])]
            added[ends[above]].append(("" if above in children else indent) + like[1] + like[2] + lineage[-1])
        old = text.removesuffix("\n").split("\n")
        return "".join(f"{line}\n" for place, own in enumerate(old) for line in (own, *added.get(place, ())))

    return Taxonomy(entries, edit)


def _nested(path: Path, parts: dict[int, re.Match[str]]) -> Iterator[Lineage]:
    """A line is below the last one that is indented less."""
    open_lines: list[tuple[int, str]] = []
    for place, found in parts.items():
        width = len(found[1].expandtabs(4))
        widths = [own for own, _ in open_lines]
        if widths and width < widths[-1] and width not in widths:
            raise InputError(f"{path}, line {place + 1}: {found[3]!r} is indented like none of the lines above it")
        open_lines = [*(line for line in open_lines if line[0] < width), (width, found[3])]
        yield tuple(label for _, label in open_lines)


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"'
