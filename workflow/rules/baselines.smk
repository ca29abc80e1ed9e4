job = record(sources.ImportVectors)


rule import_vectors:
    """Read a vector file once, for all tables."""
    input:
        job.source,
    output:
        FILES.imported_vectors,
    log:
        LOGS / "import_vectors/{name}.log",
    benchmark:
        TIMES / "import_vectors/{name}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(1000, per_gb=4000),
        runtime=HOOKS.minutes,
    params:
        stamp=job.stamp,
        code=job.code,
    shell:
        "python -m mentionvec stage import-vectors {input:q} --output {output:q} 2> {log:q}"


job = record(sources.TrainSkipgram)


rule train_skipgram:
    """Train skip-gram on the corpus. A job that is stopped keeps its finished epochs."""
    input:
        SETUP.shards(FILES.shard),
    output:
        FILES.skipgram,
    log:
        LOGS / "train_skipgram/skipgram{repetition}.log",
    benchmark:
        TIMES / "train_skipgram/skipgram{repetition}.tsv"
    wildcard_constraints:
        repetition=r"(\+\d+)?",
    conda:
        CPU_ENV
    threads: 1 if CONFIG.repeatable else MANY_THREADS
    resources:
        mem_mb=megabytes(2000, per_gb=600),
        runtime=HOOKS.minutes,
    params:
        settings=job.settings,
        repeatable=CONFIG.repeatable,
        code=job.code,
    shell:
        "python -m mentionvec stage train-skipgram {input:q} --settings {params.settings:q} --threads {threads}"
        " --code {params.code} --output {output:q} 2> {log:q}"
