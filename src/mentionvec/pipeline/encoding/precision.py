"""What `auto` and `int8` mean on a machine. It imports torch only for a GPU, or where our kernels don't run."""

from mentionvec.core.errors import InputError
from mentionvec.core.processor import instruction_sets
from mentionvec.pipeline.encoding.description import Description
from mentionvec.pipeline.encoding.kernels.libraries import best_library
from mentionvec.pipeline.encoding.settings import AUTO

PORTABLE_BITS = 7  # without VNNI, pairs of products are summed in 16 bits, which 8-bit weights would overflow


def has_int8(device: str) -> bool:
    if device != "cpu":
        return False
    if best_library():
        return True
    from mentionvec.pipeline.encoding import onednn

    return onednn.is_supported()


def most_weight_bits() -> int:
    return 8 if "avx512_vnni" in instruction_sets() else PORTABLE_BITS


def half_precision_of(device: str) -> str:
    """The 16-bit format that a GPU computes natively."""
    if not device.startswith("cuda"):
        return "fp16"
    from mentionvec.core.devices import has_bf16

    return "bf16" if has_bf16(device) else "fp16"


def choose_precision(wanted: str, model: Description, device: str) -> str:
    """`auto` is int8 on an x86 CPU, 16 bits on a GPU, and else fp32."""
    if wanted == AUTO and device != "cpu":
        return half_precision_of(device)
    if wanted not in (AUTO, "int8"):
        return wanted
    if model.packing and has_int8(device):
        return "int8"
    if wanted == "int8":
        raise InputError("precision int8 needs a BERT, RoBERTa or MPNet model on an x86 CPU with oneDNN; try fp32")
    return "fp32"
