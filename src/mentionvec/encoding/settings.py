"""Everything that changes a mention's vector. Light to import: finding cached vectors needs no torch."""

from dataclasses import dataclass

from mentionvec.core.errors import require_choice

# Raise this with any change that alters vectors beyond rounding, so that nothing cached is mixed with new ones.
ENCODER_VERSION = 1
DEFAULT_MODEL = "google-bert/bert-base-uncased"
PRECISIONS = ("fp32", "bf16", "fp16", "int8")
AUTO = "auto"  # in the place of a precision or a device: the fastest that suits
HALF_PRECISIONS = ("bf16", "fp16")
HALF_PRECISION_OF = {"cuda": "bf16", "mps": "fp16"}  # what auto means on a kind of device
POOLED = "POOLED"  # a sentence encoder's vector of the whole text
# The encodings that one pass over a sentence yields: from the last layer, and then from all.
PASSES = {"masked": ("MASK",), "unmasked": ("LAST", "AVG"), "pooled": (POOLED,)}
PASS_OF = {encoding: name for name, encodings in PASSES.items() for encoding in encodings}
ENCODINGS = (*PASS_OF, "STATIC")


@dataclass(frozen=True)
class EncoderSettings:
    precision: str = "fp32"
    max_length: int = 128
    mask_repeats: bool = False

    def __post_init__(self) -> None:
        require_choice("precision", self.precision, PRECISIONS)
