"""`accept`: an ontology with the suggestions that its curator has marked."""

import bz2
import gzip
import logging
import lzma
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

import pandas as pd

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.records import Term
from mentionvec.io.columns import DEFINITION_COLUMN, find_columns
from mentionvec.io.files import open_binary, replacing
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.tables import Row, read_cells, rows_of_frame
from mentionvec.io.text import encoding_of
from mentionvec.io.tsv import as_typed
from mentionvec.ontology.axioms import SOME, SUBCLASS, VALUE, Axiom, Description, Ontology
from mentionvec.ontology.editing import OBO_BASE, Additions, with_additions
from mentionvec.ontology.hierarchy import Hierarchy
from mentionvec.ontology.reasoner import Reasoner
from mentionvec.ontology.sources import OBO, OWL_XML, RDF_XML, TAXONOMY, Source
from mentionvec.ontology.suggestions import label_of, spelt
from mentionvec.tools.curated import opened

log = logging.getLogger(__name__)
_YES = frozenset({"x", "y", "yes", "1", "1.0", "true", "ok", "accept", "accepted", "✓", "✔", "wahr", "vrai", "ja"})
_NO = frozenset({"", "n", "no", "0", "0.0", "false", "-", "?", "reject", "rejected", "falsch", "faux", "nein"})
_LAYOUTS = (
    ({"subject": "subject", "kind": "kind", "target": "target"}, {"relation": "relation"}),
    ({"term": "term", "parent": "parent"}, {"definition": DEFINITION_COLUMN, "id": "id"}),
)
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def accept(
    ontology: str | Path,
    suggestions: str | Path | pd.DataFrame,
    output: str | Path,
    *,
    imports: Iterable[str | Path] = (),
    overwrite: bool = False,
) -> pd.DataFrame:
    """Write an ontology with the marked rows added, in its own syntax. All its text stays as it was.

    Args:
        ontology: the file from which the suggestions were made.
        suggestions: the table of `complete` or `place`, with "x", "yes", "1" or "true" in the column `accept`.
        output: the file to write. It is compressed if its name ends in .gz, .bz2 or .xz.
        imports: local copies of what the ontology imports, or an XML catalog of them.
        overwrite: whether `output` may be the ontology itself.

    Returns:
        What was added, in the columns `axiom`, `subject`, `kind`, `target` and `relation`.

    Raises:
        InputError: if no row is marked, a row names an unknown class, or some rows together make a cycle or leave a
            class unsatisfiable. It names those rows, and nothing is written.

    Example:
        >>> accept("pizza.owl", "suggestions.xlsx", "pizza-new.owl")  # doctest: +SKIP
    """
    path, is_frame = Path(output).expanduser(), isinstance(suggestions, pd.DataFrame)
    rows = (
        rows_of_frame(suggestions)
        if isinstance(suggestions, pd.DataFrame)
        else read_cells(Path(suggestions).expanduser())
    )
    read, sources = opened(ontology, imports)
    kept = [*(source.path for source in sources[overwrite:]), *([] if is_frame else [rows[0].path])]
    if path.exists() and any(map(path.samefile, kept)):
        raise InputError(
            f"{path}: the output would overwrite an input; for the ontology itself, --overwrite allows that"
        )
    if is_spreadsheet(sources[0].path):
        raise InputError(f"{ontology}: rows can't be added to a spreadsheet; save the taxonomy as CSV")
    terms, marked = _additions(rows, read, sources[0].syntax)
    labels = read.labels | {term.name: term.word for term in terms}
    _refuse_harm(marked, read, Reasoner(read, sources), labels)
    _write(sources[0], Additions(terms, list(marked), labels), path)
    log.info("%s: added %d axioms and %d classes", path, len(marked), len(terms))
    added = [(spelt(axiom, labels), axiom.subject, *axiom.superclass) for axiom in marked]
    return pd.DataFrame(added, columns=["axiom", "subject", *Description._fields])


def _marked(rows: list[Row]) -> Iterator[tuple[Row, dict[str, str]]]:
    for required, optional in _LAYOUTS:
        if table := find_columns(rows, required, {**optional, "accept": "accept(ed)?"}):
            break
    else:
        rows[0].reject("the table of `complete` or `place`, with its header")
    if "accept" not in table.places:
        raise InputError(f"{rows[0].path}: there is no column `accept`, in which to mark rows")
    for row in table.rows():
        cells = dict(zip(table.places, map(as_typed, row.cells), strict=True))
        if (mark := cells["accept"].lower()) in _YES:
            yield row, cells
        elif mark not in _NO:
            replace(row, cells=[mark]).reject("x, yes, no or nothing under `accept`")


