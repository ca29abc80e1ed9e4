"""From the triples of OWL or SKOS to the axioms that completion can use, and a count of the others."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from pathlib import Path
from typing import TypeVar

from rdflib import OWL, RDF, RDFS, SKOS, Graph
from rdflib.term import Node

from mentionvec.core.errors import InputError
from mentionvec.io.ontology import annotations
from mentionvec.io.ontology.annotations import iri_of
from mentionvec.io.ontology.axioms import SOME, SUBCLASS, VALUE, Axiom, Description, Ontology, Property

_MAX_AXIOMS = 2_000_000  # of one kind: a short file can stand for very many, by lists
_Item = TypeVar("_Item")
_IN_UNION = OWL.unionOf / (RDF.rest * "*") / RDF.first  # type: ignore[operator]
_OTHER_EXPRESSIONS = {
    "universal restriction": (OWL.allValuesFrom,),
    "union or enumeration": (OWL.unionOf, OWL.oneOf),
    "cardinality restriction": (OWL.cardinality, OWL.minCardinality, OWL.maxCardinality, OWL.onClass, OWL.onDataRange),
    "restriction to a literal or a nested expression": (OWL.hasValue, OWL.someValuesFrom),
}
_OTHER_AXIOMS = {
    "property axiom": (RDFS.range, OWL.inverseOf, OWL.equivalentProperty, OWL.propertyChainAxiom, OWL.hasKey),
    "assertion about individuals": (OWL.sameAs, OWL.differentFrom, OWL.distinctMembers),
}
_CHARACTERISTICS = (
    "Functional",
    "InverseFunctional",
    "Transitive",
    "Symmetric",
    "Asymmetric",
    "Reflexive",
    "Irreflexive",
)


def ontology_of(path: Path, graph: Graph) -> Ontology:
    ontology = Ontology(deprecated=annotations.deprecated(graph))
    try:
        _read_superclasses(graph, ontology)
        _read_constraints(graph, ontology)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except ValueError as error:  # a list that contains itself
        raise InputError(f"{path}: not valid OWL ({error})") from error
    ontology.axioms = [a for a in ontology.axioms if ontology.deprecated.isdisjoint((a.subject, *a.superclass))]
    declared = (
        iri_of(node) for kind in (OWL.Class, RDFS.Class, SKOS.Concept) for node in graph.subjects(RDF.type, kind)
    )
    used = (axiom.superclass.target for axiom in ontology.axioms if axiom.superclass.kind != VALUE)
    ontology.classes = sorted(
        {*declared, *used, *(axiom.subject for axiom in ontology.axioms)} - {"", *ontology.deprecated}
    )
    ontology.classes = [name for name in ontology.classes if not name.startswith(str(annotations.OBO_IN_OWL))]
    ontology.properties = {name: own for name, own in sorted(_properties(graph)) if name not in ontology.deprecated}
    annotations.annotate(ontology, graph)
    ontology.related = [(iri_of(first), iri_of(second)) for first, second in graph.subject_objects(SKOS.related)]
    ontology.unused += _other_axioms(graph)
    return ontology


def _limited(items: Iterable[_Item]) -> list[_Item]:
    found = list(islice(items, _MAX_AXIOMS + 1))
    if len(found) > _MAX_AXIOMS:
        raise InputError(f"it stands for over {_MAX_AXIOMS:,} subclass axioms or disjoint pairs")
    return found


def _read_superclasses(graph: Graph, ontology: Ontology) -> None:
    equal = list(graph.subject_objects(OWL.equivalentClass))
    # OWL 1 defines a named class by an intersection of its own.
    defined = _limited(
        (s, part) for s, parts in graph.subject_objects(OWL.intersectionOf) if iri_of(s) for part in graph.items(parts)
    )
    mirrored = [(right, left) for left, right in equal if iri_of(right)]
    broader = [pair for link in annotations.BROADER for pair in graph.subject_objects(link)]
    broader += [pair[::-1] for link in annotations.NARROWER for pair in graph.subject_objects(link)]
    stated = [*graph.subject_objects(RDFS.subClassOf), *broader, *equal, *mirrored, *defined]
    named = [(iri_of(subject), expression) for subject, expression in stated if iri_of(subject)]
    ontology.unused["axiom about an unnamed class"] += len(stated) - len(named)
    axioms = set()
    for name, part in _limited((name, part) for name, expression in named for part in _conjuncts(graph, expression)):
        description = _description(graph, part)
        if description:
            axioms.add(Axiom(name, description))
        elif other := iri_of(graph.value(part, OWL.complementOf)):
            ontology.disjoint.append((name, other))
        elif part not in (OWL.Thing, RDFS.Resource, SKOS.Concept):
            ontology.unused[_kind_of(graph, part)] += 1
    ontology.axioms = sorted(axiom for axiom in axioms if axiom.superclass != (SUBCLASS, axiom.subject, ""))


def _conjuncts(graph: Graph, expression: Node) -> Iterator[Node]:
    waiting = [expression]
    seen = set()
    while waiting:
        node = waiting.pop()
        if node not in seen:
            seen.add(node)
            parts = None if iri_of(node) else graph.value(node, OWL.intersectionOf)
            if parts:
                waiting += graph.items(parts)
            else:
                yield node


def _description(graph: Graph, node: Node) -> Description | None:
    name = iri_of(node)
    if name:
        return Description(SUBCLASS, name)
    relation = iri_of(graph.value(node, OWL.onProperty))
    for kind, predicate in ((SOME, OWL.someValuesFrom), (VALUE, OWL.hasValue)):
        target = iri_of(graph.value(node, predicate))
        if relation and target:
            return Description(kind, target, relation)
    return None


def _kind_of(graph: Graph, node: Node) -> str:
    predicates = set(graph.predicates(node))
    return next((kind for kind, marks in _OTHER_EXPRESSIONS.items() if predicates & {*marks}), "other class expression")


def _read_constraints(graph: Graph, ontology: Ontology) -> None:
    lists = [graph.value(node, OWL.members) for node in graph.subjects(RDF.type, OWL.AllDisjointClasses)]
    lists += graph.objects(None, OWL.disjointUnionOf)
    in_lists = _limited(pair for members in lists if members for pair in combinations(graph.items(members), 2))
    for kept, kind, pairs in (
        (ontology.disjoint, "axiom about an unnamed class", [*graph.subject_objects(OWL.disjointWith), *in_lists]),
        (ontology.domains, "property axiom", list(graph.subject_objects(RDFS.domain))),
        (ontology.subproperties, "property axiom", list(graph.subject_objects(RDFS.subPropertyOf))),
    ):
        named = [(iri_of(first), iri_of(second)) for first, second in pairs if iri_of(first) and iri_of(second)]
        kept += named
        ontology.unused[kind] += len(pairs) - len(named)


def _properties(graph: Graph) -> Iterator[tuple[str, Property]]:
    for kind in (OWL.ObjectProperty, OWL.DatatypeProperty):
        for node in filter(iri_of, graph.subjects(RDF.type, kind)):
            ends = list(graph.objects(node, RDFS.domain | RDFS.range))
            ends += [member for end in ends for member in graph.objects(end, _IN_UNION)]
            yield iri_of(node), Property(kind == OWL.DatatypeProperty, sorted(set(map(iri_of, ends)) - {""}))


def _other_axioms(graph: Graph) -> Counter[str]:
    kinds: dict[Node, str] = {predicate: kind for kind, predicates in _OTHER_AXIOMS.items() for predicate in predicates}
    for declaration in (OWL.ObjectProperty, OWL.DatatypeProperty):
        kinds |= dict.fromkeys(graph.subjects(RDF.type, declaration), "assertion about individuals")
    counts = Counter(kinds[predicate] for predicate in graph.predicates() if predicate in kinds)
    types = list(graph.objects(None, RDF.type))
    counts["assertion about individuals"] += sum(bool(iri_of(kind)) for kind in types)
    counts["property axiom"] += sum(types.count(OWL[f"{name}Property"]) for name in _CHARACTERISTICS)
    return counts
