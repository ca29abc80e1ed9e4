"""Adding to Turtle, in N-Triples, which is Turtle too."""

import json

from mentionvec.ontology.formats.additions import Additions, Text, appended
from mentionvec.ontology.formats.source import Source


def with_additions(source: Source, text: str, additions: Additions) -> str:
    lines = []
    for number, (subject, predicate, value) in enumerate(additions.triples(source.graph)):
        if isinstance(value, tuple):
            blank_node = f"_:added{len(text)}x{number}"  # the length keeps it apart from those of earlier additions
            lines.append(f"<{subject}> <{predicate}> {blank_node} .")
            lines += [f"{blank_node} <{key}> <{iri}> ." for key, iri in value]
        elif isinstance(value, Text):
            lines.append(f"<{subject}> <{predicate}> {json.dumps(value, ensure_ascii=False)} .")
        else:
            lines.append(f"<{subject}> <{predicate}> <{value}> .")
    return appended(text, lines)
