"""`terms`: the vocabulary of some documents."""

import logging
from dataclasses import replace
from pathlib import Path

import pandas as pd

from mentionvec.core.errors import InputError, require_count, some_of
from mentionvec.core.records import VARIANTS, Term
from mentionvec.embedding.sources import Paths, Sources
from mentionvec.io.locations import writable_cache
from mentionvec.pipeline.corpus.shards import read_in_order, read_summary
from mentionvec.pipeline.terms import DEFAULT_COUNT

log = logging.getLogger(__name__)


def terms(
    documents: Sources | Paths, n: int = DEFAULT_COUNT, *, language: str | None = None, cache: str | Path | None = None
) -> pd.DataFrame:
    """Find the terms of a field in its documents: single words, phrases and names. No model is needed.

    Args:
        documents: files or folders, or `Sources` with a corpus and its settings.
        n: how many terms to give, at most.
        language: a code such as "fr". By default a dump's own, or else that of the text.
        cache: the folder that keeps the documents' sentences, for the next command.

    Returns:
        The columns `term`, `count`, `documents`, `score`, `variants` and `example`, with the best term first. The
        count is of all its variants, which "; " joins. Any function that takes words takes this table.

    Raises:
        InputError: if no document can be read, none has a term, or the language's word frequencies are not known.

    Example:
        >>> _ = Path("notes.txt").write_text("The wind turns the rotor blade. Ice is bad for the rotor blades.")
        >>> terms("notes.txt", 1)[["term", "count", "variants"]].values.tolist()
        [['rotor blade', 2, 'rotor blades']]
    """
    from mentionvec.pipeline.terms.grammar import Grammar
    from mentionvec.pipeline.terms.ranking import find_terms

    require_count("n", n)
    sources = Sources.of(documents)
    if not sources.files_of("RAND"):
        raise InputError("give some documents")
    sources = replace(sources, language=language or sources.language).with_language()
    Grammar.of(str(sources.language))  # refuses an unknown one before a long parse
    shards = sources.parsed(writable_cache(cache))
    log.info("%s", read_summary(shards[0]))
    found = find_terms(read_in_order(shards), str(sources.language), n)
    if not found:
        raise InputError(f"{some_of(list(map(str, sources.files_of('RAND'))))}: no terms were found")
    table = pd.DataFrame(found, columns=["term", "count", "documents", "score", VARIANTS, "example"])
    return table.assign(**{VARIANTS: table[VARIANTS].str.join("; ")})


def found_terms(sources: Sources, cache: str | Path | None, n: int = DEFAULT_COUNT) -> list[Term]:
    """The word list of a command that is given only documents."""
    if not sources.files_of("RAND"):
        raise InputError("give words (--words), or a corpus in which to find terms")
    table = terms(sources, n, cache=cache)
    recurs = table["count"] > 1  # in a short text, the others are mostly chance phrases
    table = table[recurs] if recurs.any() else table
    log.info("took the corpus's %d best terms; `mentionvec terms` lists them, or more", len(table))
    rows = table[["term", "count", VARIANTS]].itertuples(index=False)
    return [Term(term, columns={"count": str(count), VARIANTS: variants}) for term, count, variants in rows]
