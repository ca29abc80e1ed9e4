"""`place`: parents in an ontology for new terms."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from mentionvec.core.errors import InputError, require_count, some_of
from mentionvec.core.records import Term
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.headers import beside
from mentionvec.io.ontology.axioms import Axiom
from mentionvec.io.ontology.names import is_opaque
from mentionvec.io.vectors import GivenVectors, Vectors
from mentionvec.io.word_lists import Words, terms_of
from mentionvec.tools.ontology.loading import opened, terms_in, wording
from mentionvec.tools.ontology.matching.matcher import LIKELY, Match, Matcher
from mentionvec.tools.ontology.matching.sides import Concept, Side
from mentionvec.tools.ontology.matching.words import stems_of
from mentionvec.tools.ontology.ranking.user_ontology import Curator
from mentionvec.tools.ontology.reasoning.reasoner import Reasoner
from mentionvec.tools.ontology.suggestions import Suggestion, evidence_of, label_of
from mentionvec.tools.ontology.vectors import for_languages, matrix_of, vectors_for, with_recipe

log = logging.getLogger(__name__)


def place(
    ontology: str | Path,
    words: "Words | str",
    *,
    vectors: GivenVectors = None,
    n: int = 5,
    imports: Iterable[str | Path] = (),
    seed: int = 0,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Rank an ontology's classes as parents of new terms.

    Args:
        ontology: a file of OWL, OBO or SKOS, or a table of parents and children.
        words: a list, a path or a DataFrame. A column `definition` helps much.
        vectors: ready `Vectors` or their file. By default they are made from the labels and definitions.
        n: how many parents to give for each term.
        imports: local copies of what the ontology imports, or an XML catalog of them.
        seed: for training.
        **options: as for `embed`.

    Returns:
        The columns `term`, `rank`, `parent`, `parent_label`, `score`, `evidence` and `same_as`, any of the word list's
        own, and an empty `accept`, in which to mark rows for `accept`. A term that matches a class has a row of rank 0,
        with the class under `same_as`. If that is sure, it has no other.

    Raises:
        InputError: if a file can't be read, or there are no words.

    Example:
        >>> place("plants.obo", ["leaf spine", "root nodule"], n=3)  # doctest: +SKIP
    """
    require_count("n", n)
    given = terms_of(Path(words) if isinstance(words, str) else words, keep_case=True)
    read, sources = opened(ontology, imports)
    empty = Reasoner(read, sources).empty
    # No class has such a name.
    new = [Term(wording(term.word), term.definition, f"<new {row}>") for row, term in enumerate(given)]
    terms = [*terms_in(read), *new]
    options = for_languages(options, [read.language])
    known = vectors_for(terms, vectors, options)
    curator = Curator(read, terms, matrix_of(terms, known), seed)
    classes = (
        Side.of_ontology(read).without_properties() if read.labels or not all(map(is_opaque, read.classes)) else None
    )
    ready = None if vectors is None else known
    embedding = with_recipe("matching", options, [read.language]) if ready is None else None
    matches = _matches(given, new, classes, ready, embedding) if classes else {}
    unsettled = [term.name for row, term in enumerate(new) if row not in matches or not matches[row].is_sure]
    parents = _parents(curator, unsettled, terms, empty, n)
    if classes:
        matches = {
            row: own for row, own in matches.items() if not _is_parent(own, given[row], parents[new[row].name], classes)
        }
    rows = []
    for _, row, listed in sorted((listed.place, row, listed) for row, term in enumerate(given) for listed in term.rows):
        term = Term(listed.word, given[row].definition, columns=listed.columns)
        if classes and row in matches:
            rows.append(_row(term, _as_same(matches[row], classes.concepts[matches[row].right])))
        rows += [
            _row(term, _as_child(rank, found, read.labels)) for rank, found in enumerate(parents[new[row].name], 1)
        ]
    if not rows:
        raise InputError(f"{ontology}: no class could be a parent")
    if matches:
        log.warning(
            "%d of the terms may be classes already: %s", len(matches), some_of([given[row].word for row in matches])
        )
    return pd.DataFrame(rows)


def _parents(
    curator: Curator, names: Sequence[str], terms: Sequence[Term], empty: Collection[str], n: int
) -> dict[str, list[Suggestion]]:
    """The best for each name, without unsatisfiable classes and the term's homonyms."""
    words = {term.name: term.word for term in terms}
    suggestions = []
    for name, best in curator.parents(names, n + len(empty) + 1):
        fit = [
            Suggestion(Axiom(name, parent), score)
            for parent, score in best
            if parent.target not in empty and words[parent.target] != words[name]
        ]
        suggestions += fit[:n]
    parents = defaultdict(list)
    for suggestion in curator.with_evidence(suggestions):
        parents[suggestion.axiom.subject].append(suggestion)
    return parents


def _matches(
    given: Sequence[Term], new: Sequence[Term], classes: Side, known: Vectors | None, options: EmbedOptions | None
) -> dict[int, Match]:
    terms = Side([Concept(term.word, named.name, term.definition) for term, named in zip(given, new, strict=True)])
    return {match.left: match for match in Matcher(terms, classes, known, options).matches(LIKELY)}


def _is_parent(match: Match, term: Term, parents: Sequence[Suggestion], classes: Side) -> bool:
    """Whether a class that matches by meaning is rather above the term: its kind, or its best parent and no leaf."""
    if match.by_spelling:
        return False
    concept = classes.concepts[match.right]
    is_named = {*stems_of(concept.label)} <= {*stems_of(f"{term.word} {term.definition}")}
    is_inner = match.right in classes.inner
    return is_named or (is_inner and any(found.axiom.superclass.target == concept.id for found in parents[:1]))


def _as_same(match: Match, same: Concept) -> dict[str, Any]:
    evidence = f"{'' if match.is_sure else 'perhaps the '}same as “{same.label}”: {match.evidence}"
    return {"rank": 0, "parent": "", "parent_label": "", "score": match.score, "evidence": evidence, "same_as": same.id}


def _as_child(rank: int, suggestion: Suggestion, labels: Mapping[str, str]) -> dict[str, Any]:
    parent = suggestion.axiom.superclass.target
    return {
        "rank": rank,
        "parent": parent,
        "parent_label": label_of(parent, labels),
        "score": suggestion.score,
        "evidence": evidence_of(suggestion, labels, "it would stand beside"),
        "same_as": "",
    }


def _row(term: Term, verdict: Mapping[str, Any]) -> dict[str, Any]:
    row = {"term": term.word, **verdict}
    if term.definition and not term.columns:
        row["definition"] = term.definition
    for header, cell in term.columns.items():
        row[beside({*row, "accept"}, header)] = cell
    return row | {"accept": ""}
