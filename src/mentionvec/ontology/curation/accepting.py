"""`accept`: an ontology with the suggestions that its curator has marked."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from mentionvec.core.errors import InputError, some_of
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.tables import Row, read_cells, rows_of_frame
from mentionvec.ontology.axioms import SUBCLASS, Axiom, Description, Ontology
from mentionvec.ontology.curation.hierarchy import Hierarchy
from mentionvec.ontology.curation.marks import read_marks
from mentionvec.ontology.curation.opening import opened
from mentionvec.ontology.curation.reasoner import Reasoner
from mentionvec.ontology.curation.suggestions import label_of, spelt
from mentionvec.ontology.formats.additions import Additions
from mentionvec.ontology.formats.editing import write_with_additions

log = logging.getLogger(__name__)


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
    path = Path(output).expanduser()
    if isinstance(suggestions, pd.DataFrame):
        rows = rows_of_frame(suggestions)
        inputs = []
    else:
        rows = read_cells(Path(suggestions).expanduser())
        inputs = [rows[0].path]
    read, sources = opened(ontology, imports)
    inputs += [source.path for source in sources[1:]]
    if not overwrite:
        inputs.append(sources[0].path)
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(
            f"{path}: the output would overwrite an input; for the ontology itself, --overwrite allows that"
        )
    if is_spreadsheet(sources[0].path):
        raise InputError(f"{ontology}: rows can't be added to a spreadsheet; save the taxonomy as CSV")
    terms, marked = read_marks(rows, read, sources[0].syntax)
    labels = read.labels | {term.name: term.word for term in terms}
    _refuse_harm(marked, read, Reasoner(read, sources), labels)
    write_with_additions(sources[0], Additions(terms, list(marked), labels), path)
    log.info("%s: added %d axioms and %d classes", path, len(marked), len(terms))
    added = [(spelt(axiom, labels), axiom.subject, *axiom.superclass) for axiom in marked]
    return pd.DataFrame(added, columns=["axiom", "subject", *Description._fields])


def _refuse_harm(
    marked: Mapping[Axiom, Row], ontology: Ontology, reasoner: Reasoner, labels: Mapping[str, str]
) -> None:
    def refuse(axioms: Iterable[Axiom], harm: str) -> None:
        named = "; ".join(f"line {marked[axiom].line}, {spelt(axiom, labels)}" for axiom in axioms)
        raise InputError(f"{next(iter(marked.values())).path}: nothing was written, since {harm}: {named}")

    joined = Hierarchy(replace(ontology, axioms=[*ontology.axioms, *marked]))
    subclass_axioms = (axiom for axiom in marked if axiom.superclass.kind == SUBCLASS)
    cycle = [axiom for axiom in subclass_axioms if axiom.subject in joined.ancestors(axiom.superclass.target)]
    if cycle:
        refuse(cycle, "these rows would put a class below itself")
    if reasoner.emptied_by(marked):
        clash = reasoner.smallest_clash(list(marked))
        emptied = sorted(label_of(name, labels) for name in reasoner.emptied_by(clash))
        refuse(clash, f"these rows together would make {some_of(emptied)} unsatisfiable")
    reasoner.report_gaps()
