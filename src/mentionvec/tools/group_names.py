"""A name for each group of words: the candidate that is nearest to its members, and farthest from other groups."""

import logging
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.core.records import spelling
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.locations import writable_cache
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.io.vectors.origin import Origin
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.pipeline.encoding.settings import AUTO, DEFAULT_MODEL, POOLED
from mentionvec.tools.name_candidates import Support, all_candidates

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.encoders import Encoders

log = logging.getLogger(__name__)
_JUDGING_MEMBERS = 12
_OTHER_GROUP_WEIGHT = 0.5  # how much nearness to the nearest other group counts against a name
_SUPPORT = 0.15  # how much its support counts for it


class Namer:
    """Without `options` no model is asked, and a group is named after its most typical member."""

    def __init__(self, origin: Origin | None, options: EmbedOptions | None) -> None:
        self._origin = origin
        self._options = options
        language = origin and (origin.metadata.get("inputs") or {}).get("language")
        if options is not None and language not in (None, ENGLISH):
            log.info("the groups are named by their most typical members, since the models that name them are English")
            self._options = None
        self._encoders: Encoders | None = None

    def __call__(
        self, groups: Sequence[Sequence[str]], glosses: Sequence[Sequence[str]], taken: Collection[str] = ()
    ) -> list[str]:
        """A different name for each group, whose members come most typical first."""
        names: dict[int, str] = {}
        try:
            if self._options is not None:
                names = _assigned(self._scores(groups, glosses), taken)
        except InputError as error:
            log.warning("the groups are named by their most typical members, since %s", error)
        used = {*taken, *names.values()}
        for number, members in enumerate(groups):
            if number not in names:
                like = f"like {spelling(members[0])}"
                numbered = (f"{like} ({copy})" if copy > 1 else like for copy in count(1))
                names[number] = next(name for name in numbered if name not in used)
                used.add(names[number])
        return [names[number] for number in range(len(groups))]

    def _scores(self, groups: Sequence[Sequence[str]], glosses: Sequence[Sequence[str]]) -> list[Support]:
        encoders = self._loaded()
        main = encoders[None]
        masked = main if main.can_predict and not main.is_decoder else encoders[DEFAULT_MODEL]
        candidates = all_candidates(groups, glosses, masked)
        judging = [members[:_JUDGING_MEMBERS] for members in groups]
        vectors = self._vectors({text for texts in (*candidates, *judging) for text in texts})
        centres = np.array([np.mean([vectors[member] for member in members], axis=0) for members in judging])
        scores: list[Support] = []
        for number, support in enumerate(candidates):
            scores.append({})
            for name, share in support.items():
                nearness = centres @ vectors[name]
                other_group = np.delete(nearness, number).max(initial=0)
                scores[-1][name] = float(nearness[number] - _OTHER_GROUP_WEIGHT * other_group + _SUPPORT * share)
        return scores

    def _vectors(self, texts: Collection[str]) -> Mapping[str, Matrix]:
        """By the default recipe's view of the bare term, so that `embed` has cached the members' already."""
        from mentionvec.embedding.recipe import Recipe
        from mentionvec.embedding.texts import gloss_texts
        from mentionvec.embedding.views import GlossView

        view = next(view for view in Recipe.read().views if isinstance(view, GlossView) and not view.senses)
        listed = sorted(texts)
        mentions = [gloss_texts(view, text, ())[0] for text in listed]
        return dict(zip(listed, unit_length(self._loaded()[view.model].encode(mentions, POOLED)), strict=True))

    def _loaded(self) -> "Encoders":
        """The main model is the given one, or else the one that made the vectors, or else BERT-base."""
        from mentionvec.embedding.models import choose_encoders
        from mentionvec.pipeline.encoding.encoders import Encoders

        assert self._options is not None
        if not self._encoders:
            precision = self._options.get("precision", AUTO)
            cache = writable_cache(self._options.get("cache"))
            self._encoders = choose_encoders(self._options.get("encoder"), precision, cache)
            maker = self._origin.metadata["encoder"] if self._origin else None
            if maker and self._encoders.main["model"] == DEFAULT_MODEL:
                main = {"model": maker["model"], "revision": maker["revision"], "precision": precision}
                self._encoders = Encoders(main, self._encoders.options)
        return self._encoders


def _assigned(scores: Sequence[Support], taken: Collection[str]) -> dict[int, str]:
    """The best pairs of a group and a name go first. A group may be left without."""
    pairs = sorted((-score, number, name) for number, of_group in enumerate(scores) for name, score in of_group.items())
    names: dict[int, str] = {}
    used = set(taken)
    for _, number, name in pairs:
        if number not in names and name not in used:
            names[number] = name
            used.add(name)
    return names
