"""The keywords of `embed`, as a type."""

from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from mentionvec.embedding.setup import Method
    from mentionvec.embedding.sources import Paths, Sources
    from mentionvec.encoding.encoder import Encoder
    from mentionvec.encoding.encoders import Encoders


class EmbedOptions(TypedDict, total=False):
    """The keywords of `embed`, which every tool takes for the words that it has to embed."""

    sources: "Sources | Paths"
    recipe: "Method | None"
    encoder: "Encoder | Encoders | str | Path | None"
    cache: str | Path | None
    keep_case: bool
