"""Parsing RDF/XML, Turtle and JSON-LD. Nothing but the file itself is ever opened."""

import html
import io
import logging
import re
from pathlib import Path
from typing import Any

import pyoxigraph
import rdflib

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.limits import ExpansionBudget, check_blank_nodes, check_brackets, check_xml
from mentionvec.io.text import read_lines

_DECLARATION = re.compile(r"^\s*<\?xml\s[^>]*>")
_MAX_CHARACTERS = 256_000_000
_MAX_LITERAL = 2000  # characters; a longer one counts as empty
_LANGUAGE_TAG = re.compile("[a-z]+(-[a-z0-9]+)*")


def without_declaration(text: str) -> str:
    """The encoding that an XML declaration names is no longer the text's."""
    return _DECLARATION.sub("", text)


def parse_rdf(path: Path, source: str, form: pyoxigraph.RdfFormat, base: str) -> rdflib.Graph:
    """The triples of a file's text, with every literal as plain text."""
    graph = rdflib.Graph()
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # it warns of each IRI that it finds odd
    (check_xml if form == pyoxigraph.RdfFormat.RDF_XML else check_brackets)(path, source)
    budget = ExpansionBudget(path, source)
    terms: dict[Any, rdflib.term.Node] = {}
    try:
        for quad in pyoxigraph.parse(source, form, base_iri=base, lenient=True):
            triple = subject, predicate, value = quad.subject, quad.predicate, quad.object
            budget.spend(sum(len(str(term)) for term in triple))
            terms |= {term: _term(term) for term in triple if term not in terms}
            graph.add((terms[subject], terms[predicate], terms[value]))
    except SyntaxError as error:
        raise InputError(f"{path}: not valid {form.name} ({' '.join(error.msg.split())[:200]})") from error
    check_blank_nodes(path, graph)
    return graph


def _term(term: Any) -> rdflib.term.Node:
    if isinstance(term, pyoxigraph.Literal):
        tag = _LANGUAGE_TAG.match((term.language or "").lower())
        is_markup = term.datatype.value == str(rdflib.RDF.XMLLiteral)
        text = html.unescape(re.sub("<[^<>]*>", "", term.value)) if is_markup else term.value
        return rdflib.Literal(text if len(text) <= _MAX_LITERAL else "", tag and tag[0])
    return rdflib.URIRef(term.value) if isinstance(term, pyoxigraph.NamedNode) else rdflib.BNode(str(term))


def read_source(path: Path) -> str:
    text = io.StringIO()
    for number, line in read_lines(path):
        text.write(line if number == 1 else f"\n{line}")
        if text.tell() > _MAX_CHARACTERS:
            raise InputError(f"{path}: longer than {_MAX_CHARACTERS:,} characters")
    return text.getvalue()
