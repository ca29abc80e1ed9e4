"""Adding to JSON-LD. New nodes have whole IRIs as their keys, so the file's context doesn't matter."""

import json
import re
from typing import Any

from rdflib import RDF, URIRef

from mentionvec.io.ontology.additions import Additions, BlankNode, Text
from mentionvec.io.ontology.source import Source
from mentionvec.io.ontology.triples import triples_of


def with_additions(source: Source, text: str, additions: Additions) -> str:
    nodes: dict[str, dict[str, Any]] = {}
    for subject, predicate, value in triples_of(additions, source):
        _put(nodes.setdefault(subject, {"@id": subject}), predicate, value)
    added = ",".join(f"\n  {json.dumps(node, ensure_ascii=False)}" for node in nodes.values())
    end = _end_of_nodes(text)
    if end is None:
        added = f'\n "@included": [{added}\n ]'
        end = text.rindex("}")
    before = text[:end].rstrip()
    return before + ("" if before.endswith(("[", "{")) else ",") + added + text[len(before) :]


def _put(node: dict[str, Any], predicate: URIRef, value: str | BlankNode) -> None:
    item: Any = {"@id": value}
    if isinstance(value, tuple):
        item = {}
        for part in value:
            _put(item, *part)
    elif isinstance(value, Text):
        item = {"@value": value} | ({"@language": value.language} if value.language else {})
    elif predicate == RDF.type:
        node.setdefault("@type", []).append(value)
        return
    node.setdefault(str(predicate), []).append(item)


def _end_of_nodes(text: str) -> int | None:
    """The place of the bracket that closes the outermost list of nodes, if there is one."""
    if text.rstrip().endswith("]"):
        return text.rindex("]")
    decoder = json.JSONDecoder()

    def next_after(place: int) -> int:
        return re.compile(r"[\s,:]*").match(text, place).end()  # type: ignore[union-attr]

    place = next_after(text.index("{") + 1)
    while text[place] != "}":
        key, place = decoder.raw_decode(text, place)
        value, place = decoder.raw_decode(text, next_after(place))
        if key in ("@graph", "@included") and isinstance(value, list):
            return place - 1
        place = next_after(place)
    return None
