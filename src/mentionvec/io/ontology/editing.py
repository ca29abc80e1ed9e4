"""Writing an ontology with new classes and axioms, so that its comments, order, layout and encoding all stay."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from pathlib import Path

from rdflib import URIRef

from mentionvec.core.errors import InputError
from mentionvec.io.files import open_binary, replacing
from mentionvec.io.ontology import functional, json_ld, manchester, obo, owl_xml, rdf_xml, turtle
from mentionvec.io.ontology import source as syntaxes
from mentionvec.io.ontology.additions import Additions
from mentionvec.io.ontology.annotations import is_concept
from mentionvec.io.ontology.source import Source
from mentionvec.io.ontology.taxonomies import editing as taxonomy
from mentionvec.io.ontology.verification import differences
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.text import encoding_of

# Each takes the file's own text, with line feeds.
_EDITORS = {
    syntaxes.TURTLE: turtle.with_additions,
    syntaxes.RDF_XML: rdf_xml.with_additions,
    syntaxes.JSON_LD: json_ld.with_additions,
    syntaxes.OWL_XML: owl_xml.with_additions,
    syntaxes.FUNCTIONAL: functional.with_additions,
    syntaxes.MANCHESTER: manchester.with_additions,
    syntaxes.OBO: obo.with_additions,
    syntaxes.TAXONOMY: taxonomy.with_additions,
}
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def write_with_additions(source: Source, additions: Additions, path: Path) -> None:
    """Nothing is replaced unless the new file, when read back, is the old one with exactly the additions."""
    _refuse_concepts_in_owl(source, additions)
    edit = taxonomy.workbook_with_additions if is_spreadsheet(source.path) else _text_with_additions
    compress = _COMPRESSORS.get(path.suffix.lower(), bytes)
    with replacing(path.resolve()) as temporary:
        temporary.write_bytes(compress(edit(source, additions)))
        try:
            difference = next(differences(source, additions, Source.read(temporary, source.base)), None)
        except InputError as error:
            difference = f"not be readable{str(error).removeprefix(str(temporary))}"
        if difference:
            raise InputError(f"{source.path}: nothing was written, since with these rows it would {difference}")


def _refuse_concepts_in_owl(source: Source, additions: Additions) -> None:
    if source.syntax in (syntaxes.TAXONOMY, *syntaxes.RDF_FORMATS):
        return
    if any(is_concept(source.graph, URIRef(axiom.superclass.target)) for axiom in additions.axioms):
        raise InputError(f"{source.path}: SKOS concepts can't be added in {source.syntax}; save it as Turtle")


def _text_with_additions(source: Source, additions: Additions) -> bytes:
    encoding = encoding_of(source.path)
    if encoding == "utf-8-sig":
        encoding = "utf-8"  # so the byte-order mark stays, as a character
    with open_binary(source.path) as file:
        data = file.read()
    if not additions.axioms and not additions.synonyms:
        return data
    text = data.decode(encoding)
    newline = "\r\n" if text.count("\r\n") == text.count("\n") > 0 else "\n"
    if "\r" in text and "\n" not in text:
        newline = "\r"
    edited = _EDITORS[source.syntax](source, text.replace(newline, "\n"), additions).replace("\n", newline)

    is_xml = source.syntax in (syntaxes.RDF_XML, syntaxes.OWL_XML)
    if is_xml and (text.isascii() or not encoding.startswith("utf")):
        # A reference is safe under whichever encoding the file declares.
        edited = edited.translate({ord(new): f"&#{ord(new)};" for new in {*edited} - {*text} if not new.isascii()})
    try:
        return edited.encode(encoding)
    except UnicodeEncodeError as error:
        raise InputError(f"{source.path}: {encoding} has no {edited[error.start]!r}; save the file as UTF-8") from None
