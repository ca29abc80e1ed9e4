"""`accept`: an ontology with the suggestions that its curator has marked."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from mentionvec.core.errors import InputError, some_of
from mentionvec.io.ontology.axioms import SUBCLASS, Axiom, Description, Ontology
from mentionvec.io.ontology.editing import write_with_additions
from mentionvec.io.tables import read_cells, rows_of_frame
from mentionvec.tools.ontology.accepted_rows import read_marks
from mentionvec.tools.ontology.changes import Changes
from mentionvec.tools.ontology.loading import opened
from mentionvec.tools.ontology.reasoning.hierarchy import Hierarchy
from mentionvec.tools.ontology.reasoning.reasoner import Reasoner
from mentionvec.tools.ontology.suggestions import label_of, spelt

log = logging.getLogger(__name__)
_MOST_NAMED = 20  # rows in one message


def accept(
    ontology: str | Path,
    suggestions: str | Path | pd.DataFrame,
    output: str | Path,
    *,
    imports: Iterable[str | Path] = (),
    overwrite: bool = False,
    unchecked: bool = False,
) -> pd.DataFrame:
    """Write an ontology with the marked rows added, in its own syntax. All its text stays as it was.

    Args:
        ontology: the file from which the suggestions were made.
        suggestions: the table of `complete`, `place` or `match`, with "x", "yes", "1" or "true" under `accept`.
        output: the file to write. It is compressed if its name ends in .gz, .bz2 or .xz.
        imports: local copies of what the ontology imports, or an XML catalog of them.
        overwrite: whether `output` may be the ontology itself.
        unchecked: whether to take rows of which the reasoner can't decide that they are harmless.

    Returns:
        What was added, in the columns `axiom`, `subject`, `kind`, `target` and `relation`.

    Raises:
        InputError: if no row is marked, a row names an unknown class, some rows together make a cycle or leave a
            class unsatisfiable, or the reasoner can't decide that. It names those rows, and nothing is written.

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
    changes = Changes(read_marks(rows), read, sources)
    additions = changes.additions
    _refuse_misplaced(changes, read)
    _refuse_clashes(changes, Reasoner(read, sources), unchecked=unchecked)
    write_with_additions(sources[0], additions, path)
    counts = map(len, (additions.axioms, additions.terms, additions.synonyms))
    log.info("%s: added %d axioms, %d classes and %d synonyms", path, *counts)
    added = [(spelt(axiom, additions.labels), axiom.subject, *axiom.superclass) for axiom in additions.axioms]
    for name, synonym in additions.synonyms:
        added.append((f"{label_of(name, additions.labels)} is also called {synonym}", name, "synonym", synonym, ""))
    return pd.DataFrame(added, columns=["axiom", "subject", *Description._fields])


def _refusal(changes: Changes, axioms: Sequence[Axiom], harm: str) -> InputError:
    labels = changes.additions.labels
    named = [f"line {changes.axioms[axiom].row.line}, {spelt(axiom, labels)}" for axiom in axioms[:_MOST_NAMED]]
    if len(axioms) > _MOST_NAMED:
        named.append(f"and {len(axioms) - _MOST_NAMED} more")
    return InputError(f"{changes.axioms[axioms[0]].row.path}: nothing was written, since {harm}: {'; '.join(named)}")


def _refuse_misplaced(changes: Changes, ontology: Ontology) -> None:
    joined = Hierarchy(replace(ontology, axioms=[*ontology.axioms, *changes.axioms]))
    subclass_axioms = [axiom for axiom in changes.axioms if axiom.superclass.kind == SUBCLASS]
    cycle = [axiom for axiom in subclass_axioms if axiom.subject in joined.ancestors(axiom.superclass.target)]
    if cycle:
        raise _refusal(changes, cycle, "these rows would put a class below itself")
    related = list(filter(joined.joins_related, subclass_axioms))
    if related:
        raise _refusal(changes, related, "these rows would put a concept below a related one, which SKOS forbids")


def _refuse_clashes(changes: Changes, reasoner: Reasoner, *, unchecked: bool) -> None:
    additions = changes.additions
    hopeless = [axiom for axiom in changes.axioms if axiom.superclass.target in reasoner.empty]
    if hopeless:
        raise _refusal(changes, hopeless, "these rows name a class that is unsatisfiable")
    # A new class with one parent says nothing of any other.
    uses = Counter(axiom.subject for axiom in changes.axioms)
    leaves = {term.name for term in additions.terms if uses[term.name] == 1}
    asked = [axiom for axiom in changes.axioms if axiom.subject not in leaves]
    verdict = reasoner.verdict(asked)
    if verdict.emptied:
        clash = reasoner.smallest_clash(asked)
        emptied = sorted(label_of(name, additions.labels) for name in reasoner.verdict(clash).emptied)
        raise _refusal(changes, clash, f"these rows together would make {some_of(emptied)} unsatisfiable")
    if verdict.undecided and unchecked:
        log.warning("some rows are taken unchecked; the reasoner could not decide, since %s", verdict.undecided)
    elif verdict.undecided:
        undecided = [axiom for axiom in asked if len(asked) > 1 and reasoner.confirmed(axiom).undecided] or asked
        harm = f"the reasoner could not decide these rows ({verdict.undecided}), and only --unchecked takes them"
        raise _refusal(changes, undecided, harm)
