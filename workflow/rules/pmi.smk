rule count_pairs:
    """Count the sentences of a shard that hold a word together with a token."""
    input:
        shard=WORK / "corpus/{shard}.h5",
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        temp(DATASET / "pairs/{shard}.h5"),
    log:
        LOGS / "count_pairs/{study}/{dataset}/{shard}.log",
    benchmark:
        TIMES / "count_pairs/{study}/{dataset}/{shard}.tsv"
    group:
        "count_pairs"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=2000),
        runtime=minutes(10, per_gb=120),
    params:
        settings=settings({key: config["selection"][key] for key in ("min_tokens", "max_tokens")}),
        code=code_of("count-pairs"),
    shell:
        "python -m mentionvec stage count-pairs --shard {input.shard:q} --vocabulary {input.vocabulary:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule rank_neighbours:
    """Sum the shards' counts, and keep each word's neighbours with the highest PMI."""
    input:
        counts=expand(rules.count_pairs.output, shard=CORPUS_SHARDS, allow_missing=True),
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "neighbours.h5",
    log:
        LOGS / "rank_neighbours/{study}/{dataset}.log",
    benchmark:
        TIMES / "rank_neighbours/{study}/{dataset}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(3000, per_gb=50),
        runtime=minutes(10, per_gb=5),
    params:
        min_count=config["selection"]["pmi_min_count"],
        code=code_of("rank-neighbours"),
    shell:
        "python -m mentionvec stage rank-neighbours {input.counts:q} --vocabulary {input.vocabulary:q}"
        " --min-count {params.min_count} --output {output:q} 2> {log:q}"


rule sample_shard_by_pmi:
    """Sample a shard's sentences for each word and each of its neighbours."""
    input:
        shard=WORK / "corpus/{shard}.h5",
        neighbours=rules.rank_neighbours.output,
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "candidates/PMI/{shard}.h5",
    log:
        LOGS / "sample_shard_by_pmi/{study}/{dataset}/{shard}.log",
    benchmark:
        TIMES / "sample_shard_by_pmi/{study}/{dataset}/{shard}.tsv"
    group:
        "sample_shard_by_pmi"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=10000),
        runtime=minutes(10, per_gb=120),
    params:
        settings=selection_settings,
        code=code_of("sample-shard-by-pmi"),
    shell:
        "python -m mentionvec stage sample-shard-by-pmi --shard {input.shard:q} --neighbours {input.neighbours:q}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"
