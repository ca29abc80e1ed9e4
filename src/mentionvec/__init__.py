"""Static word vectors that know what things are."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from mentionvec.core import errors, records
from mentionvec.core.errors import InputError as InputError
from mentionvec.core.records import Mention as Mention
from mentionvec.core.version import __version__ as __version__

if TYPE_CHECKING:
    from mentionvec.embedding.embed import Embedding as Embedding
    from mentionvec.embedding.embed import embed as embed
    from mentionvec.embedding.sources import Sources as Sources
    from mentionvec.encoding.encoder import Encoder as Encoder
    from mentionvec.evaluation.comparison import evaluate as evaluate
    from mentionvec.filtering.idiosyncrasy import idiosyncrasy as idiosyncrasy
    from mentionvec.ontology.curation.accepting import accept as accept
    from mentionvec.ontology.curation.completing import complete as complete
    from mentionvec.ontology.curation.placing import place as place
    from mentionvec.recipes.recipe import Recipe as Recipe
    from mentionvec.recipes.recipe import View as View
    from mentionvec.recipes.space import Space as Space
    from mentionvec.tools.clustering import cluster as cluster
    from mentionvec.tools.expanding import expand as expand
    from mentionvec.tools.expanding import neighbours as neighbours
    from mentionvec.tools.labelling import label as label
    from mentionvec.tools.mapping import map_words as map_words
    from mentionvec.tools.vectorizer import WordVectorizer as WordVectorizer
    from mentionvec.vectors import Vectors as Vectors

    map = map_words

# These import numpy or torch, so they load on first use.
_LAZY = {
    "embedding.embed": ("Embedding", "embed"),
    "embedding.sources": ("Sources",),
    "encoding.encoder": ("Encoder",),
    "evaluation.comparison": ("evaluate",),
    "filtering.idiosyncrasy": ("idiosyncrasy",),
    "recipes.recipe": ("Recipe", "View"),
    "recipes.space": ("Space",),
    "ontology.curation.accepting": ("accept",),
    "tools.clustering": ("cluster",),
    "ontology.curation.completing": ("complete",),
    "tools.expanding": ("expand", "neighbours"),
    "tools.labelling": ("label",),
    "tools.mapping": ("map_words",),
    "ontology.curation.placing": ("place",),
    "tools.vectorizer": ("WordVectorizer",),
    "vectors": ("Vectors",),
}
__all__ = ["InputError", "Mention", *(name for names in _LAZY.values() for name in names)]
# Programs and pickles of release 0.2 know these modules by their former names.
sys.modules.update({f"{__name__}.errors": errors, f"{__name__}.records": records})


def __getattr__(name: str) -> Any:
    name = "map_words" if name == "map" else name  # not in `__all__`, where it would hide the built-in
    if module := next((module for module, names in _LAZY.items() if name in names), None):
        return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
