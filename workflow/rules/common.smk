import math
import re

from snakemake.settings.types import DeploymentMethod

from mentionvec.suite.config.reading import read_config
from mentionvec.core import plugin_files
from mentionvec.core.processor import is_x86
from mentionvec.pipeline.encoding.settings import AUTO, HALF_PRECISIONS, PASSES, PASS_OF
from mentionvec.suite.tables.experiment import (
    CONCEPTS,
    CONTROLS,
    NO_STRATEGY,
    ONTOLOGY,
    Experiment,
    Maker,
    Model,
    pass_of,
    repetition_suffix,
)
from mentionvec.suite.tables.tables import config_model
from mentionvec.io.archives import ARCHIVES
from mentionvec.io.locations import read_manifest
from mentionvec.suite.papers import PAPERS, papers_with
from mentionvec.pipeline.selection.strategies import STRATEGIES, conditions, plugins_among, sources_of
from mentionvec.suite.workflow import messages
from mentionvec.suite.workflow import inputs
from mentionvec.suite.workflow import runs
from mentionvec.suite.workflow import snakemake_patch
from mentionvec.suite.workflow.checks import check_device, check_processor, check_targets, has_cuda_driver, one_line_errors
from mentionvec.suite.workflow.costs import Costs
from mentionvec.suite.workflow.resources import megabytes, minutes, placement
from mentionvec.suite.workflow.params import plugin_options, repeated_option, settings, shell_prefix, stage_hash, with_plugins
from mentionvec.suite.workflow.plan import Plan
from mentionvec.suite.workflow.projection import Projection
from mentionvec.suite.workflow.searches import planned_searches
from mentionvec.suite.workflow.sizes import encoding_shards, sentences_in

shell.prefix(shell_prefix(conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))

with one_line_errors():
    # Snakemake's own merged `config` has lost which file said what.
    CONFIG = read_config(workflow.config_settings.configfiles, workflow.config_settings.config, config_model(PAPERS))
    check_processor(CONFIG)

RESULTS = Path(CONFIG.results_dir)
WORK = RESULTS / CONFIG.name
DATASET = WORK / "{study}/{dataset}"
VECTORS = DATASET / "{strategy}/{model}/{encoding}"
LOGS = WORK / "logs"
TIMES = WORK / "times"
REPORTS = Path("reports", CONFIG.name)
# Shared by all configurations.
CACHE = RESULTS / "cache"
DOWNLOADS = RESULTS / "downloads"

RESOURCES = ROOT / "resources"
MANIFEST = read_manifest(RESOURCES / "sources.tsv")
SOURCES = inputs.WorkflowLocator(Path(CONFIG.data_dir).expanduser(), RESOURCES, DOWNLOADS, MANIFEST)
with one_line_errors():
    PLAN = Plan(CONFIG, SOURCES, papers_with(CONFIG.declared_tables))
    SEARCHES = planned_searches(PLAN)
REPORTED_CONFIG = settings(CONFIG.recorded())
CPU_ENV = str(ROOT / "envs/cpu.yaml")
DEVICE_ENV = CPU_ENV if CONFIG.device == "cpu" else str(ROOT / "envs/gpu.yaml")
# Snakemake lowers a job's threads to --cores.
MANY_THREADS = 32
# Patterns that keep apart the rules with outputs of one name.
WORD_STUDIES = "|".join(re.escape(name) for name, study in PLAN.studies.items() if study.folder != ONTOLOGY)
ONTOLOGY_STUDIES = "|".join(re.escape(name) for name, study in PLAN.studies.items() if study.folder == ONTOLOGY)


wildcard_constraints:
    study="|".join(map(re.escape, PLAN.studies)),
    dataset="[^/]+",
    strategy="|".join(map(re.escape, sorted({*STRATEGIES, *conditions()}))),
    model="[^/]+",
    shard=r"\d+",
    pass_name="|".join(PASSES),
    encoding=rf"(?:{'|'.join(PASS_OF)})(?:@-?\d+)?",


def on_device(from_gb=0, precision=None):
    return placement(CONFIG, from_gb, precision, is_cluster_job=workflow.remote_exec)


def study_of(wildcards):
    return PLAN.studies[wildcards.study]


def code_of(command, plugins=lambda _: ()):
    """Worked out only for the rules that a run needs."""
    return lambda wildcards: with_plugins(stage_hash(command), plugins(wildcards))


