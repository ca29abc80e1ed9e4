"""What a job asks of a scheduler, from the size of its input and its projected cost."""

import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from mentionvec.pipeline.encoding.settings import HALF_PRECISIONS
from mentionvec.suite.config.run import Config
from mentionvec.suite.workflow.costs import Cost

# Snakemake passes these by their names.
Need = Callable[[Any, Iterable[str], int], int]
_STARTING_MINUTES = 10
_MARGIN = 5
_LONGEST_MINUTES = 2 * 24 * 60  # a common limit of a cluster's partitions


def megabytes(base: int, per_gb: float = 0, most: float = math.inf, *, of: str | None = None) -> Need:
    """A rule's memory: `base`, and `per_gb` for each gigabyte of input, or `of` one named input.

    The nth attempt gets n times as much.
    """

    def need(wildcards: Any, input: Any, attempt: int) -> int:
        size = gigabytes([input[of]] if of else input)
        return attempt * math.ceil(min(base + per_gb * size, most))

    return need


def minutes_for(cost: Cost, threads: int, attempt: int) -> int:
    """A job's time, with room for a slow node and a rough projection. The nth attempt gets n times as much."""
    projected = cost.cpu / (threads if cost.alone else 1) + cost.gpu
    return min(attempt * math.ceil(_STARTING_MINUTES + _MARGIN * projected / 60), _LONGEST_MINUTES)


def parsing_megabytes(wildcards: Any, threads: int, attempt: int) -> int:
    return attempt * (1500 + 300 * threads)


def placement(
    config: Config, from_gb: float = 0, precision: str | None = None, *, is_cluster_job: bool = False
) -> dict[str, Any]:
    """The resources of a rule that can use a GPU, unless it runs a model in the `precision` int8.

    An input below `from_gb` gets none: the CPU is done before a GPU would be free. A cluster's job that was given a
    GPU, or whose precision needs one, asks for CUDA by name, so that it fails rather than crawl on without.
    """
    device = "cpu" if precision == "int8" else config.device
    was_given = os.environ.get("CUDA_VISIBLE_DEVICES", "-1") not in ("", "-1", "NoDevFiles")
    if device == "auto" and is_cluster_job and (was_given or config.encoder.precision in HALF_PRECISIONS):
        device = "cuda"

    def by_size(large: Any, small: Any) -> Callable[[Any, Iterable[str]], Any]:
        return lambda wildcards, input: large if gigabytes(input) >= from_gb else small

    wants_gpu = device not in ("cpu", "mps")
    resources = {"gpu": by_size(int(wants_gpu), 0), "device": by_size(device, "cpu")}
    if wants_gpu and config.partitions.gpu:
        resources["slurm_partition"] = by_size(config.partitions.gpu, config.partitions.cpu)
    return resources


def gigabytes(files: Iterable[str]) -> float:
    """The files' total size. One that is yet to be made counts as empty: Snakemake asks again before the job starts."""
    return sum(path.stat().st_size for path in set(map(Path, files)) if path.is_file()) / 1e9
