"""Whether an edited ontology is the old one with exactly the additions."""

from collections.abc import Iterator, Set
from typing import Any

from rdflib import OWL, RDF, BNode, Graph

from mentionvec.io.ontology.additions import Additions
from mentionvec.io.ontology.annotations import iri_of
from mentionvec.io.ontology.axioms import Ontology
from mentionvec.io.ontology.owl import ontology_of
from mentionvec.io.ontology.source import TAXONOMY, Source


def differences(source: Source, additions: Additions, written: Source) -> Iterator[str]:
    """In words, each thing that is lost, missing or added unasked."""
    old = _own(source)
    new = _own(written)
    terms = additions.terms
    labels = {*_labels(old), *((term.name, term.word) for term in terms)}
    for kind, wanted, found in (
        ("axiom", {*old.axioms, *additions.axioms}, set(new.axioms)),
        ("label", labels, _labels(new)),
    ):
        yield from (f"lack the {kind} {_shown(item)}" for item in wanted - found)
        yield from (f"gain the {kind} {_shown(item)}" for item in found - wanted)
    for name, synonym in additions.synonyms:
        if not any(map(synonym.startswith, new.synonyms.get(name, ()))):  # a remark at its end is not read
            yield f"lack the synonym {synonym}"
    named = {name for axiom in additions.axioms for name in (axiom.subject, *axiom.superclass)}
    named |= {name for name, _ in additions.synonyms}
    yield from (f"gain or lose the class {name}" for name in sorted({*old.classes} - named ^ {*new.classes} - named))
    defined = {term.name for term in terms if term.definition}
    changed = {name for name, _ in old.definitions.items() ^ new.definitions.items()}
    yield from (f"have the wrong definition of {name}" for name in sorted(changed ^ defined))
    if source.syntax != TAXONOMY:
        yield from _of_graphs(source.graph, written.graph, named)


def _own(source: Source) -> Ontology:
    return source.taxonomy.ontology() if source.syntax == TAXONOMY else ontology_of(source.path, source.graph)


def _labels(ontology: Ontology) -> set[Any]:
    return {(name, ontology.labels[name]) for name in ontology.classes if name in ontology.labels}


def _of_graphs(old: Graph, new: Graph, named: Set[str]) -> Iterator[str]:
    """This covers what completion doesn't read. Blank nodes have no names to compare, and are counted."""
    before = _ground(old)
    after = _ground(new)
    yield from (f"lack the statement {_shown(triple)}" for triple in before - after)
    for subject, predicate, value in after - before:
        # OBO's parser describes each annotation property that it uses.
        is_annotation_property = (subject, RDF.type, OWL.AnnotationProperty) in new
        if iri_of(subject) not in named and not is_annotation_property:
            yield f"gain the statement {_shown((subject, predicate, value))}"
    if len(new) - len(after) < len(old) - len(before):
        yield "lack some statements about unnamed classes"


def _ground(graph: Graph) -> set[Any]:
    return {triple for triple in graph if not any(isinstance(node, BNode) for node in triple)}


def _shown(item: Any) -> str:
    return " ".join(filter(None, map(_shown, item))) if isinstance(item, tuple) else str(item)
