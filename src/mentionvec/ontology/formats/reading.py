"""Reading an ontology, with the local files that it imports."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree

from rdflib import OWL, RDF

from mentionvec.core.errors import InputError
from mentionvec.ontology.axioms import Ontology
from mentionvec.ontology.formats.owl import ontology_of
from mentionvec.ontology.formats.rdf import check_xml, read_source, without_declaration
from mentionvec.ontology.formats.source import TAXONOMY, Source
from mentionvec.ontology.formats.taxonomy import read_taxonomy

log = logging.getLogger(__name__)


def read_ontology(path: Path, imports: Iterable[Path] = ()) -> tuple[Ontology, list[Source]]:
    """The ontology with its imports, and their files, its own first. An import is an ontology or an XML catalog."""
    main = Source.read(path)
    given = list(imports)
    if main.syntax == TAXONOMY:
        if given:
            raise InputError(f"{path}: a plain taxonomy has no imports")
        return read_taxonomy(path), [main]

    sources = [main]
    catalog: dict[str, Path] = {}
    for file in given:
        entries = _catalog_entries(file)
        catalog |= entries
        if not entries:
            sources.append(Source.read(file))
    for source in sources:  # which grow meanwhile
        if source.syntax == TAXONOMY:
            raise InputError(f"{source.path}: neither an ontology nor a catalog")
        files = {catalog[iri] for iri in _imported_iris(source) if iri in catalog}
        sources += map(Source.read, sorted(files - {known.path.resolve() for known in sources}))

    ontology = ontology_of(path, sum((source.graph for source in sources[1:]), main.graph))
    if given:
        ontology.imported = set(ontology.classes) - set(map(str, main.graph.subjects()))
    absent = _absent_imports(sources, catalog)
    if absent:
        log.warning("%s: imports are never fetched, so give these with --import: %s", path, ", ".join(absent))
    ontology.unused["import (not fetched)"] = len(absent)
    ontology.unused = +ontology.unused  # without the zeros
    return ontology, sources


def _imported_iris(source: Source) -> set[str]:
    return set(map(str, source.graph.objects(None, OWL.imports)))


def _absent_imports(sources: Sequence[Source], catalog: Mapping[str, Path]) -> list[str]:
    wanted = {iri for source in sources for iri in _imported_iris(source)}
    present = {str(iri) for source in sources for iri in source.graph.subjects(RDF.type, OWL.Ontology)}
    return sorted(wanted - present - catalog.keys())


def _catalog_entries(path: Path) -> dict[str, Path]:
    """Each IRI that an OASIS catalog, such as Protégé's, maps to a local file."""
    text = without_declaration(read_source(path))
    if "xmlns:xml:catalog" not in text[:2000]:
        return {}
    check_xml(path, text)
    entries = {}
    for entry in ElementTree.fromstring(text).iterfind(".//{*}uri"):
        address = urlparse(entry.get("uri", ""))
        if address.scheme in ("", "file") and address.path:
            entries[entry.get("name", "")] = (path.parent / unquote(address.path)).resolve()
    return entries
