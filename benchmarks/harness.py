"""Timing contestants fairly: in turns, each in a fresh process, with medians and peak memory."""

import multiprocessing
import os
import re
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mentionvec.core.parallel import available_cores
from mentionvec.core.processor import processor_name

# Loads what is needed, untimed, and returns the work to time. It must pickle: a function, or a partial of one.
Contestant = Callable[[], Callable[[], Any]]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mb: float
    result: Any


def _peak_mb() -> float:
    """Of this process, or of its largest child."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    if sys.platform != "linux":
        return max(children, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss) / 1e6
    # Linux's own ru_maxrss would include the process that started this one.
    own = int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0])
    return max(own, children) * 1024 / 1e6


def _measure(contestant: Contestant) -> Measurement:
    work = contestant()
    start = time.perf_counter()
    result = work()
    return Measurement(time.perf_counter() - start, _peak_mb(), result)


def race(contestants: Mapping[str, Contestant], repeats: int) -> dict[str, Measurement]:
    runs: dict[str, list[Measurement]] = {name: [] for name in contestants}
    for _ in range(repeats):
        for name, contestant in contestants.items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                runs[name].append(process.submit(_measure, contestant).result())
            print(f"  {name}: {runs[name][-1].seconds:.2f} s", file=sys.stderr)
    return {
        name: Measurement(statistics.median(m.seconds for m in made), max(m.peak_mb for m in made), made[0].result)
        for name, made in runs.items()
    }


def use_one_core() -> None:
    """Confine this process and its children, where the system allows it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = ("| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows))
    print(f"\n{title}\n", *lines, sep="\n", flush=True)


def print_race(title: str, results: Mapping[str, Measurement], check_name: str, check: Callable[[Any], str]) -> None:
    """The first contestant is the peer."""
    peer = next(iter(results.values()))
    rows = (
        (name, f"{m.seconds:.2f}", f"{peer.seconds / m.seconds:.2f}", f"{m.peak_mb:,.0f}", check(m.result))
        for name, m in results.items()
    )
    print_table(title, ("Contestant", "Seconds", "Speed ratio", "Peak MB", check_name), rows)


def hardware() -> str:
    return f"{processor_name()}, {available_cores()} cores"
