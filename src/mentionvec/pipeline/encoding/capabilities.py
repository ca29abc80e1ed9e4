"""What a model can be asked. It is read from the model's small files, so before its weights are downloaded."""

from collections.abc import Iterable

from mentionvec.core.errors import InputError
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.description import Description
from mentionvec.pipeline.encoding.pooling import MODULES_FILE, pooling_of
from mentionvec.pipeline.encoding.settings import POOLED, Readout


def require_readouts(
    checkpoint: Checkpoint, model: Description, readouts: Iterable[Readout], *, mask_repeats: bool
) -> None:
    for readout in readouts:
        readout.check()
        fault = _fault(checkpoint, model, readout, mask_repeats=mask_repeats)
        if fault:
            raise InputError(f"{checkpoint.model} {fault}")


def _fault(checkpoint: Checkpoint, model: Description, readout: Readout, *, mask_repeats: bool) -> str | None:
    if readout.layer is not None and not -model.layers - 1 <= readout.layer <= model.layers:
        return f"has no layer {readout.layer}: its hidden states are 0 to {model.layers}"
    if readout.encoding == "MASK":
        if pooling_of(checkpoint):
            return "is a sentence encoder, whose masks mean nothing; use the encoding POOLED or LAST"
        if model.mask_id is None and not model.is_decoder:
            return "has no mask token and is no decoder, so it can't hide a word; use the encoding LAST"
        if mask_repeats and model.is_decoder:
            return "is a decoder, which has no mask for mask_repeats"
    if readout.encoding == POOLED and checkpoint.is_unasked(MODULES_FILE):
        return f"was downloaded without its {MODULES_FILE}, so its pooling is unknown; run once without HF_HUB_OFFLINE"
    return None
