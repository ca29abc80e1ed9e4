from snakemake.settings.types import DeploymentMethod

from mentionvec import planning
from mentionvec.encoding.settings import PASS_OF
from mentionvec.experiments import NO_STRATEGY, PAPERS, Experiment, Plan
from mentionvec.planning import code_hash, settings
from mentionvec.selection.strategies import SAMPLED, STRATEGIES, sources_of
from mentionvec.sources import Locator, read_manifest

PLAN = Plan(config)
shell.prefix(planning.shell_prefix(conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))

RESULTS = Path(config["results_dir"])
WORK = RESULTS / config["name"]
DATASET = WORK / "{paper}/{dataset}"
VECTORS = DATASET / "{strategy}/{model}/{encoding}"
LOGS = WORK / "logs"
REPORTS = Path("reports", config["name"])
# Shared by all configurations.
CACHE = RESULTS / "cache"
DOWNLOADS = RESULTS / "downloads"

RESOURCES = ROOT / "resources"
SOURCES = Locator(Path(config["data_dir"]).expanduser(), RESOURCES, DOWNLOADS, read_manifest(RESOURCES / "sources.tsv"))
CPU_ENV = str(ROOT / "envs/cpu.yaml")
GPU_ENV = str(ROOT / "envs/gpu.yaml")
# Snakemake lowers a job's threads to --cores.
MANY_THREADS = 32


wildcard_constraints:
    paper="|".join(PAPERS),
    dataset="[^/]+",
    strategy="|".join(STRATEGIES).replace("+", r"\+"),
    model="[^/]+",
    shard=r"\d+",
    pass_name="masked|unmasked",
    encoding="MASK|LAST|AVG",
