"""What all records share, and how a rule reads one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from mentionvec.core.registry import Plugin
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.study import Study
from mentionvec.suite.workflow.files import Files
from mentionvec.suite.workflow.params import plugin_options, stage_hash, with_plugins
from mentionvec.suite.workflow.plan import Plan
from mentionvec.suite.workflow.setup import Setup


@dataclass(frozen=True)
class Job:
    stage: ClassVar[str]  # the command under `mentionvec stage`
    setup: Setup
    wildcards: Mapping[str, str]

    @property
    def config(self) -> Config:
        return self.setup.config

    @property
    def plan(self) -> Plan:
        return self.setup.plan

    @property
    def files(self) -> Files:
        return self.setup.files

    @property
    def study(self) -> Study:
        return self.plan.studies[self.wildcards["study"]]

    @property
    def dataset(self) -> str:
        return self.wildcards["dataset"]

    @property
    def cache(self) -> Path:
        return self.files.cache

    @property
    def plugins(self) -> list[Plugin]:
        """Those that the job calls."""
        return []

    @property
    def plugin_options(self) -> str:
        return plugin_options(self.plugins)

    @property
    def code(self) -> str:
        """As a parameter, it reruns the job when the stage's code or a plug-in changes."""
        return with_plugins(stage_hash(self.stage), self.plugins)

    def file(self, pattern: str, **changes: str) -> str:
        """The file that has this job's wildcards, or these others."""
        return pattern.format(**{**self.wildcards, **changes})


class Fields:
    """A record's fields as functions of the wildcards, which is how Snakemake takes them."""

    def __init__(self, record: type[Job], setup: Setup) -> None:
        self._record = record
        self._setup = setup

    def __getattr__(self, field: str) -> Callable[[Any], Any]:
        getattr(self._record, field)  # so that a typo fails when the rules are read
        return lambda wildcards: getattr(self._record(self._setup, dict(wildcards.items())), field)
