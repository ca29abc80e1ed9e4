FILTER = CONFIG.filter
# The pool's size from which a GPU pays. HNSW never uses one.
GPU_FILTER_GB = math.inf if FILTER.backend == "hnsw" else 0.01


job = record(vectors.RankMentions)


rule rank_mentions:
    """Find each mention's idiosyncrasy rank, which decides its fate for every k."""
    input:
        # The pool is gathered again for any average's sake, so this job watches what the pool is made from.
        pool=ancient(FILES.mention_vectors),
        model=FILES.model,
        precision=job.precision_pin,
        selection=FILES.selection,
    output:
        FILES.ranks,
    log:
        LOGS / "rank_mentions/{study}/{dataset}/{strategy}/{model}/{encoding}.log",
    benchmark:
        TIMES / "rank_mentions/{study}/{dataset}/{strategy}/{model}/{encoding}.tsv"
    conda:
        DEVICE_ENV
    threads: MANY_THREADS
    resources:
        **on_device(GPU_FILTER_GB),
        mem_mb=megabytes(2500, per_gb=2000, most=2500 + FILTER.memory_mb),
        runtime=HOOKS.minutes,
        echo=HOOKS.echo,
        search_mb=FILTER.memory_mb,
    params:
        settings=job.settings,
        gathering=job.gathering,
        code=job.code,
    shell:
        "python -m mentionvec stage rank-mentions --pool {input.pool:q} --settings {params.settings:q}"
        " --device {resources.device:q} --memory-mb {resources.search_mb} --output {output:q}"
        " 2>&1 | tee {log:q} >{resources.echo}"


job = record(vectors.AverageMentions)


rule average_mentions:
    """Make the word vectors for each number of sentences: of all mentions, and for each setting of each filter."""
    input:
        pool=FILES.mention_vectors,
        ranks=job.ranks,
    output:
        FILES.word_vectors,
    log:
        LOGS / "average_mentions/{study}/{dataset}/{strategy}/{model}/{encoding}.log",
    benchmark:
        TIMES / "average_mentions/{study}/{dataset}/{strategy}/{model}/{encoding}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=100),
        runtime=HOOKS.minutes,
    params:
        settings=job.settings,
        plugins=job.plugin_options,
        code=job.code,
    shell:
        "python -m mentionvec stage average-mentions {input.ranks:q} --pool {input.pool:q} {params.plugins}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"
