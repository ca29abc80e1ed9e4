CORPUS_SHARDS = range(CONFIG.corpus.shards)


rule parse_corpus:
    """Decompress the corpus once, and clean and split it on all cores."""
    input:
        sources=corpus_files,
        within=lambda _: inputs.files_within(*corpus_files()),
    output:
        shards=expand(WORK / "corpus/{shard}.h5", shard=CORPUS_SHARDS),
        summary=WORK / "corpus/summary.json",
    log:
        LOGS / "parse_corpus.log",
    benchmark:
        TIMES / "parse_corpus.tsv"
    conda:
        CPU_ENV
    threads: MANY_THREADS
    resources:
        mem_mb=lambda _, threads, attempt: attempt * (1500 + 300 * threads),
        runtime=minutes(20, per_gb=15),
    params:
        settings=lambda _: settings(sources=corpus_files(), accept_truncated=CONFIG.corpus.accept_truncated),
        stamp=stamp_of(corpus_files),
        code=code_of("parse-corpus"),
    shell:
        "python -m mentionvec stage parse-corpus {output.shards:q} --settings {params.settings:q} --threads {threads}"
        " --summary {output.summary:q} 2> {log:q}"
