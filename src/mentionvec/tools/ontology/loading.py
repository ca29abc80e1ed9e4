"""An ontology that is opened for a curator, and its concepts as terms."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.io.ontology.axioms import Ontology
from mentionvec.io.ontology.names import local_name, phrase_of
from mentionvec.io.ontology.reading import read_for_learning
from mentionvec.io.ontology.source import Source

log = logging.getLogger(__name__)
MAX_CLASSES = 150_000
_CAMEL_CASE = re.compile(r"[a-z][A-Z]|_")


def opened(path: str | Path, imports: Iterable[str | Path]) -> tuple[Ontology, list[Source]]:
    files = [imports] if isinstance(imports, str | Path) else imports
    ontology, sources = read_for_learning(Path(path).expanduser(), [Path(file).expanduser() for file in files])
    check_size(sources[0].path, ontology)
    counts = f"{len(ontology.classes)} classes, {len(ontology.deprecated)} deprecated ones"
    log.info("%s: %s, with %s, and %d axioms to learn from", path, sources[0].syntax, counts, len(ontology.axioms))
    unused = ", ".join(f"{kind}: {count}" for kind, count in sorted(ontology.unused.items()))
    if unused:
        log.info("%d axioms are of a kind that can't be used for learning (%s)", ontology.unused.total(), unused)
    return ontology, sources


def check_size(path: Path, ontology: Ontology) -> None:
    if len(ontology.classes) > MAX_CLASSES:
        raise InputError(
            f"{path}: {len(ontology.classes):,} classes are over the limit of {MAX_CLASSES:,}; extract a module"
        )


def terms_in(ontology: Ontology) -> list[Term]:
    """Each class, and each individual in a restriction, with its label or else the words of its name."""
    names = sorted({*ontology.classes, *(axiom.superclass.target for axiom in ontology.axioms)})
    return [
        Term(wording(ontology.labels.get(name, ""), name), ontology.definitions.get(name, ""), name) for name in names
    ]


def wording(label: str, name: str = "") -> str:
    if label and (" " in label or not _CAMEL_CASE.search(label)):
        return label.lower()
    if "_" in label:
        return " ".join(label.replace("_", " ").lower().split()) or label
    return phrase_of(label or name) or local_name(name) or label or name
