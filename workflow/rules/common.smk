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


def selection_code(*modules):
    return code_hash(*(f"selection/{module}" for module in ("finder.py", "candidates.py", "jobs.py", *modules)))


def selection_settings(wildcards):
    return settings(PLAN.selection(wildcards.paper))


def candidates_of(wildcards):
    by_shard = dict.fromkeys(SAMPLED, rules.sample_shard.output) | {"PMI": rules.sample_shard_by_pmi.output}
    files = (
        expand(by_shard.get(source, rules.look_up.output), source=source, shard=CORPUS_SHARDS, **wildcards)
        for source in sources_of(wildcards.strategy)
    )
    return list(dict.fromkeys(flatten(files)))


def scored_selection(wildcards):
    """Rows are scored on the words that the corpus covers, which are the same for all strategies."""
    if wildcards.table == "3-full":
        return []
    strategy = "RAND" if wildcards.encoding == "STATIC" else wildcards.strategy
    return expand(rules.select_mentions.output, **{**wildcards, "strategy": strategy})


def scores_of(*targets):
    return [rules.score_vectors.output[0].format(**vars(experiment)) for experiment in PLAN.experiments_of(*targets)]


def target_files(target):
    """Asking for the scores too keeps a committed report from passing for a finished run."""
    if target not in PLAN.targets:
        raise WorkflowError(f"{target}: the config gives this table no datasets, strategies or models")
    name = target.replace("_", "-")
    plots = [REPORTS / f"{name}.svg"] if target == "wang2022_poster1" else []
    return [*scores_of(target), REPORTS / f"{name}.md", *plots]
