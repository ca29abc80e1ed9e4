rule sample_shard:
    """Sample a shard's sentences for each word of a dataset: RAND, INTRO, POS and ENUM in one pass."""
    input:
        shard=WORK / "corpus/{shard}.h5",
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "candidates/sampled/{shard}.h5",
    log:
        LOGS / "sample_shard/{study}/{dataset}/{shard}.log",
    benchmark:
        TIMES / "sample_shard/{study}/{dataset}/{shard}.tsv"
    group:
        "sample_shard"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=10000),
        runtime=minutes(10, per_gb=120),
    params:
        sources=lambda wildcards: study_of(wildcards).sampled_sources(),
        settings=selection_settings,
        code=code_of("sample-shard"),
    shell:
        "python -m mentionvec stage sample-shard {params.sources} --shard {input.shard:q}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"


LOOKED_UP = {
    "HOME": lambda: rules.parse_corpus.output,
    "DEF": lambda: inputs.source_inputs("definitions", config["definitions"], SOURCES),
    "GENERIC": lambda: inputs.generics_inputs(config["generics"], SOURCES),
}
LOOK_UP_CODE = {"HOME": "selection.home", "DEF": "selection.definitions.sentences", "GENERIC": "selection.generics"}


rule look_up:
    """Find each word's own article, definition or generics."""
    input:
        files=lambda wildcards: LOOKED_UP[wildcards.source](),
        within=lambda wildcards: inputs.files_within(*LOOKED_UP[wildcards.source]()),
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "candidates/{source}.h5",
    log:
        LOGS / "look_up/{study}/{dataset}/{source}.log",
    benchmark:
        TIMES / "look_up/{study}/{dataset}/{source}.tsv"
    wildcard_constraints:
        source="|".join(LOOKED_UP),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes(20, per_gb=10),
    params:
        stamp=stamp_of(lambda wildcards: [] if wildcards.source == "HOME" else LOOKED_UP[wildcards.source]()),
        settings=selection_settings,
        code=lambda w: stage_hash("look-up", without=[m for source, m in LOOK_UP_CODE.items() if source != w.source]),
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
        LOGS / "select_mentions/{study}/{dataset}/{strategy}.log",
    benchmark:
        TIMES / "select_mentions/{study}/{dataset}/{strategy}.tsv"
    wildcard_constraints:
        strategy="(?!PROMPT/)[^/]+",
    group:
        "select_mentions"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=1500),
        runtime=minutes(10, per_gb=10),
    params:
        settings=lambda wildcards: settings(
            strategy=wildcards.strategy,
            sentences=study_of(wildcards).sentences(wildcards.dataset)[-1],
            min_sentences=study_of(wildcards).min_sentences(wildcards.dataset),
        ),
        code=code_of("select-mentions"),
    shell:
        "python -m mentionvec stage select-mentions {input.candidates:q} --vocabulary {input.vocabulary:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"
