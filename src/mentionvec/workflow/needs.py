"""What a job asks of a scheduler, from the size of its input."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from mentionvec.workflow.inputs import DUMP_LISTING

# Snakemake passes these by their names.
Need = Callable[[Any, Iterable[str], int], int]
_LONGEST_MINUTES = 2 * 24 * 60  # a common limit of a cluster's partitions


def megabytes(base: int, per_gb: float = 0, most: float = math.inf) -> Need:
    """A rule's memory: `base`, and `per_gb` for each gigabyte of input. The nth attempt gets n times as much."""
    return lambda wildcards, input, attempt: attempt * math.ceil(min(base + per_gb * gigabytes(input), most))


def minutes(base: int, per_gb: float = 0) -> Need:
    need = megabytes(base, per_gb)
    return lambda wildcards, input, attempt: min(need(wildcards, input, attempt), _LONGEST_MINUTES)


def gpus(device: str, from_gb: float = 0) -> Callable[[Any, Iterable[str]], int]:
    """A rule's number of GPUs. An input below `from_gb` gets none: the CPU is done before a GPU would be free."""
    return lambda wildcards, input: int(device not in ("cpu", "mps") and gigabytes(input) >= from_gb)


def device_of(device: str, from_gb: float) -> Callable[[Any, Iterable[str]], str]:
    """A rule's device, which is the CPU for a job that `gpus` gives no GPU."""
    return lambda wildcards, input: device if gigabytes(input) >= from_gb else "cpu"


def gigabytes(files: Iterable[str]) -> float:
    """The files' total size. One that is yet to be made counts as empty: Snakemake asks again before the job starts."""
    paths = {path for file in map(Path, files) for path in _members(file)}
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e9


def _members(file: Path) -> Iterable[Path]:
    return file.parent.glob("*") if file.name == DUMP_LISTING else [file]
