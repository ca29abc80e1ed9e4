"""Each term's senses: its own definition, or else the given dictionaries', or else the default ones'."""

from collections.abc import Callable, Sequence
from pathlib import Path

from mentionvec.core.records import Term
from mentionvec.embedding.sources import Sources
from mentionvec.pipeline.selection.definitions.index import index_beside
from mentionvec.pipeline.selection.definitions.senses import Sense, loose_senses_of, senses_of


def find_senses(
    terms: Sequence[Term],
    sources: Sources,
    most: int,
    cache: Path,
    *,
    loose: bool = False,
    meanwhile: Callable[[], object] | None = None,
) -> tuple[list[list[Sense]], list[Path]]:
    """Up to `most` senses for each term, and the dictionaries in which they were sought.

    `meanwhile` is other work, for the time in which the default dictionaries are first indexed.
    """
    senses = [[Sense(term.definition)] if term.definition else [] for term in terms]
    look_up = loose_senses_of if loose else senses_of
    consulted: list[Path] = []

    def fill_gaps(dictionaries: Sequence[Path]) -> None:
        gaps = [row for row, known in enumerate(senses) if not known]
        found = look_up([terms[row].word for row in gaps], dictionaries, most, cache)
        for row, of_word in zip(gaps, found, strict=True):
            senses[row] = of_word
        consulted.extend(dictionaries)

    if most:
        fill_gaps(sources.files_of("DEF"))
    if most and not all(senses):
        defaults = sources.default_dictionaries(cache)
        if meanwhile:
            index_beside(meanwhile, defaults, cache)
        fill_gaps(defaults)
    return senses, consulted
