"""`complete`: the axioms that an ontology seems to lack."""

import logging
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Unpack
from urllib.parse import quote

import pandas as pd

from mentionvec.core.errors import InputError, require_choice, require_count, require_share
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.files import protect_inputs, write_text
from mentionvec.io.ontology.axioms import SUBCLASS, Axiom, Ontology
from mentionvec.io.ontology.source import FOLDER_IRI, TAXONOMY
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.pipeline.completion.features import reduced
from mentionvec.tools.ontology import plausibility, suggestions
from mentionvec.tools.ontology.loading import opened, terms_in
from mentionvec.tools.ontology.ranking.user_ontology import Curator
from mentionvec.tools.ontology.reasoning.reasoner import Reasoner
from mentionvec.tools.ontology.suggestions import BY_HIERARCHY, DECIDED, UNDECIDED, Suggestion
from mentionvec.tools.ontology.vectors import for_languages, matrix_of, vectors_for

log = logging.getLogger(__name__)
RANKER = "ranker"
MIN_SCORE = 0.1
_TOO_RISKY = 0.1  # with more clashes for each harmless axiom, none is given unchecked
_FEATURES = 300  # dimensions, for the methods other than the ranker
_SPARE = 2  # times as many candidates go to the reasoner as are wanted


class _Wanted(NamedTuple):
    per_class: int
    top: int | None
    min_score: float


def complete(
    ontology: str | Path,
    *,
    vectors: GivenVectors = None,
    method: str = RANKER,
    per_class: int = 10,
    top: int | None = None,
    min_score: float = MIN_SCORE,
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
        min_score: the score from which a row is offered. With 0, all are, even parents for the top classes.
        imports: local copies of what the ontology imports, or an XML catalog of them.
        turtle: a file to which the suggestions are written as Turtle too.
        seed: for training.
        device: for the R-GCN.
        **options: as for `embed`.

    Returns:
        The best first, with the columns `rank`, `score`, `axiom`, `suggested_by`, `subject`, `kind`, `target`,
        `relation`, `evidence`, `checked_by`, and an empty `accept`, in which to mark rows for `accept`. It is empty
        if nothing is worth a look.

    Raises:
        InputError: if the file can't be read, or is too large or inconsistent.

    Example:
        >>> complete("pizza.owl", top=20)[["score", "axiom", "evidence"]]  # doctest: +SKIP
    """
    require_choice("method", method, (RANKER, *plausibility.METHODS))
    require_count("per_class", per_class)
    if top is not None:
        require_count("top", top)
    require_share("min_score", min_score)
    read, sources = opened(ontology, imports)
    if turtle:
        ready = [Path(vectors)] if isinstance(vectors, str | Path) else []
        protect_inputs(Path(turtle).expanduser(), [*(source.path for source in sources), *ready])
    if turtle and sources[0].syntax == TAXONOMY:
        raise InputError(f"{ontology}: a plain taxonomy has no IRIs, and so no Turtle")
    try:
        if method != RANKER:
            plausibility.check_size(read)
        reasoner = Reasoner(read, sources)
        terms = terms_in(read)
        matrix = matrix_of(terms, vectors_for(terms, vectors, for_languages(options, [read.language])))
        ranked = _suggested(read, reasoner, matrix, method, _Wanted(per_class, top, min_score), seed, device)
    except InputError as error:
        if str(ontology) in str(error):
            raise
        raise InputError(f"{ontology}: {error}") from None
    if not ranked:
        advice = "; --min-score 0 lists the unlikely ones" if min_score else ""
        log.warning("%s: nothing to suggest, since no new and harmless axiom is likely enough%s", ontology, advice)
    if turtle:
        path = Path(turtle).expanduser()
        folder = Path(os.path.relpath(sources[0].path.resolve().parent, path.resolve().parent))
        text = suggestions.as_turtle(ranked, read.labels)
        write_text(path, text.replace(f"<{FOLDER_IRI}", f"<{quote(folder.as_posix())}/"))
    return suggestions.as_table(ranked, read.labels)


def _suggested(
    ontology: Ontology, reasoner: Reasoner, matrix: Matrix, method: str, wanted: _Wanted, seed: int, device: str
) -> list[Suggestion]:
    """The suggestions that the reasoner passes, best first. `matrix` has a row for each of `terms_in(ontology)`."""
    terms = terms_in(ontology)
    count = _SPARE * wanted.per_class
    if method != RANKER:
        small = reduced(matrix, _FEATURES)
        features = {term.name: small[row] for row, term in enumerate(terms) if matrix[row].any()}
        offered = plausibility.suggest(ontology, features, method, per_class=count, seed=seed, device=device)
        offered = [s for s in offered if s.axiom.subject not in ontology.imported and s.score >= wanted.min_score]
        return _vetted(offered, reasoner, wanted.per_class, wanted.top)
    curator = Curator(ontology, terms, matrix, seed)
    own_classes = [name for name in ontology.classes if name not in ontology.imported]
    offered = [
        Suggestion(Axiom(name, superclass), score)
        for name, best in curator.new_axioms(own_classes, count + 5)
        for superclass, score in best
        if score >= wanted.min_score
    ]
    if wanted.min_score:
        offered = _grounded(offered, ontology, curator)
    return curator.with_evidence(_vetted(offered, reasoner, wanted.per_class, wanted.top))


def _grounded(offered: list[Suggestion], ontology: Ontology, curator: Curator) -> list[Suggestion]:
    """A top class needs no parent, and an untrained score is no probability. There a row needs the class's words."""
    links = [(subject, above.target) for subject, above in ontology.axioms if above.kind == SUBCLASS]
    tops = {parent for _, parent in links} - {child for child, _ in links}
    are_named = curator.name_their_target([suggestion.axiom for suggestion in offered])
    return [
        suggestion
        for suggestion, is_named in zip(offered, are_named, strict=True)
        if is_named or (curator.is_trained and suggestion.axiom.subject not in tops)
    ]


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
        if verdict is False or not is_wanted(axiom):
            continue
        checked_by = BY_HIERARCHY
        if verdict:
            confirmation = reasoner.confirmed(axiom)
            if confirmation.emptied:
                continue
            checked_by = UNDECIDED if confirmation.undecided else DECIDED
        counts[axiom.subject] += 1
        kept.append(replace(by_axiom[axiom], checked_by=checked_by))
        if len(kept) == top:
            break
    reasoner.report_gaps()
    unchecked = sum(suggestion.checked_by != DECIDED for suggestion in kept)
    if unchecked:
        log.warning("the reasoner has not decided %d rows, as `checked_by` says; `accept` asks it again", unchecked)
    return kept
