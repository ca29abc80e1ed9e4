from functools import cache

from mentionvec import targets
from mentionvec.targets import EXAMPLE_TABLES, FIGURES, SIZE_TABLES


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


def input_files(experiments, *more_recipes):
    used = {source for e in experiments if e.encoding in PASS_OF for source in sources_of(e.strategy)}
    for paper in {e.paper for e in experiments if e.encoding == RECIPE} | {*more_recipes}:
        used.update(*(PLAN.sources(paper, strategy) for strategy in PLAN.best.views(paper).selections))
    files = [SOURCES.locate(name) for name in PLAN.input_names(experiments)]
    files += corpus_files() if used - {"DEF", "GENERIC"} else []
    return files + [file for source in ("DEF", "GENERIC") if source in used for file in LOOKED_UP[source]()]


@cache
def provenance_of_run():
    experiments = PLAN.experiments_behind(*requested_targets())
    encoded = [e for e in experiments if e.encoding in PASS_OF]
    files = [file for name in input_files(experiments) for file in planning.files_within(name) or [name]]
    shards = range(config["encoder"]["shards"])
    receipts = (
        expand(rules.encode.output, pass_name=PASS_OF[e.encoding], shard=shards, **vars(e.pooled)) for e in encoded
    )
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
