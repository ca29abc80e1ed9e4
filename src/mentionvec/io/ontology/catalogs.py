"""OASIS catalogs, such as Protégé's, which say where the local copies of imports are."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self
from urllib.parse import urljoin, urlparse
from urllib.request import url2pathname
from xml.etree import ElementTree

from mentionvec.io.ontology.limits import check_xml
from mentionvec.io.ontology.rdf import read_source, without_declaration

_BASE = "{http://www.w3.org/XML/1998/namespace}base"


class Catalog:
    def __init__(self, path: Path, root: ElementTree.Element) -> None:
        self._path = path.resolve()
        self._entries = list(_with_bases(root, self._path.as_uri()))

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None for any other file."""
        text = without_declaration(read_source(path))
        if "xmlns:xml:catalog" not in text[:2000]:
            return None
        check_xml(path, text)
        return cls(path, ElementTree.fromstring(text))

    def file_of(self, iri: str, asked: frozenset[Path] = frozenset()) -> Path | None:
        """By the first entry for the IRI, or else the longest for its start or end, or else the next catalogs."""
        exact = [address for name, address in self._listed("uri", "name", "uri") if name == iri]
        starts = self._listed("rewriteURI", "uriStartString", "rewritePrefix")
        rewritten = [prefix + iri.removeprefix(start) for start, prefix in _longest(starts) if iri.startswith(start)]
        ends = self._listed("uriSuffix", "uriSuffix", "uri")
        addresses = [*exact, *rewritten, *(address for end, address in _longest(ends) if iri.endswith(end))]
        if addresses:
            return _local(addresses[0])
        asked |= {self._path}
        files = (_local(address) for _, address in self._listed("nextCatalog", "", "catalog"))
        catalogs = (self.read(file) for file in files if file and file.is_file() and file not in asked)
        return next(filter(None, (catalog.file_of(iri, asked) for catalog in catalogs if catalog)), None)

    def _listed(self, tag: str, key: str, value: str) -> list[tuple[str, str]]:
        entries = ((entry, base) for entry, base in self._entries if entry.tag.endswith(f"}}{tag}"))
        return [(entry.get(key, ""), urljoin(base, entry.get(value, ""))) for entry, base in entries]


def _with_bases(element: ElementTree.Element, base: str) -> Iterator[tuple[ElementTree.Element, str]]:
    base = urljoin(base, element.get(_BASE, ""))
    yield element, base
    for child in element:
        yield from _with_bases(child, base)


def _longest(entries: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(entries, key=lambda entry: -len(entry[0]))


def _local(address: str) -> Path | None:
    parts = urlparse(address)
    is_local = parts.scheme == "file" and parts.netloc in ("", "localhost")
    return Path(url2pathname(parts.path)).resolve() if is_local else None
