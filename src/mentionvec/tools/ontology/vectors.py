"""Vectors for an ontology's concepts."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.languages import ENGLISH, language_code
from mentionvec.core.records import WORD_BEHIND_ID, Term
from mentionvec.embedding.options import EmbedOptions, GivenRecipe, check_options
from mentionvec.io.ontology.names import is_opaque, phrase_of
from mentionvec.io.vectors import GivenVectors, Vectors
from mentionvec.io.vectors.nearest import Matrix

log = logging.getLogger(__name__)


def for_languages(options: EmbedOptions, of_labels: Iterable[str]) -> EmbedOptions:
    """With the multilingual recipe if a language of the labels is not English, unless the user has chosen one."""
    languages = sorted(set(of_labels) - {ENGLISH})
    if not languages or options.get("recipe"):
        return options
    log.warning("the labels are in %r, so the recipe is `multilingual`, which is weaker", languages[0])
    return options | {"recipe": "multilingual"}


def with_recipe(recipe: GivenRecipe, options: EmbedOptions, of_labels: Iterable[str]) -> EmbedOptions:
    """With a tool's own recipe, unless the user's recipe, model, corpus or language calls for another."""
    from mentionvec.embedding.sources import Sources
    from mentionvec.pipeline.encoding.encoders import Encoders

    options = for_languages(options, of_labels)
    sources = Sources.of(options.get("sources", ()))
    encoder = options.get("encoder")
    model = encoder.main.get("model") if isinstance(encoder, Encoders) else encoder
    is_chosen = (
        options.get("recipe") or model or sources.corpus or language_code(sources.language or ENGLISH) != ENGLISH
    )
    return options if is_chosen else options | {"recipe": recipe}


def vectors_for(terms: Sequence[Term], vectors: GivenVectors, options: EmbedOptions) -> Vectors:
    """An id that has no label is never embedded as if it were a word."""
    worded = [term for term in terms if vectors is not None or not _is_mere_id(term)]
    if 2 * len(worded) < len(terms):
        unnamed = some_of([term.name for term in terms if _is_mere_id(term)], 3)
        raise InputError(f"most concepts have no label, and their ids are no words: {unnamed}")
    return known_vectors(worded, vectors, options)


def known_vectors(terms: Sequence[Term], vectors: GivenVectors, options: EmbedOptions) -> Vectors:
    check_options(options)
    if vectors is not None:
        return vectors if isinstance(vectors, Vectors) else Vectors.load(vectors)
    from mentionvec.embedding.embed import embed

    return embed(terms, **options)


def matrix_of(terms: Sequence[Term], known: Vectors) -> Matrix:
    """A term's vector is found by its IRI or its wording, or else is the mean of its words, or else zeros."""
    matrix = np.zeros((len(terms), known.matrix.shape[1]), np.float32)
    for row, term in enumerate(terms):
        is_numeral = term.name.isdecimal() and WORD_BEHIND_ID not in known.columns  # which is a word of other vectors
        for keys in ([] if is_numeral else [term.name], [term.word], term.word.split()):
            found = [known[key] for key in keys if key in known]
            if found:
                matrix[row] = np.mean(found, axis=0)
                break
    lacking = [terms[row].word for row in np.flatnonzero(~matrix.any(1)).tolist()]
    if lacking:
        if len(lacking) == len(terms):
            raise InputError(f"none of the {len(terms)} concepts has a vector")
        log.warning("%d concepts have no vector: %s", len(lacking), some_of(lacking))
    return matrix


def _is_mere_id(term: Term) -> bool:
    return ":" in term.name and is_opaque(term.name) and term.word == phrase_of(term.name) and not term.definition
