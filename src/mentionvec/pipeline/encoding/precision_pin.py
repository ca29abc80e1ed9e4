"""What `auto` and `int8` mean for a run of the workflow. It is decided once, so that no table mixes two arithmetics."""

from pathlib import Path
from typing import Any

from mentionvec.core.processor import find_device
from mentionvec.io.json_files import load_json, save_json
from mentionvec.pipeline.encoding.precision import PORTABLE_BITS, half_precision_of, most_weight_bits
from mentionvec.pipeline.encoding.settings import AUTO


def save_pin(path: Path, device: str, *, for_cluster: bool = False) -> None:
    """On a CPU the precision stays auto, which each model then settles. A cluster's nodes may differ from this one."""
    if for_cluster:
        precision = AUTO if device == "cpu" else "bf16"
    else:
        found = find_device(device)
        precision = AUTO if found == "cpu" else half_precision_of(found)
    save_json(path, {"precision": precision, "weight_bits": PORTABLE_BITS if for_cluster else most_weight_bits()})


def placed(precision: str, device: str, pin: Path | None) -> dict[str, Any]:
    """A job's `precision`, `device` and `weight_bits`. It has a pin if its precision is auto or int8."""
    pinned = load_json(pin) if pin else {}
    if precision == AUTO:
        precision = pinned["precision"]
    if precision in (AUTO, "int8"):
        device = "cpu"
    return {"precision": precision, "device": device, "weight_bits": pinned.get("weight_bits")}
