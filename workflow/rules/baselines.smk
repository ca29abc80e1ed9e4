rule import_vectors:
    """Read a vector file once, for all tables."""
    input:
        lambda wildcards: SOURCES.locate(PLAN.li2021.vector_files[wildcards.name]),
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
        mem_mb=8000,
        runtime=60,
    params:
        code=code_hash("baselines/vector_files.py"),
    shell:
        "python -m mentionvec stage import-vectors {input:q} --output {output:q} 2> {log:q}"


rule train_skipgram:
    """Train skip-gram on the corpus."""
    input:
        rules.parse_corpus.output,
    output:
        WORK / "skipgram.h5",
    log:
        LOGS / "train_skipgram.log",
    benchmark:
        TIMES / "train_skipgram.tsv"
    conda:
        CPU_ENV
    threads: MANY_THREADS
    resources:
        mem_mb=16000,
        runtime=1440,
    params:
        settings=settings(config["skipgram"], seed=config["seed"]),
        code=code_hash("baselines/skipgram.py"),
    shell:
        "python -m mentionvec stage train-skipgram {input:q} --settings {params.settings:q} --threads {threads}"
        " --output {output:q} 2> {log:q}"
