"""What a run does once its rules are read, before its first job, and after its last."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mentionvec.core.processor import is_x86
from mentionvec.pipeline.encoding.settings import AUTO, HALF_PRECISIONS
from mentionvec.suite.workflow import messages, runs, snakemake_patch
from mentionvec.suite.workflow.checks import check_device, has_cuda_driver, one_line_errors
from mentionvec.suite.workflow.costs import Costs
from mentionvec.suite.workflow.projection import Projection
from mentionvec.suite.workflow.setup import Setup
from mentionvec.suite.workflow.sizes import sentences_in


@dataclass(frozen=True)
class Hooks:
    setup: Setup
    workflow: Any  # Snakemake's

    def after_reading(self) -> None:
        if not self.workflow.is_main_process:
            return
        snakemake_patch.check_every_job()
        snakemake_patch.add_to_dry_run(lambda: self._projection().table())
        with one_line_errors():
            runs.check_owner(self.setup.files.work, self.setup.recorded_config)
            runs.enter(self.setup.files.work)
        if self.setup.config.estimate:
            print(self.setup.config.estimate, file=sys.stderr)

    def on_start(self) -> None:
        config = self.setup.config
        jobs = list(self.workflow.dag.needrun_jobs())
        projection = self._projection()
        if projection.is_long:
            print(projection.table(), file=sys.stderr)
        with one_line_errors():
            if self.workflow.local_exec:
                check_device(config, {job.rule.name for job in jobs})
            if projection.is_long and config.check_resources:
                self._check_resources(projection)
            runs.claim(self.setup.files.work, self.setup.recorded_config)
        downloads = messages.downloads(jobs)
        if downloads:
            print(downloads, file=sys.stderr)

    def on_success(self) -> None:
        if any(job.rule.name == "write_page" for job in self.workflow.dag.finished_jobs):
            page = self.setup.files.reports / "index.html"
            print(messages.summary(self.setup.requested_targets, page, self.setup.config))

    def _projection(self) -> Projection:
        """Of the jobs that have to run. A plan in 16 bits is taken to be for a GPU, wherever it is made."""
        setup = self.setup
        device = setup.config.device
        precision = setup.config.encoder.precision
        elsewhere = self.workflow.non_local_exec or (self.workflow.dryrun and precision in HALF_PRECISIONS)
        has_gpu = device.startswith("cuda") or (device == AUTO and (elsewhere or has_cuda_driver()))
        in_int8 = precision == "int8" or (precision == AUTO and is_x86() and not has_gpu)
        jobs = [(job.rule.name, job.wildcards_dict) for job in self.workflow.dag.needrun_jobs(exclude_finished=False)]
        summary = None if "parse_corpus" in dict(jobs) else Path(setup.files.corpus_summary)
        sentences = sentences_in(setup.config.corpus, setup.locator, summary)
        costs = Costs(setup.plan, sentences, on_gpu=has_gpu and not in_int8, in_int8=in_int8)
        return Projection(jobs, costs, setup.files.cache)

    def _check_resources(self, projection: Projection) -> None:
        projection.check_disk(self.setup.files.results)
        if self.workflow.local_exec:
            projection.check_memory(1 if "mem_mb" in self.workflow.global_resources else self.workflow.cores)
