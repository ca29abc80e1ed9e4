"""Where vectors were computed, as their files record it. Rounding differs between processors and kernels."""

from pathlib import Path

from mentionvec.core.processor import processor_name
from mentionvec.pipeline.encoding.description import Description
from mentionvec.pipeline.encoding.kernel_network import library_for
from mentionvec.pipeline.encoding.settings import EncoderSettings

Origin = dict[str, str]


def origin_of(model: str, description: Description, settings: EncoderSettings, device: str, weight_bits: int) -> Origin:
    kernel = "torch"
    if settings.precision == "int8":
        kernel = library_for(description, settings.max_length, weight_bits) or f"oneDNN, {weight_bits} bits"
    processor = processor_name()
    if device.startswith("cuda"):
        import torch

        processor = torch.cuda.get_device_name(device)
    elif device != "cpu":
        processor += f", {device}"
    return {"model": Path(model).name, "precision": settings.precision, "processor": processor, "kernel": kernel}


def unrecorded(folder: Path, precision: str) -> Origin:
    """That of a chunk which an earlier release put in the cache."""
    model = folder.name.rpartition(f"-{precision}-")[0]
    return {"model": model, "precision": precision, "processor": "unrecorded", "kernel": "unrecorded"}
