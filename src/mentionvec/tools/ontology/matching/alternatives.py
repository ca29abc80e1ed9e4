"""Whether a masked language model takes two words for alternatives, as "left" and "right", or for synonyms."""

import logging
from collections.abc import Mapping

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.core.records import PLACEHOLDER, Mention
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.locations import writable_cache
from mentionvec.pipeline.encoding.settings import AUTO, DEFAULT_MODEL
from mentionvec.tools.ontology.matching.conflicts import Parts
from mentionvec.tools.ontology.matching.words import Words

log = logging.getLogger(__name__)
_FRAMES = ("the difference between {} and {}.", "{}, also called {}.")
_LEAST_LOG_RATIO = 0.35


def alternatives_among(contexts: Mapping[Parts, Words], options: EmbedOptions) -> set[Parts]:
    """Each pair comes with a name that has its first word. A word that the model reads in pieces isn't judged."""
    if not contexts:
        return set()
    from mentionvec.embedding.models import choose_encoders

    encoders = choose_encoders(
        options.get("encoder"), options.get("precision", AUTO), writable_cache(options.get("cache"))
    )
    try:
        encoder = encoders[DEFAULT_MODEL]
    except InputError as error:
        log.warning("words such as “left” and “right” are not told from synonyms, since %s", error)
        return set()
    pairs = [pair for pair in contexts if all(len(pieces) == 1 for pieces in encoder.pieces(pair))]
    gaps = [
        _gap(frame, contexts[pair], pair[0], *order)
        for pair in pairs
        for frame in _FRAMES
        for order in (pair, pair[::-1])
    ]
    by_frame = encoder.log_probabilities(gaps).reshape(-1, len(_FRAMES), 2).mean(2)
    return {pairs[row] for row in np.flatnonzero(by_frame[:, 0] - by_frame[:, 1] >= _LEAST_LOG_RATIO)}


def _gap(frame: str, name: Words, replaced: str, given: str, asked: str) -> Mention:
    place = name.index(replaced)
    text = frame.format(*(" ".join([*name[:place], word, *name[place + 1 :]]) for word in (given, PLACEHOLDER)))
    start = text.index(PLACEHOLDER)
    return Mention(asked, text.replace(PLACEHOLDER, asked), start, start + len(asked))
