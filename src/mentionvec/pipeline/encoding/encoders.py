"""The encoders of a recipe whose views name several models."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.encoder import Encoder

Arguments = Mapping[str, Any]  # of an `Encoder`
_OWN = {"revision": None, "prefix": None}  # no other model takes these from the main one


class Encoders:
    """A main model and any others, each made on first use.

    Args:
        main: the main one's arguments.
        options: the device, cache and the like, which all share.
        others: by a model's name, the arguments in which it differs from the main one.
        made: the main one itself, if it exists already.
    """

    def __init__(
        self, main: Arguments, options: Arguments, others: Mapping[str, Arguments] = {}, made: "Encoder | None" = None
    ) -> None:
        self.main = main
        self.options = options
        self.others = others
        self._made: dict[str | None, Encoder] = {None: made} if made else {}

    @property
    def origins(self) -> list[dict[str, str]]:
        return [origin for encoder in self._made.values() for origin in encoder.origins]

    def with_prefixes(self, prefixes: Mapping[str | None, str]) -> "Encoders":
        """By model, with None for the main one."""
        if not prefixes:
            return self
        main = {**self.main, "prefix": prefixes[None]} if None in prefixes else self.main
        others = dict(self.others)
        for model in filter(None, prefixes):
            others[model] = {**others.get(model, {}), "prefix": prefixes[model]}
        return Encoders(main, self.options, others, None if None in prefixes else self._made.get(None))

    def uncached(self) -> "Encoders":
        """Those that have been made, loaded and without their caches of vectors."""
        twins = Encoders(self.main, self.options, self.others)
        twins._made = {model: encoder.uncached for model, encoder in self._made.items()}
        return twins

    def __getitem__(self, model: str | None) -> "Encoder":
        """The encoder of a model, or for None the main one."""
        from mentionvec.pipeline.encoding.encoder import Encoder

        if model not in self._made:
            differences = {"model": model, **_OWN, **self.others.get(model, {})} if model else {}
            self._made[model] = Encoder(**{**self.main, **differences}, **self.options)
        return self._made[model]
