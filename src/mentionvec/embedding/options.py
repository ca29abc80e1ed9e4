"""The types of `embed`'s arguments, which the tools pass on. Naming them imports no model's code."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypedDict

from mentionvec.core.errors import require_choice

if TYPE_CHECKING:
    from mentionvec.embedding.recipe import Recipe
    from mentionvec.embedding.sources import Paths, Sources
    from mentionvec.embedding.space import Space
    from mentionvec.embedding.views import View
    from mentionvec.pipeline.encoding.encoder import Encoder
    from mentionvec.pipeline.encoding.encoders import Encoders

GivenRecipe: TypeAlias = "Recipe | View | Space | str | Path | None"
GivenEncoder: TypeAlias = "Encoder | Encoders | str | Path | None"


class EmbedOptions(TypedDict, total=False):
    """The keywords of `embed`, which every tool takes for the words that it has to embed."""

    sources: "Sources | Paths"
    recipe: GivenRecipe
    encoder: GivenEncoder
    layer: int | None
    precision: str
    cache: str | Path | None
    keep_case: bool


def check_options(options: EmbedOptions) -> None:
    for option in options:
        require_choice("option", option, EmbedOptions.__annotations__)
