"""Matches in the Simple Standard for Sharing Ontological Mappings."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import yaml

from mentionvec.core.version import __version__
from mentionvec.io.files import digest, write_text
from mentionvec.tools.ontology.matching.matcher import Match
from mentionvec.tools.ontology.matching.sides import Concept, Side

log = logging.getLogger(__name__)
SUFFIX = ".sssom.tsv"
_COLUMNS = [
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "confidence",
    "comment",
]
_IRI = re.compile(r"(http://purl\.obolibrary\.org/obo/\w+_(?=[^_#/]+$)|(?:\w+://|urn:|file:)\S*[#/:])([^#/:\s]+)")
# A sign before plain words, as in "-ve control", calls no function and no other program.
_FORMULA = re.compile(r"\s*(=|[-+@](?![-+/]*[\w\s.,°%/-]*$))")
_STANDARD = {"skos": "http://www.w3.org/2004/02/skos/core#", "semapv": "https://w3id.org/semapv/vocab/"}
_RESERVED = ("owl", "rdf", "rdfs", "sssom")


def relation_of(match: Match) -> str:
    return "skos:exactMatch" if match.is_sure else "skos:closeMatch"


def write_sssom(path: Path, left: Side, right: Side, matches: Sequence[Match]) -> None:
    prefixes = _Prefixes()
    rows = [
        (
            prefixes.curie(left, left.concepts[match.left], "left"),
            _label(left.concepts[match.left]),
            relation_of(match),
            prefixes.curie(right, right.concepts[match.right], "left" if right is left else "right"),
            _label(right.concepts[match.right]),
            "semapv:LexicalMatching" if match.by_spelling else "semapv:CompositeMatching",
            round(match.score, 4),
            match.evidence,
        )
        for match in matches
    ]
    header = {
        "curie_map": {prefix: namespace for namespace, prefix in prefixes.by_namespace.items()},
        "mapping_set_id": f"https://example.org/mappings/{digest(rows)}",
        "license": "https://w3id.org/sssom/license/unspecified",
        "mapping_tool": "mentionvec",
        "mapping_tool_version": __version__,
    }
    comments = "".join(f"#{line}\n" for line in yaml.safe_dump(header, sort_keys=False).splitlines())
    table = pd.DataFrame(rows, columns=_COLUMNS)
    write_text(path, comments + table.to_csv(sep="\t", index=False, lineterminator="\n"))


def _label(concept: Concept) -> str:
    """Other programs would take a guarding apostrophe for a part of the label, and SSSOM lets a label be absent."""
    if _FORMULA.match(concept.label):
        log.warning("the label %r is left out of the mapping, since a spreadsheet would run it", concept.label)
        return ""
    return concept.label


class _Prefixes:
    def __init__(self) -> None:
        self.by_namespace = {namespace: prefix for prefix, namespace in _STANDARD.items()}

    def curie(self, side: Side, concept: Concept, role: str) -> str:
        """A term without an IRI is named under example.org, by its id or else its label."""
        iri = _IRI.fullmatch(concept.id)
        if iri:
            namespace, local = iri.groups()
        else:
            namespace, local = f"https://example.org/{role}/", quote(concept.id or concept.label, safe="")
        if namespace not in self.by_namespace:
            declared = [prefix for prefix, own in side.prefixes.items() if prefix and own == namespace]
            words = re.findall(r"[A-Za-z]\w*", re.sub(r"\.\w+#$|_$", "", namespace))
            self.by_namespace[namespace] = self._free([*declared, words[-1]][0])
        return f"{self.by_namespace[namespace]}:{local}"

    def _free(self, prefix: str) -> str:
        taken = {*self.by_namespace.values(), *_RESERVED}
        return next(name for name in (prefix, *(f"{prefix}{n}" for n in range(2, len(taken) + 3))) if name not in taken)