def options_of(plugins):
    return lambda wildcards: plugin_options(plugins(wildcards))


def searching_plugins(_):
    return plugins_among(source for search in SEARCHES for source in search.sources)


def selecting_plugins(wildcards):
    return plugins_among([wildcards.strategy])


def filtering_plugins(wildcards):
    return plugin_files.among(plugin_files.FILTER, study_of(wildcards).filters(wildcards.dataset).get("plugins", ()))


def embedding_plugins(wildcards):
    return [plugin for recipe in embedding_of(wildcards).recipes.values() for plugin in recipe.plugins]


def exporting_plugins(wildcards):
    return PLAN.word_lists[wildcards.dataset].recipe.plugins


def stamp_of(files):
    """Snakemake wouldn't track a param that takes `input`, so this asks the input's function again."""
    return lambda wildcards: SOURCES.stamp(*flatten([files(wildcards)]))


def selection_settings(wildcards):
    return settings(study_of(wildcards).selection(wildcards.dataset))


def searches_with(*sources):
    return [search for search in SEARCHES if not sources or set(sources) & set(search.sources)]


def of_searches(name, *sources):
    """A file in the folder of each dataset that wants any of these sources, or by default anything of the corpus."""
    return [str(WORK / search.study / search.dataset / name) for search in searches_with(*sources)]


def searches_for(*sources):
    listed = zip(of_searches("vocabulary.h5", *sources), searches_with(*sources))
    return settings(searches=[(file, search.sources, search.settings) for file, search in listed])


def corpus_sources(wildcards):
    return [source for source in study_of(wildcards).sources(wildcards.strategy) if source in CANDIDATES]


def corpus_candidates(wildcards):
    names = dict.fromkeys(CANDIDATES[source] for source in corpus_sources(wildcards))
    files = expand([DATASET / name for name in names], shard=CORPUS_SHARDS, **wildcards)
    return ancient(list(dict.fromkeys(files)))


def looked_up_candidates(wildcards):
    sources = [source for source in study_of(wildcards).sources(wildcards.strategy) if source in LOOKED_UP]
    return expand(rules.look_up.output, source=sources, **wildcards)


def behind_candidates(wildcards):
    """All else that decides a strategy's candidates from the corpus."""
    sources = corpus_sources(wildcards)
    return settings(
        study_of(wildcards).selection(wildcards.dataset),
        code=sorted({stage_hash(stage) for source in sources for stage in SEARCHING.get(source, ["sample-shard"])}),
        pmi_min_count=CONFIG.selection.pmi_min_count if "PMI" in sources else None,
    )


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
    if experiment.model in PLAN.vector_files:
        return rules.import_vectors.output[0].format(name=experiment.model)
    return rules.train_skipgram.output[0].format(repetition=repetition_suffix(experiment.repetition))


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
    return inputs.source_inputs("corpus", CONFIG.corpus, SOURCES)


def vector_file(wildcards):
    return SOURCES.locate(PLAN.vector_files[wildcards.name])


def word_list(wildcards):
    return SOURCES.locate(PLAN.word_lists[wildcards.dataset].word_lists[wildcards.dataset])


def ontology_files(wildcards):
    return located(study_of(wildcards).source(wildcards.dataset))


def of_folds(need):
    """The R-GCN's size follows from the graph alone, not from the vectors."""
    return lambda wildcards, input, attempt: need(wildcards, input.ontology, attempt)


def shards_of(wildcards):
    return encoding_shards(PLAN, wildcards.study, wildcards.dataset, wildcards.model, wildcards.pass_name)


def of_shard(need):
    """A need that depends on among how many jobs the input is shared."""
    return lambda wildcards, input, attempt: need(shards_of(wildcards))(wildcards, input, attempt)


def precision_pin(precision):
    return rules.choose_precision.output if precision in (AUTO, "int8") else []


def receipts_of(study, dataset, model, encoding, **_):
    job = {"study": study, "dataset": dataset, "model": model, "pass_name": pass_of(encoding)}
    return expand(rules.encode.output, shard=range(encoding_shards(PLAN, **job)), **job)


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
        dictionaries = LOOKED_UP["DEF"]() if CONFIG.definitions.files or CONFIG.definitions.url else []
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
