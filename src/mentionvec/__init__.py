"""Static word vectors that know what things are."""

from typing import Any

import lazy_loader

from mentionvec.core.pickles import register_stored_modules

register_stored_modules()

# The stub lists the public names. Most import numpy or more, so each loads on first use.
_load, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if not name.startswith("_")]


def __getattr__(name: str) -> Any:
    return _load("map_words" if name == "map" else name)  # in `__all__`, `map` would hide the built-in
