"""Reading an ontology, with the local files that it imports."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

from rdflib import OWL, RDF

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.axioms import Ontology
from mentionvec.io.ontology.catalogs import Catalog
from mentionvec.io.ontology.owl import ontology_of
from mentionvec.io.ontology.source import TAXONOMY, Source

log = logging.getLogger(__name__)


def read_ontology(path: Path | Source, imports: Iterable[Path] = ()) -> tuple[Ontology, list[Source]]:
    """The ontology with its imports, and their files, its own first. An import is an ontology or an XML catalog."""
    main = path if isinstance(path, Source) else Source.read(path)
    given = {file: Catalog.read(file) for file in imports}
    if main.syntax == TAXONOMY:
        if given:
            raise InputError(f"{main.path}: a plain taxonomy has no imports")
        return main.taxonomy.ontology(), [main]

    sources = [main, *(main.read_import(file) for file, catalog in given.items() if not catalog)]
    found: dict[str, Path] = {}
    for source in sources:  # which grow meanwhile
        if source.syntax == TAXONOMY:
            raise InputError(f"{source.path}: neither an ontology nor a catalog")
        for iri in _imported_iris(source):
            files = [file for catalog in given.values() if catalog and (file := catalog.file_of(iri))]
            if files:
                found[iri] = files[0]
        sources += map(main.read_import, sorted(set(found.values()) - {known.path.resolve() for known in sources}))

    ontology = ontology_of(main.path, sum((source.graph for source in sources[1:]), main.graph))
    if not ontology.classes:
        raise InputError(f"{main.path}: the ontology has no subclass axioms, classes or concepts")
    if given:
        ontology.imported = set(ontology.classes) - set(map(str, main.graph.subjects()))
    absent = sorted(_absent_imports(sources) - found.keys())
    if absent:
        log.warning("%s: imports are never fetched, so give these with --import: %s", main.path, ", ".join(absent))
    ontology.unused["import (not fetched)"] = len(absent)
    ontology.unused = +ontology.unused  # without the zeros
    return ontology, sources


def read_for_learning(path: Path, imports: Iterable[Path] = ()) -> tuple[Ontology, list[Source]]:
    """As `read_ontology`, but a mere list of classes is refused."""
    ontology, sources = read_ontology(path, imports)
    if not ontology.axioms:
        raise InputError(f"{path}: the ontology has no subclass axioms, existential restrictions or broader concepts")
    return ontology, sources


def _imported_iris(source: Source) -> set[str]:
    return set(map(str, source.graph.objects(None, OWL.imports)))


def _absent_imports(sources: Sequence[Source]) -> set[str]:
    wanted = {iri for source in sources for iri in _imported_iris(source)}
    return wanted - {str(iri) for source in sources for iri in source.graph.subjects(RDF.type, OWL.Ontology)}
