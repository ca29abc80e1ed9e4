from snakemake.settings.types import DeploymentMethod

from mentionvec import planning, targets
from mentionvec.encoding.settings import PASS_OF
from mentionvec.experiments import Plan
from mentionvec.planning import code_hash, settings
from mentionvec.selection.strategies import SAMPLED, STRATEGIES, sources_of
from mentionvec.sources import Locator, read_manifest
from mentionvec.targets import BASELINE, EXAMPLE_TABLES, FIGURES, FULL, NO_STRATEGY, PAPERS, SIZE_TABLES, Experiment

shell.prefix(planning.shell_prefix(conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method))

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
SOURCES = Locator(Path(config["data_dir"]).expanduser(), RESOURCES, DOWNLOADS, read_manifest(RESOURCES / "sources.tsv"))
PLAN = Plan(config, SOURCES)
REPORTED_CONFIG = settings(planning.reported_config(config))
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
    return settings(PLAN.selection(wildcards.paper, wildcards.dataset))


def candidates_of(wildcards):
    by_shard = dict.fromkeys(SAMPLED, rules.sample_shard.output) | {"PMI": rules.sample_shard_by_pmi.output}
    files = (
        expand(by_shard.get(source, rules.look_up.output), source=source, shard=CORPUS_SHARDS, **wildcards)
        for source in sources_of(wildcards.strategy)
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
    if experiment.encoding != BASELINE:
        return str(VECTORS / "words.h5").format(**vars(experiment))
    imported = experiment.model in PLAN.li2021.vector_files
    return (rules.import_vectors if imported else rules.train_skipgram).output[0].format(name=experiment.model)


def scored_selection(wildcards):
    """Rows are scored on the words that the corpus covers, which are the same for all strategies."""
    if wildcards.paper.endswith(FULL):
        return []
    strategy = "RAND" if wildcards.strategy == NO_STRATEGY else wildcards.strategy
    return expand(rules.select_mentions.output, **{**wildcards, "strategy": strategy})


def scores_of(*names):
    return [rules.score_vectors.output[0].format(**vars(experiment)) for experiment in PLAN.experiments_of(*names)]


def example_inputs(name):
    """All come from the example's dataset. Only Table 1 needs no vectors."""
    where = {
        "paper": "li2021",
        "dataset": PLAN.li2021.examples[name]["dataset"],
        "strategy": "RAND",
        "model": PLAN.li2021_model,
    }
    files = {
        "selection": expand(rules.select_mentions.output, **where),
        "model": expand(rules.fetch_model.output, **where),
    }
    if name == "table1":
        return files
    rows = [e for e in PLAN.experiments_of("li2021_table3") if e.dataset == where["dataset"]]
    return files | {
        "dataset": expand(rules.read_dataset.output.dataset, **where),
        "scores": [rules.score_vectors.output[0].format(**vars(row)) for row in rows],
        "vectors": [scored_vectors(row) for row in rows],
        "ranks": expand(rules.rank_mentions.output, encoding="MASK", **where),
        "receipts": expand(rules.encode.output, pass_name="masked", shard=0, **where) if name == "figure1" else [],
    }


def size_inputs(name):
    datasets = PLAN.li2021.of_kinds(*SIZE_TABLES[name])
    return {
        "full": expand(rules.read_dataset.output.dataset, paper=f"li2021{FULL}", dataset=datasets),
        "used": expand(rules.read_dataset.output.dataset, paper="li2021", dataset=datasets),
        "selections": expand(rules.select_mentions.output, paper="li2021", dataset=datasets, strategy="RAND"),
    }


def example_content(target):
    return [] if target in targets.SCORE_TARGETS else [REPORTS / targets.example_file(target)]


def requested_targets():
    """Snakemake knows them only after it has read the rules, so call this from an input function."""
    return PLAN.targets_among(workflow.dag_settings.targets)


def target_files(target):
    """Asking for the scores too keeps a committed report from passing for a finished run."""
    if target not in PLAN.targets:
        raise WorkflowError(f"{target}: the config gives this target no datasets, strategies or models")
    return [*scores_of(target), *(REPORTS / name for name in targets.report_files(target))]


def provenance_of_run():
    experiments = PLAN.experiments_behind(*requested_targets())
    encoded = [e for e in experiments if e.encoding in PASS_OF]
    used = {source for e in encoded for source in sources_of(e.strategy)}
    files = [SOURCES.locate(name) for name in PLAN.input_names(experiments)]
    files += planning.source_inputs("corpus", config["corpus"], SOURCES) if encoded else []
    files += [file for source in ("DEF", "GENERIC") if source in used for file in LOOKED_UP[source]()]
    files = [file for name in files for file in planning.files_within(name) or [name]]
    shards = range(config["encoder"]["shards"])
    receipts = (expand(rules.encode.output, pass_name=PASS_OF[e.encoding], shard=shards, **vars(e)) for e in encoded)
    return {
        "targets": requested_targets(),
        "papers": sorted({e.paper for e in experiments}),
        "models": expand(
            rules.fetch_model.output, model=sorted({e.model for e in experiments if e.encoding != BASELINE})
        ),
        "sources": planning.shown_names(files, SOURCES),
        "receipts": sorted(set(flatten(receipts))),
        "times": str(TIMES),
    }
