"""The encoders of a recipe whose views name several models."""

from collections.abc import Mapping
from typing import Any, Self

from mentionvec.encoding.encoder import Encoder


class Encoders:
    """A main model and any others, each loaded on first use. They share the main one's settings, device and cache."""

    def __init__(self, main: Mapping[str, Any], options: Mapping[str, Any], revisions: Mapping[str, str] = {}) -> None:
        """`main` and `options` are an `Encoder`'s arguments and options. `revisions` pins other models, by name."""
        self.main, self.options, self.revisions = dict(main), dict(options), dict(revisions)
        self.loaded: dict[str | None, Encoder] = {}

    @classmethod
    def around(cls, encoder: Encoder, revisions: Mapping[str, str] = {}) -> Self:
        encoders = cls(encoder.arguments, encoder.options, revisions)
        encoders.loaded[None] = encoder
        return encoders

    def __getitem__(self, model: str | None) -> Encoder:
        """The encoder of a model, or for None the main one."""
        if model not in self.loaded:
            other: dict[str, Any] = {"model": model, "revision": self.revisions.get(model)} if model else {}
            self.loaded[model] = Encoder(**self.main | other, **self.options)
        return self.loaded[model]
