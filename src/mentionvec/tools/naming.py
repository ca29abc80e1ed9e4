"""A name for a group of words: what a masked model puts in "owls, hawks, crows and other [MASK]"."""

import logging
from collections import Counter
from collections.abc import Sequence

from mentionvec.core.errors import InputError
from mentionvec.core.records import PLACEHOLDER, Mention, spelling
from mentionvec.embedding.options import EmbedOptions
from mentionvec.encoding.settings import DEFAULT_MODEL
from mentionvec.selection.prompts import Noun
from mentionvec.selection.stop_words import STOP_WORDS
from mentionvec.vectors.variants import Origin

log = logging.getLogger(__name__)
_FRAMES = ("{}, and other " + PLACEHOLDER + ".", "Many " + PLACEHOLDER + ", such as {}.")
_SHOWN = 4  # members in one prompt
_CANDIDATES = 20
# They fit any group.
_VAGUE = frozenset({
    "things", "items", "objects", "types", "kinds", "forms", "others", "species", "products", "materials", "varieties",
    "examples", "terms", "words", "names", "stuff", "groups", "elements", "features", "factors", "aspects",
    "activities", "uses", "structures", "people", "areas", "parts",
})  # fmt: skip


def group_names(groups: Sequence[Sequence[str]], origin: Origin | None, options: EmbedOptions | None) -> list[str]:
    """A different name for each group, whose members come most typical first. Without a model, those name it."""
    try:
        votes = _votes(groups, origin, options) if options is not None else [{} for _ in groups]
    except InputError as error:
        log.warning("the groups are named by their most typical members, since %s", error)
        votes = [{} for _ in groups]
    best = [max(counts, key=counts.__getitem__, default="") for counts in votes]
    uses, typical = Counter(best), [spelling(members[0]) for members in groups]
    return [
        name if name and uses[name] == 1 else f"{name} like {word}".strip()
        for name, word in zip(best, typical, strict=True)
    ]


def _votes(groups: Sequence[Sequence[str]], origin: Origin | None, options: EmbedOptions) -> list[dict[str, float]]:
    from mentionvec.embedding.setup import encoders_for
    from mentionvec.encoding.checkpoint import Checkpoint
    from mentionvec.encoding.predictions import top_predictions
    from mentionvec.io.locating import default_cache

    main = encoders_for(options.get("encoder"), None, default_cache()).main
    if main["model"] == DEFAULT_MODEL and origin and origin.facts["encoder"]:
        main = origin.facts["encoder"]
    checkpoint = Checkpoint.resolve(main["model"], main.get("revision"))
    prompts = [(number, prompt) for number, members in enumerate(groups) for prompt in _prompts(members)]
    predicted = top_predictions(
        Checkpoint.resolve(DEFAULT_MODEL) if checkpoint.pooling else checkpoint,
        [prompt for _, prompt in prompts],
        _CANDIDATES,
    )
    votes = [dict[str, float]() for _ in groups]
    for (number, _), pieces in zip(prompts, predicted, strict=True):
        own = {form.lower() for word in groups[number] for form in (word, Noun.of(word).plural)}
        usable = (
            p
            for p in map(str.lower, pieces)
            if p.isalpha() and len(p) > 2 and not any(p in s for s in (own, _VAGUE, STOP_WORDS))
        )
        for rank, piece in enumerate(usable, 1):
            votes[number][piece] = votes[number].get(piece, 0) + 1 / rank
    return votes


def _prompts(members: Sequence[str]) -> list[Mention]:
    """Each frame, with the most typical members and then with the next few."""
    plurals = [Noun.of(word).plural for word in members[: 2 * _SHOWN]]
    parts = [plurals[:_SHOWN], plurals[_SHOWN:]] if len(plurals) > _SHOWN + 1 else [plurals]
    texts = [frame.format(", ".join(part).replace(PLACEHOLDER, "")) for part in parts for frame in _FRAMES]
    return [Mention("", text, start := text.index(PLACEHOLDER), start + len(PLACEHOLDER)) for text in texts]
