rule import_vectors:
    """Read a vector file once, for all tables."""
    input:
        vector_file,
    output:
        WORK / "baselines/{name}.h5",
    log:
        LOGS / "import_vectors/{name}.log",
    benchmark:
        TIMES / "import_vectors/{name}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(1000, per_gb=4000),
        runtime=minutes(10, per_gb=20),
    params:
        stamp=stamp_of(vector_file),
        code=code_of("import-vectors"),
    shell:
        "python -m mentionvec stage import-vectors {input:q} --output {output:q} 2> {log:q}"


rule train_skipgram:
    """Train skip-gram on the corpus. A job that is stopped keeps its finished epochs."""
    input:
        rules.parse_corpus.output.shards,
    output:
        WORK / "skipgram{repetition}.h5",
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
        runtime=minutes(20, per_gb=100),
    params:
        settings=lambda w: settings(CONFIG.skipgram.model_dump(), seed=CONFIG.seed + int(w.repetition or 0)),
        repeatable=CONFIG.repeatable,
        code=code_of("train-skipgram"),
    shell:
        "python -m mentionvec stage train-skipgram {input:q} --settings {params.settings:q} --threads {threads}"
        " --code {params.code} --output {output:q} 2> {log:q}"
