"""Adding classes and axioms to an ontology's text, so that its comments, order and layout all stay."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

from rdflib import OWL, RDF, RDFS, SKOS, URIRef

from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.io.tables import read_cells
from mentionvec.io.tsv import as_text
from mentionvec.ontology import sources
from mentionvec.ontology.annotations import DEFINITION, OBO_IN_OWL
from mentionvec.ontology.axioms import SOME, SUBCLASS, Axiom
from mentionvec.ontology.reasoner import functional
from mentionvec.ontology.sources import Source
from mentionvec.ontology.taxonomy import taxonomy_columns

OBO_BASE = "http://purl.obolibrary.org/obo/"
_LAST_TAG = re.compile(r"</[\w:.-]+\s*>(?:\s*+<!--(?s:.*?)-->)*+\s*\Z")
_LAST_BRACKET = re.compile(r"\)(?:\s*+#.*+)*+\s*\Z")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")


class _Text(str):
    """A literal, where a plain string is an IRI."""


_Restriction = tuple[tuple[URIRef, str], ...]
_Statement = tuple[str, URIRef, str | _Restriction]


@dataclass(frozen=True)
class Additions:
    terms: Sequence[Term]  # new classes, named by their IRIs
    axioms: Sequence[Axiom]
    labels: Mapping[str, str]

    def annotations(self, is_skos: bool = False) -> Iterator[tuple[str, URIRef, _Text]]:
        for term in self.terms:
            yield term.name, SKOS.prefLabel if is_skos else RDFS.label, _Text(_NOT_XML.sub(" ", term.word))
            if term.definition:
                yield term.name, SKOS.definition if is_skos else DEFINITION, _Text(_NOT_XML.sub(" ", term.definition))


def with_additions(source: Source, text: str, additions: Additions) -> str:
    """`text` is the file's own, with line feeds."""
    return _WRITERS[source.syntax](source, text, additions)


def _statements(source: Source, additions: Additions) -> Iterator[_Statement]:
    graph = source.graph
    has_narrower = (None, SKOS.narrower, None) in graph
    is_skos = (has_narrower or (None, SKOS.broader, None) in graph) and (None, RDFS.subClassOf, None) not in graph
    new = {term.name for term in additions.terms}
    yield from ((term.name, RDF.type, str(SKOS.Concept if is_skos else OWL.Class)) for term in additions.terms)
    if not is_skos and any(term.definition for term in additions.terms):
        yield str(DEFINITION), RDF.type, str(OWL.AnnotationProperty)
    yield from additions.annotations(is_skos)
    for subject, (kind, target, relation) in additions.axioms:
        if kind != SUBCLASS:
            filler = OWL.someValuesFrom if kind == SOME else OWL.hasValue
            yield (
                subject,
                RDFS.subClassOf,
                ((RDF.type, str(OWL.Restriction)), (OWL.onProperty, relation), (filler, target)),
            )
        elif is_skos:
            yield subject, SKOS.broader, target
            yield from [(target, SKOS.narrower, subject)] * has_narrower
            yield from (
                (subject, SKOS.inScheme, str(s)) for s in graph.objects(URIRef(target), SKOS.inScheme) if subject in new
            )
        else:
            yield subject, RDFS.subClassOf, target


def _turtle(source: Source, text: str, additions: Additions) -> str:
    """As N-Triples, which is Turtle too."""
    lines, stem = [], f"_:added{len(text)}x"
    for number, (subject, predicate, value) in enumerate(_statements(source, additions)):
        if isinstance(value, tuple):
            lines += [
                f"<{subject}> <{predicate}> {stem}{number} .",
                *(f"{stem}{number} <{p}> <{v}> ." for p, v in value),
            ]
        else:
            shown = json.dumps(value, ensure_ascii=False) if isinstance(value, _Text) else f"<{value}>"
            lines.append(f"<{subject}> <{predicate}> {shown} .")
    return _appended(text, lines)


def _rdf_xml(source: Source, text: str, additions: Additions) -> str:
    def element(predicate: URIRef, value: str | _Restriction) -> str:
        space, name = re.split(r"(?<=[#/])(?=\w+$)", predicate)
        if isinstance(value, tuple):
            parts = "".join(element(*part) for part in value)
            return f'<{name} xmlns="{space}"><rdf:Description>{parts}</rdf:Description></{name}>'
        if isinstance(value, _Text):
            return f'<{name} xmlns="{space}">{escape(value)}</{name}>'
        return f'<{name} xmlns="{space}" rdf:resource={quoteattr(value)}/>'

    lines = [
        f'<rdf:Description xmlns:rdf="{RDF}" rdf:about={quoteattr(name)}>{element(predicate, value)}</rdf:Description>'
        for name, predicate, value in _statements(source, additions)
    ]
    return _inserted(source, text, _LAST_TAG, lines)


