"""Everything that changes a mention's vector. Light to import: finding cached vectors needs no torch."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from mentionvec.core.errors import InputError, require_choice

# Part of a vector's identity, in place of a hash of the code: an edit that changes no vector mustn't cost days of
# encoding. Raise it with any change that alters vectors beyond rounding.
ENCODER_VERSION = 1
DEFAULT_MODEL = "google-bert/bert-base-uncased"
PRECISIONS = ("fp32", "bf16", "fp16", "int8")
AUTO = "auto"  # in the place of a precision or a device: the fastest that suits
HALF_PRECISIONS = ("bf16", "fp16")
POOLED = "POOLED"  # a sentence encoder's vector of the whole text
# The encodings that one pass over a sentence yields: from one layer, and then from all.
PASSES = {"masked": ("MASK",), "unmasked": ("LAST", "AVG"), "pooled": (POOLED,)}
PASS_OF = {encoding: name for name, encodings in PASSES.items() for encoding in encodings}
ENCODINGS = (*PASS_OF, "STATIC")
OF_ONE_LAYER = tuple(encodings[0] for encodings in PASSES.values())


@dataclass(frozen=True)
class EncoderSettings:
    precision: str = "fp32"
    max_length: int = 128
    mask_repeats: bool = False

    def __post_init__(self) -> None:
        require_choice("precision", self.precision, PRECISIONS)


class Readout(NamedTuple):
    """Where a mention's vector is read. As text, as in the workflow's paths, it is `LAST` or `LAST@3`."""

    encoding: str
    layer: int | None = None  # as in transformers' `hidden_states`; None for the last

    @classmethod
    def parse(cls, text: str) -> Self:
        encoding, _, layer = text.partition("@")
        return cls(encoding, int(layer) if layer else None)

    def __str__(self) -> str:
        return self.encoding if self.layer is None else f"{self.encoding}@{self.layer}"

    def check(self) -> None:
        require_choice("encoding", self.encoding, ENCODINGS)
        if self.layer is None:
            return
        if isinstance(self.layer, bool) or not hasattr(self.layer, "__index__"):
            raise InputError(f"layer must be a whole number, not {self.layer!r}")
        if self.encoding not in OF_ONE_LAYER:
            raise InputError(f"{self.encoding} is not read at one layer; a layer goes with {', '.join(OF_ONE_LAYER)}")


def inner_layer(layer: int | None, layers: int) -> int | None:
    """A hidden state's number from 0, in a model of so many layers; or None for the last."""
    number = layers if layer is None else int(layer) % (layers + 1)
    return None if number == layers else number
