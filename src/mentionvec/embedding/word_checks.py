"""Warnings about words whose vectors will mean little."""

import logging
from collections.abc import Sequence

from mentionvec.core.errors import some_of
from mentionvec.core.languages import LAST_LATIN
from mentionvec.core.records import Term
from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.views import PromptView
from mentionvec.pipeline.encoding.encoder import Encoder
from mentionvec.pipeline.selection.definitions.senses import Sense

log = logging.getLogger(__name__)
_ADVICE = "the prompts, models and dictionaries are English; for other languages, give --language"


def warn_of_words(recipe: Recipe, terms: Sequence[Term], senses: Sequence[Sequence[Sense]], encoder: Encoder) -> None:
    undefined = [term.word for term, known in zip(terms, senses, strict=False) if not known]
    unknown = encoder.unknown_words(undefined)
    if unknown:
        log.warning(
            "the model knows no piece of %d words, and can't tell them apart: %s", len(unknown), some_of(unknown)
        )
    _warn_of_ignored_case(terms, encoder)
    if recipe.senses or any(isinstance(view, PromptView) for view in recipe.views):
        _warn_of_foreign_words([term.word for term in terms], undefined, encoder)


def _warn_of_ignored_case(terms: Sequence[Term], encoder: Encoder) -> None:
    first_read_as: dict[tuple[object, ...], str] = {}
    for term, pieces in zip(terms, encoder.pieces([term.word for term in terms]), strict=True):
        other = first_read_as.setdefault((term.definition, *pieces), term.word)
        if other != term.word and other.lower() == term.word.lower():
            log.warning("the model ignores case, so it can't tell %s from %s; give each a definition", term.word, other)


def _warn_of_foreign_words(words: Sequence[str], undefined: Sequence[str], encoder: Encoder) -> None:
    """A word of another alphabet is named. So is a list in which most words are strange to dictionaries and model."""
    not_latin = [word for word in words if 2 * sum(mark > LAST_LATIN and mark.isalpha() for mark in word) > len(word)]
    single = [word for word in undefined if word.isalpha()]
    strange = [word for word, pieces in zip(single, encoder.pieces(single), strict=True) if len(pieces) > 1]
    if not_latin:
        log.warning("%d words are not in the Latin alphabet (%s), but %s", len(not_latin), some_of(not_latin), _ADVICE)
    elif 2 * len(strange) > len(words):
        log.warning(
            "%d of %d words may not be English (%s), but %s", len(strange), len(words), some_of(strange), _ADVICE
        )
