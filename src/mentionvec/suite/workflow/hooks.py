"""What a run does once its rules are read, before its first job, and after its last."""

import os
import sys
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from mentionvec.core.errors import InputError
from mentionvec.core.processor import count_gpus, is_x86
from mentionvec.pipeline.encoding.settings import AUTO, HALF_PRECISIONS
from mentionvec.suite.workflow import messages, runs, snakemake_patch
from mentionvec.suite.workflow.checks import check_device, has_cuda_driver, one_line_errors
from mentionvec.suite.workflow.console import Console, PlannedJob, Progress
from mentionvec.suite.workflow.costs import Costs
from mentionvec.suite.workflow.projection import Projection, stage_of
from mentionvec.suite.workflow.resources import minutes_for
from mentionvec.suite.workflow.servers import start_servers
from mentionvec.suite.workflow.setup import Setup
from mentionvec.suite.workflow.sizes import sentences_in
from mentionvec.suite.workflow.views import PLAN, VIEW


class Hooks:
    def __init__(self, setup: Setup, workflow: Any) -> None:
        """`workflow` is Snakemake's."""
        self._setup = setup
        self._workflow = workflow
        self._view = os.environ.pop(VIEW, None)
        self._console = Console(logger) if self._view else None
        self._costs = cache(self._make_costs)

    @property
    def echo(self) -> str:
        """For the shell: where a long job shows its progress, besides its log."""
        return "/dev/null" if self._view else "&2"

    def minutes(self, wildcards: Any, rulename: str, threads: int, attempt: int) -> int:
        """The time that a job asks of a scheduler."""
        costs = self._costs(Path(self._setup.files.corpus_summary).exists() and rulename != "parse_corpus")
        return minutes_for(costs.of(rulename, dict(wildcards.items())), threads, attempt)

    def after_reading(self) -> None:
        if not self._workflow.is_main_process:
            return
        snakemake_patch.check_every_job()
        snakemake_patch.keep_one_timer()
        snakemake_patch.add_to_dry_run(self._show_plan if self._view == PLAN else lambda: self._projection.table())
        with one_line_errors():
            runs.check_owner(self._setup.files.work, self._setup.recorded_config)
            runs.enter(self._setup.files.work)
        if self._setup.config.estimate:
            print(self._setup.config.estimate, file=sys.stderr)

    def on_start(self) -> None:
        workflow = self._workflow
        rules = [job.rule.name for job in self._jobs]
        if self._projection.is_long:
            print(self._projection.table(), file=sys.stderr)
        with one_line_errors():
            if workflow.local_exec:
                check_device(self._setup.config, set(rules))
            self._check_resources()
            runs.claim(self._setup.files.work, self._setup.recorded_config)
        if workflow.local_exec and "gpu" not in workflow.global_resources and has_cuda_driver():
            workflow.register_resource("gpu", count_gpus() or 1)
        if workflow.local_exec and not workflow.deployment_settings.deployment_method:
            start_servers(rules)
        downloads = messages.downloads(self._jobs)
        if downloads:
            print(downloads, file=sys.stderr)
        if self._console:
            self._console.progress = Progress(self._planned_jobs())

    def on_success(self) -> None:
        self.on_error()
        if any(job.rule.name == "write_page" for job in self._workflow.dag.finished_jobs):
            print(messages.summary(self._setup))

    def on_error(self) -> None:
        if self._console and self._console.progress:
            self._console.progress.close()

    @cached_property
    def _jobs(self) -> list[Any]:
        """Those that have to run."""
        return list(self._workflow.dag.needrun_jobs(exclude_finished=False))

    @cached_property
    def _projection(self) -> Projection:
        jobs = [(job.rule.name, job.wildcards_dict) for job in self._jobs]
        return Projection(jobs, self._costs("parse_corpus" not in dict(jobs)), self._setup.files.cache)

    def _make_costs(self, is_parsed: bool) -> Costs:
        """A plan in 16 bits is taken to be for a GPU, wherever it is made."""
        setup = self._setup
        device = setup.config.device
        precision = setup.config.encoder.precision
        elsewhere = self._workflow.non_local_exec or (self._workflow.dryrun and precision in HALF_PRECISIONS)
        has_gpu = device.startswith("cuda") or (device == AUTO and (elsewhere or has_cuda_driver()))
        in_int8 = precision == "int8" or (precision == AUTO and is_x86() and not has_gpu)
        summary = Path(setup.files.corpus_summary) if is_parsed else None
        sentences = sentences_in(setup.config.corpus, setup.locator, summary)
        on_cluster = self._workflow.non_local_exec
        return Costs(setup.plan, sentences, on_gpu=has_gpu and not in_int8, in_int8=in_int8, on_cluster=on_cluster)

    def _planned_jobs(self) -> dict[int, PlannedJob]:
        costs = zip(self._jobs, self._projection.costs, strict=True)
        cores = self._workflow.cores
        return {job.jobid: PlannedJob(stage_of(job.rule.name), cost.seconds_on(cores)) for job, cost in costs}

    def _show_plan(self) -> str:
        parts = [
            f"Targets: {', '.join(self._setup.requested_targets) or 'no table'}.",
            messages.downloads(self._jobs),
            self._projection.table(by_rule=True),
            self._projection.total_time(self._workflow.cores),
        ]
        try:
            self._check_resources()
        except InputError as error:
            parts.append(f"On this machine it would be refused. {error}")
        print("\n\n".join(filter(None, parts)))
        return ""

    def _check_resources(self) -> None:
        workflow = self._workflow
        if not (self._projection.is_long and self._setup.config.check_resources):
            return
        self._projection.check_disk(self._setup.files.results)
        if workflow.local_exec:
            self._projection.check_memory(1 if "mem_mb" in workflow.global_resources else workflow.cores)
