"""What completion uses of an ontology. Names are IRIs, or a plain taxonomy's own."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from mentionvec.core.languages import ENGLISH

SUBCLASS = "SubClassOf"
SOME = "some"
VALUE = "value"


class Description(NamedTuple):
    """A named class, or the things related to one of a class's members, or to an individual."""

    kind: str
    target: str
    relation: str = ""


class Axiom(NamedTuple):
    subject: str
    superclass: Description


class Property(NamedTuple):
    is_of_data: bool  # its values are literals
    classes: list[str]  # in its domain and its range


@dataclass
class Ontology:
    axioms: list[Axiom] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    deprecated: set[str] = field(default_factory=set)  # which no other field names
    imported: set[str] = field(default_factory=set)  # classes of other files, which get no suggestions
    disjoint: list[tuple[str, str]] = field(default_factory=list)
    related: list[tuple[str, str]] = field(default_factory=list)  # which SKOS forbids to be above each other
    properties: dict[str, Property] = field(default_factory=dict)
    domains: list[tuple[str, str]] = field(default_factory=list)  # of properties
    subproperties: list[tuple[str, str]] = field(default_factory=list)
    unused: Counter[str] = field(default_factory=Counter)  # the other axioms, by kind
    language: str = ENGLISH  # of the labels that were read
    tag: str = ""  # the language tag that most of them have
