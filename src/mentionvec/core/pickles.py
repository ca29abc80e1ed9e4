"""Where the classes are that an earlier release's pickles name by other modules. pickle can only import a module."""

import sys
from collections.abc import Mapping
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

_MOVED = {
    "encoding.encoder": {"Encoder": "pipeline.encoding.encoder"},
    "recipes.glosses": {"Context": "embedding.senses"},
    "recipes.recipe": {"Recipe": "embedding.recipe", "View": "embedding.stored_views"},
    "recipes.space": {"Space": "embedding.space"},
    "selection.definitions.senses": {"Sense": "pipeline.selection.definitions.senses"},
    "vectors.listing": {"Listing": "io.vectors.listing"},
    "vectors.lookup": {"Vectors": "io.vectors.lookup"},
    "vectors.variants": {"Origin": "io.vectors.origin"},
}


class _StoredModule(ModuleType):
    """It has only the pickled classes, and imports them when they are asked for."""

    def __init__(self, name: str, moved: Mapping[str, str]) -> None:
        super().__init__(name)
        self.__path__ = []
        self._moved = moved

    def __getattr__(self, name: str) -> Any:
        if name not in self._moved:
            raise AttributeError(name)
        return resolve_name(f"mentionvec.{self._moved[name]}:{name}")


def register_stored_modules() -> None:
    for module in _MOVED:
        parts = module.split(".")
        for depth in range(1, len(parts) + 1):  # its packages are imported first
            name = ".".join(parts[:depth])
            sys.modules[f"mentionvec.{name}"] = _StoredModule(f"mentionvec.{name}", _MOVED.get(name, {}))
