job = record(selection.RankNeighbours)


rule rank_neighbours:
    """Sum the shards' counts, and keep each word's neighbours with the highest PMI."""
    input:
        counts=SETUP.shards(FILES.pair_counts),
        vocabularies=job.vocabularies,
    output:
        FILES.neighbours,
    log:
        LOGS / "rank_neighbours.log",
    benchmark:
        TIMES / "rank_neighbours.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(3000, per_gb=50),
        runtime=HOOKS.minutes,
    params:
        searches=job.searches,
        min_count=CONFIG.selection.pmi_min_count,
        code=job.code,
    shell:
        "python -m mentionvec stage rank-neighbours {input.counts:q} --searches {params.searches:q}"
        " --min-count {params.min_count} --output {output:q} 2> {log:q}"


if SETUP.searches_for("PMI"):

    job = record(selection.SampleShardByPmi)

    rule sample_shard_by_pmi:
        """Sample a shard's sentences for each word of all datasets, and each of its neighbours."""
        input:
            shard=FILES.shard,
            neighbours=FILES.neighbours,
            vocabularies=job.vocabularies,
        output:
            temp(SETUP.of_searches(FILES.pmi_candidates, "PMI")),
        log:
            LOGS / "sample_shard_by_pmi/{shard}.log",
        benchmark:
            TIMES / "sample_shard_by_pmi/{shard}.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(2000, per_gb=10000 * PLAN.most_seeds),
            runtime=HOOKS.minutes,
        params:
            searches=job.searches,
            code=job.code,
        shell:
            "python -m mentionvec stage sample-shard-by-pmi {output:q} --shard {input.shard:q}"
            " --neighbours {input.neighbours:q} --searches {params.searches:q} 2> {log:q}"

    job = record(selection.MergePmiCandidates)

    rule merge_pmi_candidates:
        """Keep each dataset's best candidates by PMI of all shards, which are a small part of them."""
        input:
            job.parts,
        output:
            SETUP.of_searches(FILES.merged_pmi_candidates, "PMI"),
        log:
            LOGS / "merge_pmi_candidates.log",
        benchmark:
            TIMES / "merge_pmi_candidates.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(2000, per_gb=1000, most=12_000),
            runtime=HOOKS.minutes,
        params:
            parts=job.part_options,
            searches=job.searches,
            code=job.code,
        shell:
            "python -m mentionvec stage merge-candidates {output:q} {params.parts} --searches {params.searches:q}"
            " 2> {log:q}"
