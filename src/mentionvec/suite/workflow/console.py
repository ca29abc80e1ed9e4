"""What `mentionvec run` and `mentionvec plan` show in place of Snakemake's log, which still goes to its file."""

import logging
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from mentionvec.suite.workflow.messages import duration

_LOG_LINES = 15
_SECONDS_BETWEEN_LINES = 30  # where the output is no terminal
_TRUSTED_SHARE = 0.1  # of a run, over which the measured pace takes over from the projected one
# Snakemake's words around a job's failure, which say less than its log.
_ABOUT_FAILURES = (
    "RuleException:\nCalledProcessError",
    "Exiting because a job execution failed",
    "WorkflowError:\nAt least one job did not complete",
)


class PlannedJob(NamedTuple):
    stage: str
    seconds: float  # of the whole machine


class Progress:
    """One line with the running stage and the time left."""

    def __init__(self, jobs: Mapping[int, PlannedJob]) -> None:
        """The jobs go by Snakemake's ids."""
        self._jobs = jobs
        self._running: dict[int, float] = {}  # with the time at which each started
        self._finished: set[int] = set()
        self._start = time.monotonic()
        self._ended = threading.Event()
        self._line = tqdm(bar_format="{desc}", leave=False, disable=not sys.stderr.isatty())
        self._clock = threading.Thread(target=self._tick, daemon=True)
        self._clock.start()

    def start(self, job: int) -> None:
        self._running[job] = time.monotonic()

    def stop(self, job: int, *, is_finished: bool) -> None:
        self._running.pop(job, None)
        if is_finished:
            self._finished.add(job)

    def close(self) -> None:
        self._ended.set()
        self._clock.join()
        self._line.close()

    def text(self, now: float) -> str:
        stages = Counter(self._jobs[job].stage for job in list(self._running))
        stage = max(stages, key=stages.__getitem__, default="Waiting")
        done = f"{len(self._finished):,} of {len(self._jobs):,} jobs in {duration(now - self._start)}"
        return f"{stage}: {done}, about {duration(self._seconds_left(now))} left"

    def _seconds_left(self, now: float) -> float:
        total = sum(job.seconds for job in self._jobs.values())
        done = sum(self._jobs[job].seconds for job in list(self._finished))
        done += sum(min(now - start, 0.9 * self._jobs[job].seconds) for job, start in list(self._running.items()))
        prior = _TRUSTED_SHARE * total
        pace = (now - self._start + prior) / (done + prior)
        return pace * (total - done)

    def _tick(self) -> None:
        while not self._ended.wait(_SECONDS_BETWEEN_LINES if self._line.disable else 0.5):
            if self._line.disable:
                print(self.text(time.monotonic()), file=sys.stderr)
            else:
                self._line.set_description_str(self.text(time.monotonic()))


class Console(logging.Filter):
    """Once the workflow starts, it lets through only warnings and errors, and gives a failed job's own words."""

    def __init__(self, logger: logging.Logger) -> None:
        super().__init__()
        self.progress: Progress | None = None
        self._has_started = False
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.filters.insert(0, self)  # before `--quiet` can hide an event from it

    def filter(self, record: logging.LogRecord) -> bool:
        event = str(getattr(record, "event", ""))
        message = record.getMessage()
        self._has_started |= event == "workflow_started"
        if self.progress:
            self._follow(self.progress, event, vars(record))
        if not self._has_started or message.startswith("Nothing to be done"):
            return True
        if event == "job_error":
            tqdm.write(_failure(vars(record)), file=sys.stderr)
        elif record.levelno >= logging.WARNING and not message.startswith(_ABOUT_FAILURES):
            tqdm.write(message, file=sys.stderr)
        return False

    @staticmethod
    def _follow(progress: Progress, event: str, fields: Mapping[str, Any]) -> None:
        if event == "job_info":
            progress.start(fields["jobid"])
        elif event == "job_error":
            progress.stop(fields["jobid"], is_finished=False)
        elif event == "job_finished":
            progress.stop(fields["job_id"], is_finished=True)


def _failure(job: Mapping[str, Any]) -> str:
    """The end of its logs, and anything that a scheduler said."""
    lines = [f"A job of {job['rule_name']} failed. {job['rule_msg'] or ''}".strip()]
    for log in filter(Path.is_file, map(Path, job["log"])):
        with log.open(encoding="utf-8", errors="replace") as file:
            ending = deque(file, _LOG_LINES)
        lines += [f"Its log, {log}, ends:", *(f"  {line.rstrip()}" for line in ending)]
    return "\n".join(lines)
