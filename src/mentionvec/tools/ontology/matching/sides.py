"""One side of a match: the concepts of a word list, a taxonomy or an ontology."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.core.records import Term
from mentionvec.io.ontology.axioms import Ontology
from mentionvec.io.ontology.names import is_opaque
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.io.ontology.source import TAXONOMY, Source
from mentionvec.io.ontology.taxonomies.reading import stated_taxonomy
from mentionvec.io.word_lists import MAX_TERM, Words, listed_terms
from mentionvec.tools.ontology.loading import check_size, wording
from mentionvec.tools.ontology.suggestions import label_of

GivenSide: TypeAlias = "Words | str"
CLASS = "class"


class Concept(NamedTuple):
    label: str  # as its file spells it
    id: str = ""
    definition: str = ""
    synonyms: Sequence[str] = ()
    above: Sequence[int] = ()  # the rows of its parents, of what it is related to, or of a property's domain and range
    columns: Mapping[str, str] = {}
    kind: str = CLASS


class Name(NamedTuple):
    text: str
    row: int  # of its concept
    is_label: bool


@dataclass(frozen=True)
class Side:
    concepts: Sequence[Concept]
    path: Path | None = None
    language: str = ENGLISH
    prefixes: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in self.names:
            if len(name.text) > MAX_TERM:
                raise InputError(f"{self.path}: the name {name.text[:40]!r}... has over {MAX_TERM:,} characters")

    @classmethod
    def read(cls, given: GivenSide, columns: Mapping[str, str] = {}) -> Self:
        if not isinstance(given, str | Path):
            return cls.of_terms(listed_terms(given, columns))
        source = Source.read(Path(given).expanduser())
        if source.syntax == TAXONOMY and (columns or not stated_taxonomy(source.path, source.text)):
            try:
                return cls.of_terms(listed_terms(source.path, columns), source.path)
            except InputError:
                if columns or not _is_taxonomy(source):
                    raise
        ontology, _ = read_ontology(source)
        check_size(source.path, ontology)
        return cls.of_ontology(ontology, source)

    @classmethod
    def of_terms(cls, terms: Sequence[Term], path: Path | None = None) -> Self:
        concepts = []
        for term in terms:
            ids = [cell for header, cell in term.columns.items() if header.lower() == "id"]
            concepts.append(Concept(term.word, next(iter(ids), term.name), term.definition, columns=term.columns))
        return cls(concepts, path)

    @classmethod
    def of_ontology(cls, ontology: Ontology, source: Source | None = None) -> Self:
        """A class that has only an id can't be matched."""
        names = [name for name in ontology.classes if name in ontology.labels or not is_opaque(name)]
        if not names:
            raise InputError(f"{source.path if source else 'the ontology'}: no class has a label")
        rows = {name: row for row, name in enumerate(names)}
        above: dict[str, list[int]] = {name: [] for name in names}
        for subject, superclass in ontology.axioms:
            if subject in rows and superclass.target in rows:
                above[subject].append(rows[superclass.target])
        concepts = [
            Concept(
                label_of(name, ontology.labels),
                name,
                ontology.definitions.get(name, ""),
                ontology.synonyms.get(name, ()),
                above[name],
            )
            for name in names
        ]
        concepts += [
            Concept(
                label_of(name, ontology.labels),
                name,
                ontology.definitions.get(name, ""),
                ontology.synonyms.get(name, ()),
                [rows[end] for end in own.classes if end in rows],
                kind="data property" if own.is_of_data else "object property",
            )
            for name, own in ontology.properties.items()
            if name not in rows and (name in ontology.labels or not is_opaque(name))
        ]
        return cls(concepts, source.path if source else None, ontology.language, source.prefixes if source else {})

    @property
    def has_properties(self) -> bool:
        return self.concepts[-1].kind != CLASS

    def without_properties(self) -> Self:
        """They come last, so the classes keep their rows."""
        return replace(self, concepts=[concept for concept in self.concepts if concept.kind == CLASS])

    @cached_property
    def names(self) -> list[Name]:
        """Each concept's label, in its own row, and then the synonyms."""
        names = [Name(concept.label, row, True) for row, concept in enumerate(self.concepts)]
        for row, concept in enumerate(self.concepts):
            distinct = {wording(text): text for text in concept.synonyms if text.strip()}
            distinct.pop(wording(concept.label), None)
            names += [Name(text, row, False) for text in distinct.values()]
        return names

    @cached_property
    def inner(self) -> set[int]:
        """The rows that are above others."""
        return {row for concept in self.concepts for row in concept.above}

    def near_ancestors(self, row: int) -> set[int]:
        parents = set(self.concepts[row].above)
        return parents.union(*(self.concepts[parent].above for parent in parents))


def are_aligned(left: Side, right: Side) -> bool:
    """Whether they are two hierarchies, whose concepts match one to one."""
    return left is not right and bool(left.inner and right.inner)


def _is_taxonomy(source: Source) -> bool:
    try:
        return bool(source.taxonomy)
    except InputError:
        return False