def _additions(rows: list[Row], ontology: Ontology, syntax: str) -> tuple[list[Term], dict[Axiom, Row]]:
    """The new classes, and each marked axiom that is not stated yet, with its row."""
    classes, stated, marked = set(ontology.classes), set(ontology.axioms), list(_marked(rows))
    names = classes | {name for axiom in stated for name in axiom.superclass}
    by_label = {label_of(name, ontology.labels).lower(): name for name in ontology.classes}
    taken, terms, axioms = (
        names | ontology.deprecated | {*ontology.labels},
        dict[tuple[str, ...], Term](),
        dict[Axiom, Row](),
    )
    if not marked:
        raise InputError(f"{rows[0].path}: no row is marked; put an x in the column `accept`")
    for row, cells in marked:
        kind = {k.lower(): k for k in (SUBCLASS, SOME, VALUE)}.get(cells.get("kind", SUBCLASS).lower())
        above = Description(kind or "", cells.get("target") or cells["parent"], cells.get("relation", ""))
        if not kind or bool(above.relation) == (kind == SUBCLASS):
            row.reject(f"the kind {SUBCLASS}, or else {SOME} or {VALUE} with a relation")
        for name in filter(None, (cells.get("subject"), above.target, above.relation)):
            if name not in names:
                raise InputError(f"{row.path}, line {row.line}: {name!r} is not in the ontology, or is deprecated")
        if not (subject := cells.get("subject") or (not cells.get("id") and by_label.get(cells["term"].lower()))):
            if (key := (cells["term"], cells.get("definition", ""), cells.get("id", ""))) not in terms:
                terms[key] = Term(
                    _one_line(key[0]), _one_line(key[1]), _new_name(cells, above.target, syntax, taken, row)
                )
                taken.add(terms[key].name)
            subject = terms[key].name
        if (axiom := Axiom(subject, above)) not in stated:
            axioms.setdefault(axiom, row)
    return list(terms.values()), axioms


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _new_name(cells: Mapping[str, str], parent: str, syntax: str, taken: set[str], row: Row) -> str:
    """The row's `id`, or else a name after the pattern of the parent's: the next number, or the term in CamelCase."""
    if syntax == TAXONOMY:
        return _one_line(cells["term"])
    stem, number = re.split(r"(?=\d*$)", parent, maxsplit=1)
    space = re.sub("[^#/:]*$", "", parent)
    if given := cells.get("id"):
        is_obo = syntax == OBO or parent.startswith(OBO_BASE)
        short = OBO_BASE + given.replace(":", "_") if is_obo and re.fullmatch(r"\w+:\w+", given) else space + given
        if (name := given if re.match(r"\w+://|urn:", given) else short) in taken or re.search(r'[\s<>"{}|^`\\]', name):
            replace(row, cells=[given]).reject("an id that is new to the ontology, and fit for an IRI")
        return name
    if number and (syntax == OBO or len(number) > 2 or stem == space):
        last = max(int(name[len(stem) :]) for name in taken if name.startswith(stem) and name[len(stem) :].isdecimal())
        return f"{stem}{last + 1:0{len(number)}}"
    name = space + ("".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", cells["term"])) or "Class")
    return next(found for suffix in count(1) if (found := f"{name}{suffix if suffix > 1 else ''}") not in taken)


def _refuse_harm(
    marked: Mapping[Axiom, Row], ontology: Ontology, reasoner: Reasoner, labels: Mapping[str, str]
) -> None:
    def refuse(axioms: Iterable[Axiom], harm: str) -> None:
        named = "; ".join(f"line {marked[axiom].line}, {spelt(axiom, labels)}" for axiom in axioms)
        raise InputError(f"{next(iter(marked.values())).path}: nothing was written, since {harm}: {named}")

    joined = Hierarchy(replace(ontology, axioms=[*ontology.axioms, *marked]))
    inverses = {
        a: Axiom(a.superclass.target, Description(SUBCLASS, a.subject)) for a in marked if a.superclass.kind == SUBCLASS
    }
    if cycle := [axiom for axiom, inverse in inverses.items() if joined.entails(inverse)]:
        refuse(cycle, "these rows would put a class below itself")
    if reasoner.emptied_by(marked):
        clash = reasoner.smallest_clash(list(marked))
        emptied = sorted(label_of(name, labels) for name in reasoner.emptied_by(clash))
        refuse(clash, f"these rows together would make {some_of(emptied)} unsatisfiable")
    reasoner.report_gaps()


def _write(source: Source, additions: Additions, path: Path) -> None:
    """In the file's own encoding, and with its line endings."""
    encoding = {"utf-8-sig": "utf-8"}.get(found := encoding_of(source.path), found)  # a mark stays as a character
    with open_binary(source.path) as file:
        text = file.read().decode(encoding)
    newline = "\r\n" if text.count("\r\n") == text.count("\n") > 0 else "\n"
    is_xml = source.syntax in (RDF_XML, OWL_XML)
    changed = with_additions(source, text.replace(newline, "\n"), additions).replace("\n", newline)
    try:
        # ASCII is safe under whichever encoding an XML file declares.
        data = changed.encode(
            "ascii" if is_xml and text.isascii() and "16" not in encoding else encoding,
            "xmlcharrefreplace" if is_xml else "strict",
        )
    except UnicodeEncodeError as error:
        raise InputError(f"{source.path}: {encoding} has no {changed[error.start]!r}; save the file as UTF-8") from None
    with replacing(path.resolve()) as temporary:
        temporary.write_bytes(_COMPRESSORS.get(path.suffix.lower(), bytes)(data))
