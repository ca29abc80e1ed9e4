"""What `auto` means for a run of the workflow. It is decided once, so that no table mixes two precisions of a model."""

from pathlib import Path

from mentionvec.core.processor import find_device
from mentionvec.encoding.settings import AUTO, HALF_PRECISION_OF
from mentionvec.io.json_files import load_json, save_json


def save_pin(path: Path, device: str) -> None:
    """A named GPU need not be on this machine. On a CPU the pin stays auto, which each model then settles."""
    kind = (find_device(AUTO) if device == AUTO else device).partition(":")[0]
    save_json(path, {"precision": HALF_PRECISION_OF.get(kind, AUTO)})


def placed(precision: str, device: str, pin: Path | None) -> tuple[str, str]:
    """A job's precision and device. It has a pin if its precision is auto."""
    if pin:
        precision = load_json(pin)["precision"]
    return precision, "cpu" if precision in (AUTO, "int8") else device
