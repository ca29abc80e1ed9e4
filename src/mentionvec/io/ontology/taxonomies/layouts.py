"""Which of a taxonomy's columns holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from mentionvec.core.errors import InputError
from mentionvec.io.headers import DEFINITION_COLUMN, candidates_of, only, plain_header
from mentionvec.io.tables import Row

_HEADER_WITHIN = 10  # rows; those above it are a title
_KIND = "terms?|concepts?|class(es)?|categor(y|ies)|topics?|nodes?|items?|words?|nouns?"
_NAME = "names?|(pref(erred)? ?)?labels?|titles?"
_ID = "id|code|key|no|number|identifier|uri|iri"
_ABOVE = "parents?|broader|hypernyms?|super ?(class|category)|is a|bt|subclass of"
# Each role's headers, in order of preference. An earlier role has the first pick.
_ROLES = {
    "parent": (f"({_ABOVE})( ?({_KIND}))? ?({_ID})", f"({_ABOVE})( ?({_KIND}))?( ?({_NAME}))?"),
    "id": (f"(({_KIND}|unique|child) ?)?({_ID})",),
    "label": (
        f"(child|children|narrower|hyponyms?|sub ?(class|category)|nt)( ?({_KIND}|{_NAME}))?",
        f"(({_KIND}) ?)?({_NAME})",
        "terms?|words?|nouns?|concepts?|items?",
        _KIND,
    ),
    "definition": DEFINITION_COLUMN,
    "path": ("((full|category) )?(path|breadcrumbs?|hierarchy)",),
}
_LEVEL = re.compile(r"(?:(?:category )?(?:level|tier|lvl|l)|(?:sub ?)?category|cat) ?(\d+)(?: name)?")
_SUBDIVISION = re.compile(r"((?:sub ?)*)(?:category|class|group|type)")


@dataclass(frozen=True)
class Layout:
    places: Mapping[str, int]  # of the roles that have a column
    levels: Sequence[int] = field(default_factory=list)  # from the top
    header: int = -1  # its place among the rows, if there is one
    is_stated: bool = True  # or else the table may be something other than a taxonomy


def named_layout(rows: Sequence[Row]) -> Layout | None:
    """By a header that names a parent, levels or a path; or else a term beside its category."""
    for number, row in enumerate(rows[:_HEADER_WITHIN]):
        headers = list(map(plain_header, row.cells))
        levels = _levels(headers)
        rest = replace(row, cells=["" if place in levels else cell for place, cell in enumerate(row.cells)])
        candidates = candidates_of(rest, _ROLES)
        is_taxonomy = bool(levels or candidates["parent"] or candidates["path"])
        places = {
            role: only(row, role, found, can_choose=False) if is_taxonomy else found[0]
            for role, found in candidates.items()
            if found
        }
        if "parent" in places:
            return Layout(_with_label(row, places, levels), levels, number)
        if levels:
            return Layout(places, levels, number)
        if "path" in places:
            return Layout(places, header=number)
        categories = [place for place, header in enumerate(headers) if _SUBDIVISION.fullmatch(header)]
        if categories and places.get("label", categories[0]) != categories[0]:
            return Layout(places | {"parent": categories[0]}, header=number, is_stated=False)
    return None


def unnamed_layout(rows: Sequence[Row]) -> Layout:
    """Without a header: a parent and a child in each row, or else levels, perhaps after an id."""
    widths = {len(row.cells) for row in rows}
    if widths == {2} and all(row.cells[0] for row in rows):
        _refuse_upside_down(rows)
        return Layout({"parent": 0, "label": 1}, is_stated=False)
    has_ids = all(row.cells[0].isdecimal() for row in rows) and len({row.cells[0] for row in rows}) == len(rows)
    lineages = {tuple(row.cells[has_ids:]) for row in rows}
    is_tree = all(len(cells) == 1 or cells[:-1] in lineages or not any(cells[:-1]) for cells in lineages)
    if len(widths) < 2 or not is_tree:
        odd = next((row for row in rows if len(row.cells) != 2), rows[0])
        odd.reject(
            "OWL, OBO, SKOS, paths, an outline, or a table under a header such as term,parent or Level 1,Level 2"
        )
    return Layout({"id": 0} if has_ids else {}, range(has_ids, max(widths)), is_stated=False)


def _levels(headers: Sequence[str]) -> list[int]:
    """Numbered ones, or a category and its subcategories. One alone is no hierarchy."""
    numbered = {int(found[1]): place for place, found in enumerate(map(_LEVEL.fullmatch, headers)) if found}
    divided = {
        found[1].count("sub"): place for place, found in enumerate(map(_SUBDIVISION.fullmatch, headers)) if found
    }
    places = max(numbered, divided, key=len)
    return [places[level] for level in sorted(places)] if len(places) > 1 else []


def _with_label(header: Row, places: Mapping[str, int], levels: Sequence[int]) -> Mapping[str, int]:
    """The terms' column may have any name, if it is the only one left."""
    if "label" in places:
        return places
    rest = [place for place, cell in enumerate(header.cells) if cell and place not in (*places.values(), *levels)]
    if len(rest) == 1:
        return {**places, "label": rest[0]}
    if "id" in places and not rest:
        return {**places, "label": places["id"]}
    return header.reject("a column `term` or `name` beside the parents'")


def _refuse_upside_down(rows: Sequence[Row]) -> None:
    """In a hierarchy it is the parents that recur."""
    firsts = {row.cells[0] for row in rows}
    seconds = {row.cells[1] for row in rows}
    if len(firsts) > 1.5 * len(seconds) and len(rows) > 2:
        raise InputError(
            f"{rows[0].path}: without a header the parent comes first, but here it is the second column that recurs; "
            "write term,parent or parent,term above the columns"
        )
