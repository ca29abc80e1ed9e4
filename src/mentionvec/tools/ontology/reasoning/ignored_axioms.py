"""The axioms that never reach the reasoner's search: neither OWL's parser nor rustdl says which they are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import rustdl
from rdflib import OWL, RDF, RDFS, BNode, Graph
from rdflib.term import Node

from mentionvec.io.ontology.annotations import iri_of
from mentionvec.io.ontology.functional import document_of
from mentionvec.tools.ontology.reasoning.dependence import names_in

_CARDINALITIES = (
    OWL.cardinality,
    OWL.minCardinality,
    OWL.maxCardinality,
    OWL.qualifiedCardinality,
    OWL.minQualifiedCardinality,
    OWL.maxQualifiedCardinality,
)
_FEATURES = ("Functional", "InverseFunctional", "Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive")
# What functional syntax has for each word of RDF that states something.
_SIGNS: dict[Node, str] = {
    **dict.fromkeys(_CARDINALITIES, "Cardinality"),
    **dict.fromkeys((OWL.disjointWith, OWL.propertyDisjointWith, OWL.disjointUnionOf), "Disjoint"),
    **dict.fromkeys((OWL.AllDisjointClasses, OWL.AllDisjointProperties), "Disjoint"),
    **dict.fromkeys((OWL.differentFrom, OWL.AllDifferent), "Different"),
    **dict.fromkeys((OWL.equivalentClass, OWL.equivalentProperty), "Equivalent"),
    **{OWL[f"{feature}Property"]: feature for feature in _FEATURES},
    OWL.allValuesFrom: "AllValuesFrom",
    OWL.someValuesFrom: "SomeValuesFrom",
    OWL.hasValue: "HasValue",
    OWL.hasSelf: "HasSelf",
    OWL.unionOf: "UnionOf",
    OWL.complementOf: "ComplementOf",
    OWL.oneOf: "OneOf",
    OWL.hasKey: "HasKey",
    OWL.sameAs: "SameIndividual",
    OWL.inverseOf: "Inverse",
    OWL.propertyChainAxiom: "Chain",
    OWL.NegativePropertyAssertion: "Negative",
    RDFS.domain: "Domain",
    RDFS.range: "Range",
    RDFS.subClassOf: "",
    RDFS.subPropertyOf: "Sub",
}
_ABOUT_SUBJECT = (RDFS.subClassOf, RDFS.subPropertyOf, RDFS.domain, RDFS.range)
_PLAIN = re.compile(r"Declaration|(SubClassOf|DisjointClasses)\(<[^>]*> (<|ObjectSomeValuesFrom\(<[^>]*> <)")


def unparsed(graph: Graph, lines: Sequence[str]) -> Iterator[str]:
    """For each statement that no line accounts for, a line with its names."""
    by_name = defaultdict(list)
    for line in lines:
        for name in set(names_in(line)):
            by_name[name].append(line)
    passed_over = {*graph.subjects(RDF.type, OWL.AnnotationProperty), *graph.subjects(RDF.type, OWL.Axiom)}
    passed_over |= set(graph.subjects(RDF.type, OWL.Ontology))
    for triple in graph:
        subject, predicate, value = triple
        is_assertion = predicate == RDF.type and bool(iri_of(value)) and iri_of(value) in by_name
        is_part = isinstance(subject, BNode) and any(node not in passed_over for node in graph.subjects(None, subject))
        is_logic = is_assertion or (value if predicate == RDF.type else predicate) in _SIGNS
        if is_logic and subject not in passed_over and not is_part:
            names, signs = _content(graph, triple)
            if value == OWL.AllDisjointClasses and signs == {"Disjoint"}:  # named ones are stated pair by pair
                continue
            holders = min((by_name.get(name, []) for name in names), key=len, default=[""])
            wanted = [*signs, *(f"<{name}>" for name in names)]
            if names and not any(all(part in line for part in wanted) for line in holders):
                line = f"Unread({' '.join(sorted(wanted))})"
                is_of_subject = predicate in _ABOUT_SUBJECT and iri_of(subject)
                yield f"SubClassOf(<{iri_of(subject)}> {line})" if is_of_subject else line


def _content(graph: Graph, statement: tuple[Node, Node, Node]) -> tuple[set[str], set[str]]:
    """The names in a statement and in its blank nodes, and the signs of its constructs."""
    words = set(statement)
    waiting = [node for node in words if isinstance(node, BNode)]
    while waiting:
        for predicate, value in graph.predicate_objects(waiting.pop()):
            if isinstance(value, BNode) and value not in words:
                waiting.append(value)
            if not iri_of(predicate):  # or else it is an annotation
                words |= {predicate, value}
    return set(map(iri_of, words)) - {""}, {_SIGNS[word] for word in words if word in _SIGNS} - {""}


def dropped(lines: Sequence[str]) -> list[str]:
    """Those that rustdl leaves out. It only counts them, so they are found by halving."""
    with TemporaryDirectory() as folder:
        return _dropped([line for line in lines if not _PLAIN.match(line)], Path(folder, "part.ofn"))


def _dropped(lines: list[str], path: Path) -> list[str]:
    path.write_text(document_of(lines), "utf-8")
    count = sum(rustdl.dropped_axioms(str(path)).values())
    if not count:
        return []
    if count >= len(lines):
        return lines
    return _dropped(lines[: len(lines) // 2], path) + _dropped(lines[len(lines) // 2 :], path)
