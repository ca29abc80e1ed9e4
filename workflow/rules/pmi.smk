rule rank_neighbours:
    """Sum the shards' counts, and keep each word's neighbours with the highest PMI."""
    input:
        counts=expand(WORK / "pairs/{shard}.h5", shard=CORPUS_SHARDS),
        vocabularies=of_searches("vocabulary.h5", "PMI"),
    output:
        WORK / "neighbours.h5",
    log:
        LOGS / "rank_neighbours.log",
    benchmark:
        TIMES / "rank_neighbours.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(3000, per_gb=50),
        runtime=minutes(10, per_gb=5),
    params:
        searches=lambda _: searches_for("PMI"),
        min_count=CONFIG.selection.pmi_min_count,
        code=code_of("rank-neighbours"),
    shell:
        "python -m mentionvec stage rank-neighbours {input.counts:q} --searches {params.searches:q}"
        " --min-count {params.min_count} --output {output:q} 2> {log:q}"


if searches_with("PMI"):

    rule sample_shard_by_pmi:
        """Sample a shard's sentences for each word of all datasets, and each of its neighbours."""
        input:
            shard=WORK / "corpus/{shard}.h5",
            neighbours=rules.rank_neighbours.output,
            vocabularies=of_searches("vocabulary.h5", "PMI"),
        output:
            of_searches(CANDIDATES["PMI"], "PMI"),
        log:
            LOGS / "sample_shard_by_pmi/{shard}.log",
        benchmark:
            TIMES / "sample_shard_by_pmi/{shard}.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(2000, per_gb=10000 * PLAN.most_seeds),
            runtime=minutes(10, per_gb=120 * PLAN.most_seeds),
        params:
            searches=lambda _: searches_for("PMI"),
            code=code_of("sample-shard-by-pmi"),
        shell:
            "python -m mentionvec stage sample-shard-by-pmi {output:q} --shard {input.shard:q}"
            " --neighbours {input.neighbours:q} --searches {params.searches:q} 2> {log:q}"
