import math
import re

from snakemake.settings.types import DeploymentMethod

from mentionvec import planning, runs, snakemake_patch
from mentionvec.code_hashes import stage_hash
from mentionvec.config_check import check_config
from mentionvec.encoding.settings import PASS_OF
from mentionvec.experiments import Plan
from mentionvec.needs import device_of, gpus, megabytes, minutes
from mentionvec.planning import one_line_errors, settings
from mentionvec.selection.strategies import SAMPLED, STRATEGIES, sources_of
from mentionvec.sources import read_manifest
from mentionvec.targets import (
    BASELINE,
    CONCEPTS,
    CONTROLS,
    FULL,
    NO_STRATEGY,
    ONTOLOGY,
    PAPERS,
    RECIPE,
    WHOLE,
    Experiment,
)

shell.prefix(planning.shell_prefix(conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))

with one_line_errors():
    check_config(config, ROOT / "workflow/schemas/config.schema.yaml")

RESULTS = Path(config["results_dir"])
WORK = RESULTS / config["name"]
DATASET = WORK / "{paper}/{dataset}"
VECTORS = DATASET / "{strategy}/{model}/{encoding}"
LOGS = WORK / "logs"
TIMES = WORK / "times"
REPORTS = Path("reports", config["name"])
# Shared by all configurations.
CACHE = RESULTS / "cache"
DOWNLOADS = RESULTS / "downloads"

RESOURCES = ROOT / "resources"
MANIFEST = read_manifest(RESOURCES / "sources.tsv")
SOURCES = planning.WorkflowLocator(Path(config["data_dir"]).expanduser(), RESOURCES, DOWNLOADS, MANIFEST)
with one_line_errors():
    PLAN = Plan(config, SOURCES)
REPORTED_CONFIG = settings(planning.reported_config(config))
CPU_ENV = str(ROOT / "envs/cpu.yaml")
DEVICE_ENV = CPU_ENV if config["device"] == "cpu" else str(ROOT / "envs/gpu.yaml")
# Snakemake lowers a job's threads to --cores.
MANY_THREADS = 32
# Patterns that keep apart the rules with outputs of one name.
WORD_PAPERS = "|".join(paper for paper in PAPERS if paper != ONTOLOGY)
WORD_LISTS = "|".join(map(re.escape, PLAN.best.word_lists)) or "(?!)"


wildcard_constraints:
    paper="|".join(PAPERS),
    dataset="[^/]+",
    strategy="|".join(STRATEGIES).replace("+", r"\+"),
    model="[^/]+",
    shard=r"\d+",
    pass_name="masked|unmasked",
    encoding="MASK|LAST|AVG",


def code_of(command):
    """Worked out only for the rules that a run needs."""
    return lambda _: stage_hash(command)


def stamp_of(files):
    """Snakemake wouldn't track a param that takes `input`, so this asks the input's function again."""
    return lambda wildcards: SOURCES.stamp(*flatten([files(wildcards)]))


def selection_settings(wildcards):
    return settings(PLAN.selection(wildcards.paper, wildcards.dataset))


def candidates_of(wildcards):
    by_shard = dict.fromkeys(SAMPLED, rules.sample_shard.output) | {"PMI": rules.sample_shard_by_pmi.output}
    files = (
        expand(by_shard.get(source, rules.look_up.output), source=source, shard=CORPUS_SHARDS, **wildcards)
        for source in PLAN.sources(wildcards.paper, wildcards.strategy)
    )
    return list(dict.fromkeys(flatten(files)))


def located(source):
    return [SOURCES.locate(name) for name in source.files] if source else []


def outside_nouns(wildcards):
    nouns = PLAN.source(wildcards.paper, wildcards.dataset).nouns
    return [SOURCES.locate(nouns)] if nouns else []


def outside_model(wildcards):
    drawn = PLAN.source(wildcards.paper, wildcards.dataset).draws_outside_nouns
    return expand(rules.fetch_model.output, model=PLAN.model_of(wildcards.paper)) if drawn else []


def scored_dataset(wildcards):
    in_domain = wildcards.table.removesuffix(FULL) == "9"
    return expand(rules.split_in_domain.output if in_domain else rules.read_dataset.output.dataset, **wildcards)


def scored_vectors(experiment):
    if experiment.model == CONTROLS:
        return []
    if experiment.encoding != BASELINE:
        return str(VECTORS / "words.h5").format(**vars(experiment.pooled))
    imported = experiment.model in PLAN.li2021.vector_files
    return (rules.import_vectors if imported else rules.train_skipgram).output[0].format(name=experiment.model)


def scored_selection(wildcards):
    """Rows are scored on the words that the corpus covers, which are the same for all strategies."""
    if wildcards.paper.endswith(FULL) or wildcards.paper == WHOLE:
        return []
    strategy = "RAND" if wildcards.strategy == NO_STRATEGY else wildcards.strategy
    return expand(rules.select_mentions.output, **{**wildcards, "strategy": strategy})


def dataset_files(wildcards):
    return located(PLAN.source(wildcards.paper, wildcards.dataset))


def member_files(wildcards):
    return located(PLAN.source(wildcards.paper, wildcards.dataset).members)


def corpus_files(_=None):
    return planning.source_inputs("corpus", config["corpus"], SOURCES)


def vector_file(wildcards):
    return SOURCES.locate(PLAN.li2021.vector_files[wildcards.name])


def word_list(wildcards):
    return SOURCES.locate(PLAN.best.word_lists[wildcards.dataset])


def ontology_files(wildcards):
    return located(PLAN.source(ONTOLOGY, wildcards.dataset))


def of_folds(need):
    """The R-GCN's size follows from the graph alone, not from the vectors."""
    return lambda wildcards, input, attempt: need(wildcards, input.ontology, attempt)
