"""Static word vectors that know what things are."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mentionvec.errors import InputError
from mentionvec.records import Mention

if TYPE_CHECKING:
    from mentionvec.embedding.embed import Embedding, embed
    from mentionvec.embedding.sources import Sources
    from mentionvec.encoding.encoder import Encoder
    from mentionvec.evaluation.comparison import evaluate
    from mentionvec.filtering.idiosyncrasy import idiosyncrasy
    from mentionvec.recipes.recipe import Recipe, View
    from mentionvec.recipes.space import Space
    from mentionvec.vectors import Vectors

__version__ = "0.2.0"
__all__ = [
    "Embedding",
    "Encoder",
    "InputError",
    "Mention",
    "Recipe",
    "Sources",
    "Space",
    "Vectors",
    "View",
    "embed",
    "evaluate",
    "idiosyncrasy",
]

# These import numpy or torch, so they load on first use.
_LAZY = {
    "Embedding": "embedding.embed",
    "embed": "embedding.embed",
    "Sources": "embedding.sources",
    "Encoder": "encoding.encoder",
    "evaluate": "evaluation.comparison",
    "idiosyncrasy": "filtering.idiosyncrasy",
    "Recipe": "recipes.recipe",
    "View": "recipes.recipe",
    "Space": "recipes.space",
    "Vectors": "vectors",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
