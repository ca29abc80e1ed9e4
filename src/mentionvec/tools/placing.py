"""`place`: parents in an ontology for new terms."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

import pandas as pd

from mentionvec.core.errors import InputError, require_count, some_of
from mentionvec.core.records import Term
from mentionvec.io.word_lists import Words, terms_of
from mentionvec.ontology.axioms import Axiom
from mentionvec.ontology.ranking.curating import Curator
from mentionvec.ontology.reasoner import Reasoner
from mentionvec.ontology.suggestions import label_of
from mentionvec.tools.curated import opened, terms_in, vectors_for, wording
from mentionvec.tools.lexicon import EmbedOptions, GivenVectors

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
        The columns `term`, `rank`, `parent`, `parent_label`, `score` and `evidence`, any of the word list's own, and
        an empty `accept`, in which to mark rows for `accept`.

    Raises:
        InputError: if a file can't be read, or there are no words.

    Example:
        >>> place("plants.obo", ["leaf spine", "root nodule"], n=3)  # doctest: +SKIP
    """
    require_count("n", n)
    given = terms_of(Path(words) if isinstance(words, str) else words, keep_case=True)
    read, sources = opened(ontology, imports)
    empty, old = Reasoner(read, sources).empty, terms_in(read)
    new = {f"<new {row}>": term for row, term in enumerate(given)}  # under names that no class can have
    namesakes = {term.word: term.name for term in old}
    if known := [term.word for term in given if wording(term.word) in namesakes]:
        log.warning("%d of the terms are classes already: %s", len(known), some_of(known))
    plain = [Term(wording(term.word), term.definition, name) for name, term in new.items()]
    curator = Curator(read, [*old, *plain], vectors_for([*old, *plain], vectors, options), seed)
    ranked = []
    for name, best in curator.parents(list(new), n + len(empty) + 1):
        unfit = {namesakes.get(wording(new[name].word)), *empty}
        usable = [(Axiom(name, above), score) for above, score in best if above.target not in unfit]
        ranked += [(rank, *found) for rank, found in enumerate(usable[:n], 1)]
    if not ranked:
        raise InputError(f"{ontology}: no class could be a parent")
    rows = []
    for (rank, axiom, score), (alike, clues) in zip(ranked, curator.grounds([row[1] for row in ranked]), strict=True):
        term, parent = new[axiom.subject], axiom.superclass.target
        siblings = ", ".join(label_of(sibling.subject, read.labels) for sibling in alike)
        evidence = "; ".join(filter(None, [clues, siblings and f"it would stand beside {siblings}"]))
        own = {"term": term.word, "rank": rank, "parent": parent, "parent_label": label_of(parent, read.labels)}
        own |= {"score": score, "evidence": evidence or "its place in the hierarchy"}
        own |= {"definition": term.definition} if term.definition and not term.columns else {}
        rows.append(
            own | {f"{key} (yours)" if key in own else key: cell for key, cell in term.columns.items()} | {"accept": ""}
        )
    return pd.DataFrame(rows)
