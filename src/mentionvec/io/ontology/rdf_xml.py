"""Adding to RDF/XML. Each element declares its namespace, so the file's own prefixes don't matter."""

import re
from xml.sax.saxutils import escape, quoteattr

from rdflib import RDF, URIRef

from mentionvec.io.ontology.additions import LAST_TAG, Additions, BlankNode, Text, inserted, language_attribute
from mentionvec.io.ontology.source import Source
from mentionvec.io.ontology.triples import triples_of


def with_additions(source: Source, text: str, additions: Additions) -> str:
    lines = [
        f'<rdf:Description xmlns:rdf="{RDF}" rdf:about={quoteattr(name)}>{_element(predicate, value)}</rdf:Description>'
        for name, predicate, value in triples_of(additions, source)
    ]
    return inserted(source.path, text, LAST_TAG, lines)


def _element(predicate: URIRef, value: str | BlankNode) -> str:
    namespace, name = re.split(r"(?<=[#/])(?=\w+$)", predicate)
    if isinstance(value, tuple):
        parts = "".join(_element(*part) for part in value)
        return f'<{name} xmlns="{namespace}"><rdf:Description>{parts}</rdf:Description></{name}>'
    if isinstance(value, Text):
        return f'<{name} xmlns="{namespace}"{language_attribute(value)}>{escape(value)}</{name}>'
    return f'<{name} xmlns="{namespace}" rdf:resource={quoteattr(value)}/>'
