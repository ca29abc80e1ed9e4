"""Static word vectors that know what things are."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mentionvec.errors import InputError
from mentionvec.records import Mention

if TYPE_CHECKING:
    from mentionvec.encoding.encoder import Encoder
    from mentionvec.filtering.idiosyncrasy import idiosyncrasy

__version__ = "0.1.0"
__all__ = ["Encoder", "InputError", "Mention", "idiosyncrasy"]

# These import torch, so they load on first use.
_LAZY = {"Encoder": "mentionvec.encoding.encoder", "idiosyncrasy": "mentionvec.filtering.idiosyncrasy"}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
