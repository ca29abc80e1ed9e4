import math
import re

from snakemake.settings.types import DeploymentMethod

from mentionvec.encoding.settings import PASS_OF
from mentionvec.experiments.experiment import (
    CONCEPTS,
    CONTROLS,
    NO_STRATEGY,
    ONTOLOGY,
    Experiment,
    Maker,
    Model,
    slug,
)
from mentionvec.experiments.results import is_demo
from mentionvec.io.archives import ARCHIVES
from mentionvec.io.locating import read_manifest
from mentionvec.papers import PAPERS
from mentionvec.selection.strategies import SAMPLED, STRATEGIES, sources_of
from mentionvec.workflow import announcements, inputs, runs, snakemake_patch
from mentionvec.workflow.config_check import check_config, one_line_errors
from mentionvec.workflow.needs import megabytes, minutes, placement
from mentionvec.workflow.params import reported_config, settings, shell_prefix, stage_hash
from mentionvec.workflow.plan import Plan

shell.prefix(shell_prefix(conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))

with one_line_errors():
    check_config(
        config, ROOT / "workflow/schemas/config.schema.yaml", {paper.tables[0].study.paper for paper in PAPERS}
    )

RESULTS = Path(config["results_dir"])
WORK = RESULTS / config["name"]
DATASET = WORK / "{study}/{dataset}"
VECTORS = DATASET / "{strategy}/{model}/{encoding}"
LOGS = WORK / "logs"
TIMES = WORK / "times"
REPORTS = Path("reports", config["name"])
# Shared by all configurations.
CACHE = RESULTS / "cache"
DOWNLOADS = RESULTS / "downloads"

RESOURCES = ROOT / "resources"
MANIFEST = read_manifest(RESOURCES / "sources.tsv")
SOURCES = inputs.WorkflowLocator(Path(config["data_dir"]).expanduser(), RESOURCES, DOWNLOADS, MANIFEST)
with one_line_errors():
    PLAN = Plan(config, SOURCES, PAPERS)
REPORTED_CONFIG = settings(reported_config(config))
CPU_ENV = str(ROOT / "envs/cpu.yaml")
DEVICE_ENV = CPU_ENV if config["device"] == "cpu" else str(ROOT / "envs/gpu.yaml")
# Snakemake lowers a job's threads to --cores.
MANY_THREADS = 32
# Patterns that keep apart the rules with outputs of one name.
WORD_STUDIES = "|".join(study for study in PLAN.studies if study != ONTOLOGY)


wildcard_constraints:
    study="|".join(PLAN.studies),
    dataset="[^/]+",
    strategy="|".join(STRATEGIES).replace("+", r"\+"),
    model="[^/]+",
    shard=r"\d+",
    pass_name="masked|unmasked",
    encoding="MASK|LAST|AVG",


def on_device(from_gb=0):
    return placement(config, from_gb, is_cluster_job=workflow.remote_exec)


def study_of(wildcards):
    return PLAN.studies[wildcards.study]


def code_of(command):
    """Worked out only for the rules that a run needs."""
    return lambda _: stage_hash(command)


def stamp_of(files):
    """Snakemake wouldn't track a param that takes `input`, so this asks the input's function again."""
    return lambda wildcards: SOURCES.stamp(*flatten([files(wildcards)]))


def selection_settings(wildcards):
    return settings(study_of(wildcards).selection(wildcards.dataset))


def candidates_of(wildcards):
    by_shard = dict.fromkeys(SAMPLED, rules.sample_shard.output) | {"PMI": rules.sample_shard_by_pmi.output}
    files = (
        expand(by_shard.get(source, rules.look_up.output), source=source, shard=CORPUS_SHARDS, **wildcards)
        for source in study_of(wildcards).sources(wildcards.strategy)
    )
    return list(dict.fromkeys(flatten(files)))


def located(source):
    return [SOURCES.locate(name) for name in source.files] if source else []


def outside_nouns(wildcards):
    nouns = study_of(wildcards).source(wildcards.dataset).nouns
    return [SOURCES.locate(nouns)] if nouns else []


