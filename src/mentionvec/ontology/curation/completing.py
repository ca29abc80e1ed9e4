"""`complete`: the axioms that an ontology seems to lack."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import pandas as pd

from mentionvec.core.errors import InputError, require_choice, require_count
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.files import write_text
from mentionvec.ontology.axioms import Axiom, Ontology
from mentionvec.ontology.benchmark.features import reduced
from mentionvec.ontology.curation import plausibility, suggestions
from mentionvec.ontology.curation.opening import opened, terms_in, vectors_for
from mentionvec.ontology.curation.ranking.curator import Curator
from mentionvec.ontology.curation.reasoner import Reasoner
from mentionvec.ontology.curation.suggestions import Suggestion
from mentionvec.ontology.formats.source import TAXONOMY
from mentionvec.vectors import GivenVectors
from mentionvec.vectors.nearness import Matrix

log = logging.getLogger(__name__)
RANKER = "ranker"
_TOO_RISKY = 0.1  # with more clashes for each harmless axiom, none is given unchecked
_FEATURES = 300  # dimensions, for the methods other than the ranker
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
    require_choice("method", method, (RANKER, *plausibility.METHODS))
    require_count("per_class", per_class)
    if top is not None:
        require_count("top", top)
    read, sources = opened(ontology, imports)
    if turtle and sources[0].syntax == TAXONOMY:
        raise InputError(f"{ontology}: a plain taxonomy has no IRIs, and so no Turtle")
    try:
        if method != RANKER:
            plausibility.check_size(read)
        reasoner = Reasoner(read, sources)
        matrix = vectors_for(terms_in(read), vectors, options)
        ranked = suggest(read, reasoner, matrix, method, per_class=per_class, top=top, seed=seed, device=device)
    except InputError as error:
        if str(ontology) in str(error):
            raise
        raise InputError(f"{ontology}: {error}") from None
    if not ranked:
        raise InputError(f"{ontology}: nothing to suggest, since every candidate is entailed or forbidden")
    if turtle:
        write_text(Path(turtle).expanduser(), suggestions.as_turtle(ranked, read.labels))
    return suggestions.as_table(ranked, read.labels)


def suggest(
    ontology: Ontology,
    reasoner: Reasoner,
    matrix: Matrix,
    method: str,
    *,
    per_class: int,
    top: int | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> list[Suggestion]:
    """The suggestions that the reasoner passes, best first. `matrix` has a row for each of `terms_in(ontology)`."""
    terms = terms_in(ontology)
    if method != RANKER:
        small = reduced(matrix, _FEATURES)
        features = {term.name: small[row] for row, term in enumerate(terms) if matrix[row].any()}
        offered = plausibility.suggest(
            ontology, features, method, per_class=_SPARE * per_class, seed=seed, device=device
        )
        offered = [suggestion for suggestion in offered if suggestion.axiom.subject not in ontology.imported]
        return _vetted(offered, reasoner, per_class, top)
    curator = Curator(ontology, terms, matrix, seed)
    own_classes = [name for name in ontology.classes if name not in ontology.imported]
    offered = [
        Suggestion(Axiom(name, superclass), score)
        for name, best in curator.new_axioms(own_classes, _SPARE * per_class + 5)
        for superclass, score in best
    ]
    return curator.with_evidence(_vetted(offered, reasoner, per_class, top))


def _vetted(offered: list[Suggestion], reasoner: Reasoner, per_class: int, top: int | None) -> list[Suggestion]:
    by_axiom = {s.axiom: s for s in sorted(offered, key=lambda suggestion: -suggestion.score)}
    axioms = reasoner.plausible(axiom for axiom in by_axiom if axiom.subject != axiom.superclass.target)
    kept: list[Suggestion] = []
    counts: Counter[str] = Counter()
    verdicts: Counter[bool | None] = Counter()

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
    unchecked = [rank for rank, suggestion in enumerate(kept, 1) if not suggestion.is_checked]
    if unchecked:
        log.warning(
            "%d rows, from rank %d on, were checked for clashes only against the stated hierarchies, as `checked_by` "
            "says; `accept` checks those that you mark",
            len(unchecked),
            unchecked[0],
        )
    return kept
