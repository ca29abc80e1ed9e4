rule sample_shard:
    """Sample a shard's sentences for each word of a dataset: RAND, INTRO, POS and ENUM in one pass."""
    input:
        shard=WORK / "corpus/{shard}.h5",
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "candidates/sampled/{shard}.h5",
    log:
        LOGS / "sample_shard/{paper}/{dataset}/{shard}.log",
    benchmark:
        TIMES / "sample_shard/{paper}/{dataset}/{shard}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=4000,
        runtime=120,
    params:
        sources=lambda wildcards: PLAN.sampled_sources(wildcards.paper),
        settings=selection_settings,
        code=selection_code("sampling.py", "strategies.py"),
    shell:
        "python -m mentionvec stage sample-shard {params.sources} --shard {input.shard:q}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"


LOOKED_UP = {
    "HOME": lambda: rules.parse_corpus.output,
    "DEF": lambda: planning.source_inputs("definitions", config["definitions"], SOURCES),
    "GENERIC": lambda: planning.generics_inputs(config["generics"], SOURCES),
}
LOOK_UP_CODE = {"HOME": ["home.py"], "DEF": ["definitions", "stop_words.py"], "GENERIC": ["generics.py"]}


rule look_up:
    """Find each word's own article, definition or generics."""
    input:
        files=lambda wildcards: LOOKED_UP[wildcards.source](),
        within=lambda wildcards: planning.files_within(*LOOKED_UP[wildcards.source]()),
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "candidates/{source}.h5",
    log:
        LOGS / "look_up/{paper}/{dataset}/{source}.log",
    benchmark:
        TIMES / "look_up/{paper}/{dataset}/{source}.tsv"
    wildcard_constraints:
        source="|".join(LOOKED_UP),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=4000,
        runtime=240,
    params:
        # Snakemake overlooks a change in the order of inputs, and earlier definitions win.
        order=lambda wildcards: settings(files=config["definitions"]["files"]) if wildcards.source == "DEF" else "",
        settings=selection_settings,
        code=lambda wildcards: selection_code(*LOOK_UP_CODE[wildcards.source]),
    shell:
        "python -m mentionvec stage look-up {input.files:q} --source {wildcards.source}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule select_mentions:
    """Merge the candidates into each word's list of mentions, and fill a short list from RAND."""
    input:
        candidates=candidates_of,
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "{strategy}/selection.h5",
    log:
        LOGS / "select_mentions/{paper}/{dataset}/{strategy}.log",
    benchmark:
        TIMES / "select_mentions/{paper}/{dataset}/{strategy}.tsv"
    wildcard_constraints:
        strategy="(?!PROMPT/)[^/]+",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=8000,
        runtime=120,
    params:
        settings=lambda wildcards: settings(
            strategy=wildcards.strategy,
            sentences=PLAN.sentences(wildcards.paper, wildcards.dataset)[-1],
            min_sentences=PLAN.min_sentences(wildcards.paper, wildcards.dataset),
        ),
        code=selection_code("selections.py", "strategies.py"),
    shell:
        "python -m mentionvec stage select-mentions {input.candidates:q} --vocabulary {input.vocabulary:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"