def outside_model(wildcards):
    drawn = study_of(wildcards).source(wildcards.dataset).draws_outside_nouns
    return expand(rules.fetch_model.output, model=study_of(wildcards).model.folder) if drawn else []


def scored_dataset(wildcards):
    in_domain = PLAN.is_in_domain(Experiment(**wildcards))
    return expand(rules.split_in_domain.output if in_domain else rules.read_dataset.output.dataset, **wildcards)


def scored_vectors(experiment):
    if experiment.model == CONTROLS:
        return []
    if experiment.maker is not Maker.FILE:
        return str(VECTORS / "words.h5").format(**vars(experiment.pooled))
    imported = experiment.model in PLAN.vector_files
    return (rules.import_vectors if imported else rules.train_skipgram).output[0].format(name=experiment.model)


def scored_selection(wildcards):
    """Rows are scored on the words that the corpus covers, which are the same for all strategies."""
    if study_of(wildcards).whole_datasets:
        return []
    strategy = "RAND" if wildcards.strategy == NO_STRATEGY else wildcards.strategy
    return expand(rules.select_mentions.output, **{**wildcards, "strategy": strategy})


def dataset_files(wildcards):
    return located(study_of(wildcards).source(wildcards.dataset))


def member_files(wildcards):
    return located(study_of(wildcards).source(wildcards.dataset).members)


def corpus_files(_=None):
    return inputs.source_inputs("corpus", config["corpus"], SOURCES)


def vector_file(wildcards):
    return SOURCES.locate(PLAN.vector_files[wildcards.name])


def word_list(wildcards):
    return SOURCES.locate(PLAN.word_lists[wildcards.dataset].word_lists[wildcards.dataset])


def ontology_files(wildcards):
    return located(PLAN.studies[ONTOLOGY].source(wildcards.dataset))


def of_folds(need):
    """The R-GCN's size follows from the graph alone, not from the vectors."""
    return lambda wildcards, input, attempt: need(wildcards, input.ontology, attempt)


def embedding_of(wildcards):
    return study_of(wildcards).embedding(wildcards.encoding)


def embedded_selections(wildcards):
    """A row with settings of its own reads no corpus."""
    strategies = embedding_of(wildcards).selections if wildcards.encoding == Maker.RECIPE else ()
    return expand(rules.select_mentions.output, strategy=strategies, **wildcards)


def embedded_words(wildcards):
    is_whole = study_of(wildcards).whole_datasets or wildcards.encoding != Maker.RECIPE
    return DATASET / ("vocabulary.h5" if is_whole else "RAND/selection.h5")


def recipe_inputs(study, encoding):
    """The files that recipes read besides selections: their dictionaries, and the pins of the models they name."""
    job = study.embedding(encoding)
    reads_senses = any(recipe.senses for recipe in job.recipes.values())
    selects_definitions = encoding != Maker.RECIPE and any("DEF" in recipe.sources for recipe in job.recipes.values())
    if not (reads_senses or selects_definitions):
        dictionaries = []
    elif job.dictionaries is None:
        dictionaries = LOOKED_UP["DEF"]() if config["definitions"]["files"] or config["definitions"]["url"] else []
    else:
        dictionaries = [SOURCES.locate(name) for name in job.dictionaries]
    pins = expand(rules.fetch_model.output, model=[Model(name).folder for name in job.models])
    return {"dictionaries": dictionaries, "models": pins}


def word_list_inputs(wildcards):
    """A recipe without senses reads the config's own definitions, generics and corpus."""
    study = PLAN.word_lists[wildcards.dataset]
    files = recipe_inputs(study, Maker.RECIPE)
    sources = {source for strategy in study.recipe.selections for source in study.sources(strategy)}
    files["dictionaries"] = files["dictionaries"] or (LOOKED_UP["DEF"]() if "DEF" in sources else [])
    files["generics"] = LOOKED_UP["GENERIC"]() if "GENERIC" in sources else []
    return files | {"corpus": corpus_files() if sources - {"DEF", "GENERIC"} else []}
