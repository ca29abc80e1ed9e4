"""What all forms of a plain taxonomy have in common."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mentionvec.core.errors import InputError
from mentionvec.core.records import label_key
from mentionvec.io.ontology.axioms import SUBCLASS, Axiom, Description, Ontology

Lineage = tuple[str, ...]  # the labels from the top down to a class
STEP = " > "
_MAX_LEVELS = 200


class Entry(NamedTuple):
    """A class under one parent. Its name is its id, or else its label, or its whole path if the label recurs."""

    name: str
    label: str
    parent: str = ""
    definition: str = ""


@dataclass(frozen=True)
class Taxonomy:
    entries: Sequence[Entry]
    edit: Callable[[str, Sequence[Entry]], str]  # from the file's text to that with new entries
    rows_for: Callable[[Sequence[Entry]], list[list[str]]] | None = None  # the cells of new entries, in a table
    has_ids: bool = False
    has_definitions: bool = False
    is_tree: bool = True  # whether a class can stand in only one place

    def ontology(self) -> Ontology:
        labels = {entry.parent: entry.parent for entry in self.entries if entry.parent}
        labels |= {entry.name: entry.label for entry in self.entries}
        links = {(entry.name, entry.parent) for entry in self.entries if entry.parent not in ("", entry.name)}
        axioms = sorted(Axiom(child, Description(SUBCLASS, parent)) for child, parent in links)
        definitions = {entry.name: entry.definition for entry in reversed(self.entries) if entry.definition}
        return Ontology(axioms, sorted(labels), labels, definitions)


def entries_of(
    path: Path, lineages: Iterable[Lineage], ids: Mapping[Lineage, str] = {}, definitions: Mapping[Lineage, str] = {}
) -> list[Entry]:
    """An entry for each lineage and for each of its ancestors, whether or not they are listed."""
    known = dict.fromkeys(_with_ancestors(path, lineages))
    uses = Counter(lineage[-1] for lineage in known)
    names = {
        lineage: ids.get(lineage) or (lineage[-1] if uses[lineage[-1]] == 1 else STEP.join(lineage))
        for lineage in known
    }
    repeated = [name for name, count in Counter(names.values()).items() if count > 1]
    if repeated:
        raise InputError(f"{path}: {repeated[0]!r} names several classes")
    return [
        Entry(name, lineage[-1], names.get(lineage[:-1], ""), definitions.get(lineage, ""))
        for lineage, name in names.items()
    ]


def as_first_written(lineages: Iterable[Lineage]) -> Iterator[Lineage]:
    """Under one parent, a label that is typed in several ways is one class."""
    spellings: dict[tuple[Lineage, str], str] = {}
    for lineage in lineages:
        spelt: Lineage = ()
        for label in lineage[: _MAX_LEVELS + 1]:
            spelt += (spellings.setdefault((spelt, label_key(label)), label),)
        yield spelt


def lineages_of(entries: Iterable[Entry], wanted: Iterable[Entry]) -> Iterator[Lineage]:
    by_name = {entry.name: entry for entry in entries}
    for entry in wanted:
        labels = [entry.label]
        while entry.parent and len(labels) <= _MAX_LEVELS:
            entry = by_name.get(entry.parent, Entry(entry.parent, entry.parent))
            labels.append(entry.label)
        yield tuple(reversed(labels))


def _with_ancestors(path: Path, lineages: Iterable[Lineage]) -> Iterator[Lineage]:
    for lineage in lineages:
        if len(lineage) > _MAX_LEVELS:
            raise InputError(f"{path}: classes are nested over {_MAX_LEVELS} deep")
        yield from (lineage[:length] for length in range(1, len(lineage) + 1))
