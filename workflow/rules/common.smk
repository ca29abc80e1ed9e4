# A rule names its files. What depends on the config comes from its record, in `mentionvec.suite.workflow.jobs`.

import math
from functools import partial

from snakemake.settings.types import DeploymentMethod

from mentionvec.core.bundled import RESOURCES
from mentionvec.io.archives import ARCHIVES
from mentionvec.suite.config.reading import read_config
from mentionvec.suite.tables.experiment import Maker
from mentionvec.suite.workflow.checks import check_processor, check_targets, one_line_errors
from mentionvec.suite.workflow.hooks import Hooks
from mentionvec.suite.workflow.jobs import recipes
from mentionvec.suite.workflow.jobs import scores
from mentionvec.suite.workflow.jobs import selection
from mentionvec.suite.workflow.jobs import sources
from mentionvec.suite.workflow.jobs import vectors
from mentionvec.suite.workflow.jobs import report as reporting
from mentionvec.suite.workflow.jobs.job import Fields
from mentionvec.suite.workflow.params import shell_prefix
from mentionvec.suite.workflow.resources import megabytes, parsing_megabytes, placement
from mentionvec.suite.workflow.setup import LOOKED_UP, Setup, one_of

shell.prefix(shell_prefix(conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))

with one_line_errors():
    # Snakemake's own merged `config` has lost which file said what.
    CONFIG = read_config(workflow.config_settings.configfiles, workflow.config_settings.config)
    check_processor(CONFIG)
    SETUP = Setup(CONFIG, requested=lambda: workflow.dag_settings.targets)

HOOKS = Hooks(SETUP, workflow)
PLAN = SETUP.plan
FILES = SETUP.files
LOGS = FILES.logs
TIMES = FILES.times
REPORTS = FILES.reports
CPU_ENV = SETUP.cpu_environment
DEVICE_ENV = SETUP.device_environment
# Snakemake lowers a job's threads to --cores.
MANY_THREADS = 32

record = partial(Fields, setup=SETUP)
on_device = partial(placement, CONFIG, is_cluster_job=workflow.remote_exec)

workflow.global_wildcard_constraints(**SETUP.constraints)
