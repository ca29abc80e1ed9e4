"""Writing an ontology with new classes and axioms, so that its comments, order, layout and encoding all stay."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.files import open_binary, replacing
from mentionvec.io.text import encoding_of
from mentionvec.ontology.formats import functional, manchester, obo, owl_xml, rdf_xml, taxonomy, turtle
from mentionvec.ontology.formats.additions import Additions
from mentionvec.ontology.formats.source import FUNCTIONAL, MANCHESTER, OBO, OWL_XML, RDF_XML, TAXONOMY, TURTLE, Source

# Each takes the file's own text, with line feeds.
_EDITORS = {
    TURTLE: turtle.with_additions,
    RDF_XML: rdf_xml.with_additions,
    OWL_XML: owl_xml.with_additions,
    FUNCTIONAL: functional.with_additions,
    MANCHESTER: manchester.with_additions,
    OBO: obo.with_additions,
    TAXONOMY: taxonomy.with_additions,
}
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def write_with_additions(source: Source, additions: Additions, path: Path) -> None:
    encoding = encoding_of(source.path)
    if encoding == "utf-8-sig":
        encoding = "utf-8"  # so the byte-order mark stays, as a character
    with open_binary(source.path) as file:
        text = file.read().decode(encoding)
    newline = "\r\n" if text.count("\r\n") == text.count("\n") > 0 else "\n"
    edited = _EDITORS[source.syntax](source, text.replace(newline, "\n"), additions).replace("\n", newline)

    is_xml = source.syntax in (RDF_XML, OWL_XML)
    if is_xml and text.isascii() and "16" not in encoding:
        encoding = "ascii"  # which is safe under whichever encoding the file declares
    try:
        data = edited.encode(encoding, "xmlcharrefreplace" if is_xml else "strict")
    except UnicodeEncodeError as error:
        raise InputError(f"{source.path}: {encoding} has no {edited[error.start]!r}; save the file as UTF-8") from None
    compress = _COMPRESSORS.get(path.suffix.lower(), bytes)
    with replacing(path.resolve()) as temporary:
        temporary.write_bytes(compress(data))
