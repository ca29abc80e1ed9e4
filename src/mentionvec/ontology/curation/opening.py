"""An ontology that is opened for `complete` or `place`, with vectors for its concepts."""

import logging
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from mentionvec.core.errors import InputError, require_choice, some_of
from mentionvec.core.records import Term
from mentionvec.embedding.options import EmbedOptions
from mentionvec.ontology.axioms import Ontology
from mentionvec.ontology.formats.reading import read_ontology
from mentionvec.ontology.formats.source import Source
from mentionvec.ontology.names import local_name, phrase_of
from mentionvec.vectors import GivenVectors, Vectors
from mentionvec.vectors.nearness import Matrix

log = logging.getLogger(__name__)
MAX_CLASSES = 150_000
_CAMEL_CASE = re.compile(r"[a-z][A-Z]|_")


def opened(path: str | Path, imports: Iterable[str | Path]) -> tuple[Ontology, list[Source]]:
    files = [imports] if isinstance(imports, str | Path) else imports
    ontology, sources = read_ontology(Path(path).expanduser(), [Path(file).expanduser() for file in files])
    if len(ontology.classes) > MAX_CLASSES:
        raise InputError(
            f"{path}: {len(ontology.classes):,} classes are over the limit of {MAX_CLASSES:,}; extract a module"
        )
    counts = f"{len(ontology.classes)} classes, {len(ontology.deprecated)} deprecated ones"
    log.info("%s: %s, with %s, and %d axioms to learn from", path, sources[0].syntax, counts, len(ontology.axioms))
    unused = ", ".join(f"{kind}: {count}" for kind, count in sorted(ontology.unused.items()))
    if unused:
        log.info("%d axioms are of a kind that can't be used for learning (%s)", ontology.unused.total(), unused)
    return ontology, sources


def terms_in(ontology: Ontology) -> list[Term]:
    """Each class, and each individual in a restriction, with its label or else the words of its name."""
    names = sorted({*ontology.classes, *(axiom.superclass.target for axiom in ontology.axioms)})
    return [
        Term(wording(ontology.labels.get(name, ""), name), ontology.definitions.get(name, ""), name) for name in names
    ]


def wording(label: str, name: str = "") -> str:
    if label and (" " in label or not _CAMEL_CASE.search(label)):
        return label.lower()
    return phrase_of(label or name) or local_name(name) or label or name


def vectors_for(terms: Sequence[Term], vectors: GivenVectors, options: EmbedOptions) -> Matrix:
    """A row for each term. Ready vectors are found by its IRI or its wording, or else are the mean of its words."""
    for option in options:
        require_choice("option", option, EmbedOptions.__annotations__)
    if vectors is None:
        from mentionvec.embedding.embed import embed

        known: Vectors = embed(terms, **options)
    else:
        known = vectors if isinstance(vectors, Vectors) else Vectors.load(vectors)
    matrix = np.zeros((len(terms), known.matrix.shape[1]), np.float32)
    for row, term in enumerate(terms):
        for keys in ([term.name], [term.word], term.word.split()):
            found = [known[key] for key in keys if key in known]
            if found:
                matrix[row] = np.mean(found, axis=0)
                break
    lacking = [terms[row].word for row in np.flatnonzero(~matrix.any(1)).tolist()]
    if lacking:
        if len(lacking) == len(terms):
            raise InputError(f"none of the {len(terms)} concepts has a vector")
        log.warning("%d concepts have no vector: %s", len(lacking), some_of(lacking))
    return matrix
