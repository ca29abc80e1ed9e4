"""Adding to Turtle, in N-Triples, which is Turtle too."""

from mentionvec.io.ontology.additions import Additions, Text, appended, literal
from mentionvec.io.ontology.source import Source
from mentionvec.io.ontology.triples import triples_of


def with_additions(source: Source, text: str, additions: Additions) -> str:
    lines = []
    for number, (subject, predicate, value) in enumerate(triples_of(additions, source)):
        if isinstance(value, tuple):
            blank_node = f"_:added{len(text)}x{number}"  # the length keeps it apart from those of earlier additions
            lines.append(f"<{subject}> <{predicate}> {blank_node} .")
            lines += [f"{blank_node} <{key}> {_term(part)} ." for key, part in value]
        else:
            lines.append(f"<{subject}> <{predicate}> {_term(value)} .")
    return appended(text, lines)


def _term(value: str) -> str:
    return literal(value) if isinstance(value, Text) else f"<{value}>"
