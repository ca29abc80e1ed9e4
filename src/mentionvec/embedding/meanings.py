"""Each term's senses: its own definition, or else the given dictionaries', or else the default ones'."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mentionvec.core.errors import some_of
from mentionvec.core.records import Term
from mentionvec.corpus.reader import corpus_files
from mentionvec.embedding.dictionaries import default_dictionaries
from mentionvec.embedding.sources import Sources
from mentionvec.encoding.encoder import Encoder
from mentionvec.io.files import sha256
from mentionvec.io.locating import default_data_dir
from mentionvec.recipes.recipe import Recipe
from mentionvec.recipes.space import Space
from mentionvec.selection.definitions.senses import Sense, senses_of

log = logging.getLogger(__name__)
_ADVICE = "the prompts, models and dictionaries are English; for other languages, use --recipe multilingual"


@dataclass(frozen=True)
class Meanings:
    senses: list[list[Sense]]  # by term
    dictionaries: list[Path] = field(default_factory=list)  # those that were consulted

    def hashes(self) -> dict[str, str]:
        """The dictionaries, as a record of the run names them."""
        return {file.name: sha256(file) for file in corpus_files(self.dictionaries)}


def with_dictionaries(sources: Sources, recipe: Recipe, saved: Space | None, cache: Path) -> Sources:
    """A recipe of single definitions, such as best-1, reads the default dictionaries only if `data_dir` is given."""
    if saved or recipe.senses or "DEF" not in recipe.sources or not (sources.dictionary and sources.data_dir):
        return sources
    return replace(sources, definitions=[*sources.files_of("DEF"), *_defaults(sources, cache)])


def find_meanings(
    terms: Sequence[Term], sources: Sources, recipe: Recipe, saved: Space | None, cache: Path
) -> Meanings:
    senses, used = [[Sense(term.definition)] if term.definition else [] for term in terms], list[Path]()

    def fill_gaps(dictionaries: Sequence[Path]) -> None:
        gaps = [row for row, listed in enumerate(senses) if not listed]
        for row, found in zip(
            gaps, senses_of([terms[row].word for row in gaps], dictionaries, recipe.senses, cache), strict=True
        ):
            senses[row] = found
        used.extend(dictionaries)

    if recipe.senses:
        fill_gaps(sources.files_of("DEF"))
        if sources.dictionary and not all(senses) and not (saved and not saved.dictionaries):
            fill_gaps(_defaults(sources, cache))
    return Meanings(senses, used)


def warn_of_foreign_words(words: Sequence[str], senses: Sequence[Sequence[Sense]], encoder: Encoder) -> None:
    """A word of another alphabet is named. So is a list in which most words are strange to dictionaries and model."""
    single = [(word, listed) for word, listed in zip(words, senses, strict=False) if word.isalpha() and not listed]
    pieces = encoder.pieces([word for word, _ in single])
    strange = [word for (word, _), ids in zip(single, pieces, strict=True) if len(ids) > 1]
    if other := [word for word in words if any(letter > "\u036f" and letter.isalpha() for letter in word)]:
        log.warning("%d words are not in the Latin alphabet (%s), but %s", len(other), some_of(other), _ADVICE)
    elif 2 * len(strange) > len(words):
        log.warning(
            "%d of %d words may not be English (%s), but %s", len(strange), len(words), some_of(strange), _ADVICE
        )


def _defaults(sources: Sources, cache: Path) -> list[Path]:
    return default_dictionaries(Path(sources.data_dir or default_data_dir()).expanduser(), cache)
