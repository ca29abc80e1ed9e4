"""Adding to OBO. A term's new lines go into its own stanza, and new terms follow the last one."""

import re
from collections import defaultdict

from mentionvec.io.ontology.additions import Additions, appended, quoted
from mentionvec.io.ontology.annotations import OBO_IN_OWL
from mentionvec.io.ontology.axioms import SUBCLASS
from mentionvec.io.ontology.source import Source

OBO_BASE = "http://purl.obolibrary.org/obo/"
_OBO_IRI = re.compile(rf"^{re.escape(OBO_BASE)}([A-Za-z]\w*)_([^_#/]+)$")
_ID_SPACE = re.compile(r"(?m)^idspace:\s*(\S+)\s+(\S+)")


def with_additions(source: Source, text: str, additions: Additions) -> str:
    waiting = _lines_by_id(source, additions)
    stanzas = re.split(r"(?m)^(?=\[\w+\])", appended(text))
    terms = [index for index, stanza in enumerate(stanzas) if stanza.startswith("[Term]")]
    for index in terms:
        id_line = re.search(r"(?m)^\s*id:\s*(\S+)", stanzas[index])
        if id_line and id_line[1] in waiting:
            body = stanzas[index].rstrip("\n")
            gap = stanzas[index][len(body) :]
            stanzas[index] = "\n".join([body, *waiting.pop(id_line[1])]) + gap
    last = terms[-1]
    for term_id, lines in waiting.items():
        if not stanzas[last].endswith("\n\n"):
            stanzas[last] += "\n"
        stanzas[last] += "\n".join(["[Term]", f"id: {term_id}", *lines, "", ""])
    return "".join(stanzas)


def _lines_by_id(source: Source, additions: Additions) -> dict[str, list[str]]:
    stated_ids = {str(iri): str(value) for iri, value in source.graph.subject_objects(OBO_IN_OWL.id)}
    spaces = sorted(_ID_SPACE.findall(source.text), key=lambda pair: -len(pair[1]))

    def id_of(iri: str) -> str:
        spaced = (f"{prefix}:{iri.removeprefix(space)}" for prefix, space in spaces if iri.startswith(space))
        return stated_ids.get(iri) or next(spaced, None) or _OBO_IRI.sub(r"\1:\2", iri)

    lines: dict[str, list[str]] = defaultdict(list)
    for term in additions.terms:
        lines[id_of(term.name)].append("name: " + re.sub(r"[\\!{]", r"\\\g<0>", term.word))
        if term.definition:
            lines[id_of(term.name)].append(f"def: {quoted(term.definition)} []")
    for name, synonym in additions.synonyms:
        lines[id_of(name)].append(f"synonym: {quoted(synonym)} EXACT []")
    for subject, (kind, target, relation) in additions.axioms:
        tag = "is_a:" if kind == SUBCLASS else f"relationship: {id_of(relation)}"
        remark = f" ! {additions.labels[target]}" if target in additions.labels else ""
        lines[id_of(subject)].append(f"{tag} {id_of(target)}{remark}")
    return lines
