"""The rows that a curator has marked in a table of suggestions, as new classes and axioms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, count

from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.io.columns import DEFINITION_COLUMN, find_columns
from mentionvec.io.tables import Row
from mentionvec.io.tsv import as_typed
from mentionvec.ontology.axioms import SOME, SUBCLASS, VALUE, Axiom, Description, Ontology
from mentionvec.ontology.curation.suggestions import label_of
from mentionvec.ontology.formats.obo import OBO_BASE
from mentionvec.ontology.formats.source import OBO, TAXONOMY

_YES = frozenset({"x", "y", "yes", "1", "1.0", "true", "ok", "accept", "accepted", "✓", "✔", "wahr", "vrai", "ja"})
_NO = frozenset({"", "n", "no", "0", "0.0", "false", "-", "?", "reject", "rejected", "falsch", "faux", "nein"})
_KINDS = {kind.lower(): kind for kind in (SUBCLASS, SOME, VALUE)}
# The required and optional columns of `complete`'s table, and of `place`'s.
_LAYOUTS = (
    ({"subject": "subject", "kind": "kind", "target": "target"}, {"relation": "relation"}),
    ({"term": "term", "parent": "parent"}, {"definition": DEFINITION_COLUMN, "id": "id"}),
)


def _marked(rows: list[Row]) -> Iterator[tuple[Row, dict[str, str]]]:
    for required, optional in _LAYOUTS:
        table = find_columns(rows, required, {**optional, "accept": "accept(ed)?"})
        if table:
            break
    else:
        rows[0].reject("the table of `complete` or `place`, with its header")
    if "accept" not in table.places:
        raise InputError(f"{rows[0].path}: there is no column `accept`, in which to mark rows")
    for row in table.rows():
        cells = dict(zip(table.places, map(as_typed, row.cells), strict=True))
        mark = cells["accept"].lower()
        if mark in _YES:
            yield row, cells
        elif mark not in _NO:
            replace(row, cells=[mark]).reject("x, yes, no or nothing under `accept`")


def read_marks(rows: list[Row], ontology: Ontology, syntax: str) -> tuple[list[Term], dict[Axiom, Row]]:
    """The new classes, and each marked axiom that is not stated yet, with its row."""
    marked = list(_marked(rows))
    if not marked:
        raise InputError(f"{rows[0].path}: no row is marked; put an x in the column `accept`")
    stated = set(ontology.axioms)
    names = set(ontology.classes) | {name for axiom in stated for name in axiom.superclass}
    by_label = {label_of(name, ontology.labels).lower(): name for name in ontology.classes}
    taken = names | ontology.deprecated | set(ontology.labels)
    terms: dict[tuple[str, ...], Term] = {}
    axioms: dict[Axiom, Row] = {}
    for row, cells in marked:
        superclass = _superclass(row, cells)
        subject = cells.get("subject")
        for name in filter(None, (subject, superclass.target, superclass.relation)):
            if name not in names:
                raise InputError(f"{row.path}, line {row.line}: {name!r} is not in the ontology, or is deprecated")
        if not subject and not cells.get("id"):
            subject = by_label.get(cells["term"].lower())
        if not subject:
            definition = cells.get("definition", "")
            key = (cells["term"], definition, cells.get("id", ""))
            if key not in terms:
                name = _new_name(cells, superclass.target, syntax, taken, row)
                terms[key] = Term(_one_line(cells["term"]), _one_line(definition), name)
                taken.add(name)
            subject = terms[key].name
        axiom = Axiom(subject, superclass)
        if axiom not in stated:
            axioms.setdefault(axiom, row)
    return list(terms.values()), axioms


def _superclass(row: Row, cells: Mapping[str, str]) -> Description:
    kind = _KINDS.get(cells.get("kind", SUBCLASS).lower(), "")
    relation = cells.get("relation", "")
    if not kind or bool(relation) == (kind == SUBCLASS):
        row.reject(f"the kind {SUBCLASS}, or else {SOME} or {VALUE} with a relation")
    return Description(kind, cells.get("target") or cells["parent"], relation)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _new_name(cells: Mapping[str, str], parent: str, syntax: str, taken: set[str], row: Row) -> str:
    """The row's `id`, or else a name after the pattern of the parent's: the next number, or the term in CamelCase."""
    if syntax == TAXONOMY:
        return _one_line(cells["term"])
    namespace = re.sub("[^#/:]*$", "", parent)
    given = cells.get("id")
    if given:
        iri = _iri_of_id(given, namespace, is_obo=syntax == OBO or parent.startswith(OBO_BASE))
        if iri in taken or re.search(r'[\s<>"{}|^`\\]', iri):
            replace(row, cells=[given]).reject("an id that is new to the ontology, and fit for an IRI")
        return iri
    stem, number = re.split(r"(?=\d*$)", parent, maxsplit=1)
    if number and (syntax == OBO or len(number) > 2 or stem == namespace):
        endings = (name.removeprefix(stem) for name in taken if name.startswith(stem))
        last = max(int(ending) for ending in endings if ending.isdecimal())
        return f"{stem}{last + 1:0{len(number)}}"
    camel_case = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", cells["term"]))
    name = namespace + (camel_case or "Class")
    numbered = (f"{name}{suffix}" for suffix in count(2))
    return next(free for free in chain([name], numbered) if free not in taken)


def _iri_of_id(given: str, namespace: str, *, is_obo: bool) -> str:
    if re.match(r"\w+://|urn:", given):
        return given
    if is_obo and re.fullmatch(r"\w+:\w+", given):
        return OBO_BASE + given.replace(":", "_")
    return namespace + given
