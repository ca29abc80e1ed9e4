"""Opening a `WordVectorizer` that an earlier release pickled, which names some classes by other modules."""

import sys
from types import ModuleType
from typing import Any

from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.senses import Context
from mentionvec.embedding.space import Space
from mentionvec.embedding.views import view_of
from mentionvec.pipeline.encoding.encoder import Encoder


class _StoredView:
    """Takes the flat settings of a pickled view, and becomes the kind of view that they describe."""

    def __setstate__(self, settings: dict[str, Any]) -> None:
        view = view_of(**settings)
        vars(self).update(vars(view))
        self.__class__ = type(view)  # type: ignore[assignment]


def register_stored_names() -> None:
    """pickle finds a class only by importing its module."""
    stored: dict[str, dict[str, type]] = {
        "mentionvec.recipes.recipe": {"Recipe": Recipe, "View": _StoredView},
        "mentionvec.recipes.space": {"Space": Space},
        "mentionvec.recipes.glosses": {"Context": Context},
        "mentionvec.encoding.encoder": {"Encoder": Encoder},
    }
    for name, classes in stored.items():
        vars(sys.modules.setdefault(name, ModuleType(name))).update(classes)
