"""Changes to Snakemake's internals, for which it has no hook."""

import threading
from collections.abc import Callable
from copy import copy
from typing import Any

import snakemake.api  # noqa: F401  (its `dag` can't be imported first)
from snakemake.dag import DAG
from snakemake.scheduling.job_scheduler import JobScheduler

_update_needrun = DAG.update_needrun
_stats = DAG.stats
_timer_is_set = threading.Lock()


def add_to_dry_run(describe: Callable[[], str]) -> None:
    """Put a text under a dry run's table of jobs."""

    def stats(dag: Any) -> tuple[str, Any]:
        text, counts = _stats(dag)
        return f"{text}\n{describe()}\n" if dag.workflow.dryrun else text, counts

    DAG.stats = stats


def keep_one_timer() -> None:
    """Snakemake's scheduler sets a timer to wake it after each of its rounds, and a finished job wakes it too.

    So each job would leave a thread behind, and one more round every second, until the scheduler fills a core.
    """
    JobScheduler._schedule_reevalutation = _set_timer


def _set_timer(scheduler: Any, delay: float) -> None:
    def wake() -> None:
        _timer_is_set.release()
        scheduler._open_jobs.release()

    if _timer_is_set.acquire(blocking=False):
        threading.Timer(delay, wake).start()


def check_every_job() -> None:
    """A way around https://github.com/snakemake/snakemake/issues/4166, which would leave tables stale or missing.

    Once Snakemake knows that a job must run, it checks none of the jobs below it, since they will run too. But a rerun
    stops at an `ancient` input, such as the receipts of `encode`, and the jobs beyond are then neither checked nor run.
    """
    DAG.update_needrun = _update_needrun_of_all


async def _update_needrun_of_all(dag: Any, *arguments: Any, **options: Any) -> None:
    dag.bfs = lambda _, *jobs, **__: jobs  # its only use there is to list the jobs to skip
    try:
        await _update_needrun(dag, *arguments, **options)
    finally:
        del dag.bfs
    for job in list(dag._needrun):
        if await _only_awaits_ancient_files(job, dag.reason(job)):
            _leave_out(job, dag)


async def _only_awaits_ancient_files(job: Any, reason: Any) -> bool:
    """Snakemake overlooks `ancient` on a temporary file that is made again, as the pool of `rank_mentions` is."""
    awaited = reason.updated_input_run
    others = copy(reason)
    others._updated_input_run = None
    if others or not all(file.is_ancient for file in awaited):
        return False
    return all([await file.exists() for file in job.output])


def _leave_out(job: Any, dag: Any) -> None:
    dag._needrun.remove(job)
    dag._len -= 1
    for later in dag.depending[job].keys() & dag._needrun:
        dag._n_until_ready[later] -= 1