def _owl_xml(source: Source, text: str, additions: Additions) -> str:
    def named(kind: str, iri: str) -> str:
        return f"<{kind} IRI={quoteattr(iri)}/>"

    parts = [("Declaration", named("Class", term.name)) for term in additions.terms]
    for subject, predicate, value in additions.annotations():
        content = f"<IRI>{escape(subject)}</IRI><Literal>{escape(value)}</Literal>"
        parts.append(("AnnotationAssertion", named("AnnotationProperty", predicate) + content))
    for subject, (kind, target, relation) in additions.axioms:
        above = named("Class" if kind in (SUBCLASS, SOME) else "NamedIndividual", target)
        if kind != SUBCLASS:
            tag = "ObjectSomeValuesFrom" if kind == SOME else "ObjectHasValue"
            above = f"<{tag}>{named('ObjectProperty', relation)}{above}</{tag}>"
        parts.append(("SubClassOf", named("Class", subject) + above))
    return _inserted(source, text, _LAST_TAG, [f'<{tag} xmlns="{OWL}">{content}</{tag}>' for tag, content in parts])


def _functional(source: Source, text: str, additions: Additions) -> str:
    lines = [f"Declaration(Class(<{term.name}>))" for term in additions.terms]
    lines += [f"AnnotationAssertion(<{p}> <{s}> {_quoted(value)})" for s, p, value in additions.annotations()]
    return _inserted(source, text, _LAST_BRACKET, [*lines, *map(functional, additions.axioms)])


def _manchester(source: Source, text: str, additions: Additions) -> str:
    lines = [f"Class: <{s}>\n    Annotations: <{p}> {_quoted(value)}" for s, p, value in additions.annotations()]
    for subject, (kind, target, relation) in additions.axioms:
        lines.append(
            f"Class: <{subject}>\n    SubClassOf: {'' if kind == SUBCLASS else f'<{relation}> {kind} '}<{target}>"
        )
    return _appended(text, lines)


def _obo(source: Source, text: str, additions: Additions) -> str:
    ids = {str(iri): str(value) for iri, value in source.graph.subject_objects(OBO_IN_OWL.id)}

    def id_of(iri: str) -> str:
        return ids.get(iri) or re.sub(f"^{re.escape(OBO_BASE)}([A-Za-z]\\w*)_([^_#/]+)$", r"\1:\2", iri)

    added: dict[str, list[str]] = {}
    for term in additions.terms:
        name = "name: " + re.sub(r"[\\!{]", r"\\\g<0>", term.word)
        added[id_of(term.name)] = [name, *[f"def: {_quoted(term.definition)} []"] * bool(term.definition)]
    for subject, (kind, target, relation) in additions.axioms:
        tag = "is_a:" if kind == SUBCLASS else f"relationship: {id_of(relation)}"
        remark = f" ! {additions.labels[target]}" if target in additions.labels else ""
        added.setdefault(id_of(subject), []).append(f"{tag} {id_of(target)}{remark}")
    frames = re.split(r"(?m)^(?=\[\w+\])", _appended(text, []))
    for place, frame in enumerate(frames):
        if frame.startswith("[Term]") and (found := re.search(r"(?m)^id: *(\S+)", frame)) and found[1] in added:
            frames[place] = "\n".join([body := frame.rstrip("\n"), *added.pop(found[1])]) + frame[len(body) :]
    end = max(place for place, frame in enumerate(frames) if frame.startswith("[Term]")) + 1
    if added:
        frames[end - 1] += "\n" * (not frames[end - 1].endswith("\n\n"))
        frames[end:end] = ["\n".join(["[Term]", f"id: {name}", *lines, "", ""]) for name, lines in added.items()]
    return "".join(frames)


def _taxonomy(source: Source, text: str, additions: Additions) -> str:
    table, separator = taxonomy_columns(source.path), read_cells(source.path)[-1].separator
    last = next(csv.reader([text.rstrip().rpartition("\n")[2]], delimiter=separator))
    margin = max(len(last) - len(table.header), 0)  # such as pandas' index
    writer = csv.writer(written := io.StringIO(), delimiter=separator, lineterminator="\n")
    for child, above in additions.axioms:
        cells = {table.places["parent"]: above.target, table.places["child"]: child}
        writer.writerow(as_text(cells.get(place, "")) for place in range(-margin, len(table.header)))
    return _appended(text, []) + written.getvalue()


def _quoted(text: str) -> str:
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", text) + '"'


def _appended(text: str, lines: Sequence[str]) -> str:
    return text.removesuffix("\n") + "".join(f"\n{line}" for line in lines) + "\n"


def _inserted(source: Source, text: str, end: re.Pattern[str], lines: Sequence[str]) -> str:
    if not (found := end.search(text, max(len(text) - 100_000, 0))):
        raise InputError(f"{source.path}: the end of the ontology can't be found")
    return "".join([text[: found.start()], *(f"    {line}\n" for line in lines), text[found.start() :]])


_WRITERS: dict[str, Callable[[Source, str, Additions], str]] = {
    sources.TURTLE: _turtle,
    sources.RDF_XML: _rdf_xml,
    sources.OWL_XML: _owl_xml,
    sources.FUNCTIONAL: _functional,
    sources.MANCHESTER: _manchester,
    sources.OBO: _obo,
    sources.TAXONOMY: _taxonomy,
}
