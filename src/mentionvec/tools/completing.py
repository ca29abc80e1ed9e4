"""`complete`: the axioms that an ontology seems to lack."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import pandas as pd

from mentionvec.core.errors import InputError, require_choice, require_count
from mentionvec.io.files import write_text
from mentionvec.ontology import completion, suggestions
from mentionvec.ontology.axioms import Axiom, Ontology
from mentionvec.ontology.completion import Suggestion
from mentionvec.ontology.features import reduced
from mentionvec.ontology.ranking.curating import Curator
from mentionvec.ontology.reasoner import Reasoner
from mentionvec.ontology.sources import TAXONOMY
from mentionvec.tools.curated import opened, terms_in, vectors_for
from mentionvec.tools.lexicon import EmbedOptions, GivenVectors
from mentionvec.vectors.nearness import Matrix

log = logging.getLogger(__name__)
RANKER = "ranker"
_TOO_RISKY = 0.1  # with more clashes for each harmless axiom, none is given unchecked
_SPARE = 2  # times as many candidates go to the reasoner as are wanted


def complete(
    ontology: str | Path,
    *,
    vectors: GivenVectors = None,
    method: str = RANKER,
    per_class: int = 10,
    top: int | None = None,
    imports: Iterable[str | Path] = (),
    turtle: str | Path | None = None,
    seed: int = 0,
    device: str = "cpu",
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Suggest superclasses and restrictions, without those that follow already or would leave a class empty.

    Args:
        ontology: a file of OWL, OBO or SKOS, or a table of parents and children.
        vectors: ready `Vectors` or their file. By default they are made from the labels and definitions.
        method: "ranker", which learns from the ontology itself; or "similarity" or "rgcn".
        per_class: the most suggestions for one class.
        top: the most in all.
        imports: local copies of what the ontology imports, or an XML catalog of them.
        turtle: a file to which the suggestions are written as Turtle too.
        seed: for training.
        device: for the R-GCN.
        **options: as for `embed`.

    Returns:
        The best first, with the columns `rank`, `score`, `axiom`, `suggested_by`, `subject`, `kind`, `target`,
        `relation`, `evidence`, `checked_by`, and an empty `accept`, in which to mark rows for `accept`.

    Raises:
        InputError: if the file can't be read, is too large or inconsistent, or there is nothing to suggest.

    Example:
        >>> complete("pizza.owl", top=20)[["score", "axiom", "evidence"]]  # doctest: +SKIP
    """
    require_choice("method", method, (RANKER, *completion.METHODS))
    require_count("per_class", per_class)
    require_count("top", 1 if top is None else top)
    read, sources = opened(ontology, imports)
    if turtle and sources[0].syntax == TAXONOMY:
        raise InputError(f"{ontology}: a plain taxonomy has no IRIs, and so no Turtle")
    try:
        if method != RANKER:
            completion.check_size(read)
        reasoner = Reasoner(read, sources)
        ranked = suggest(
            read, reasoner, vectors_for(terms_in(read), vectors, options), method, per_class, top, seed, device
        )
    except InputError as error:
        raise (error if str(ontology) in str(error) else InputError(f"{ontology}: {error}")) from None
    if not ranked:
        raise InputError(f"{ontology}: nothing to suggest, since every candidate is entailed or forbidden")
    if turtle:
        write_text(Path(turtle).expanduser(), suggestions.as_turtle(ranked, read.labels))
    return suggestions.as_table(ranked, read.labels)


def suggest(
    ontology: Ontology, reasoner: Reasoner, matrix: Matrix, method: str, per_class: int, top: int | None = None,
    seed: int = 0, device: str = "cpu",
) -> list[Suggestion]:  # fmt: skip
    """`matrix` has a row for each of `terms_in(ontology)`."""
    terms, own = terms_in(ontology), [name for name in ontology.classes if name not in ontology.imported]
    if method != RANKER:
        features = {
            t.name: row for t, row, whole in zip(terms, reduced(matrix, 300), matrix, strict=True) if whole.any()
        }
        offered = completion.suggest(ontology, features, method, per_class=_SPARE * per_class, seed=seed, device=device)
        return _vetted([s for s in offered if s.axiom.subject not in ontology.imported], reasoner, per_class, top)
    curator = Curator(ontology, terms, matrix, seed)
    offered = [
        Suggestion(Axiom(name, above), score, [])
        for name, best in curator.new_axioms(own, _SPARE * per_class + 5)
        for above, score in best
    ]
    kept = _vetted(offered, reasoner, per_class, top)
    grounds = curator.grounds([suggestion.axiom for suggestion in kept])
    return [replace(s, evidence=alike, clues=clues) for s, (alike, clues) in zip(kept, grounds, strict=True)]


def _vetted(offered: list[Suggestion], reasoner: Reasoner, per_class: int, top: int | None) -> list[Suggestion]:
    by_axiom = {s.axiom: s for s in sorted(offered, key=lambda suggestion: -suggestion.score)}
    axioms = reasoner.plausible(axiom for axiom in by_axiom if axiom.subject != axiom.superclass.target)
    kept, counts, verdicts = list[Suggestion](), Counter[str](), Counter[bool | None]()

    def is_wanted(axiom: Axiom) -> bool:
        return counts[axiom.subject] < per_class

    for axiom, verdict in reasoner.verdicts(axioms, is_wanted):
        verdicts[verdict] += 1
        if verdict is None and is_wanted(axiom) and verdicts[False] > _TOO_RISKY * verdicts[True]:
            log.warning(
                "the list ends after %d rows: the reasoner has done its share, and found many clashes", len(kept)
            )
            break
        if verdict is not False and is_wanted(axiom):
            counts[axiom.subject] += 1
            kept.append(replace(by_axiom[axiom], is_checked=bool(verdict)))
            if len(kept) == top:
                break
    reasoner.report_gaps()
    if unchecked := [rank for rank, suggestion in enumerate(kept, 1) if not suggestion.is_checked]:
        log.warning(
            "%d rows, from rank %d on, were checked for clashes only against the stated hierarchies, as `checked_by` "
            "says; `accept` checks those that you mark", len(unchecked), unchecked[0],
        )  # fmt: skip
    return kept
