CORPUS_SHARDS = range(config["corpus"]["shards"])


rule parse_corpus:
    """Decompress the corpus once, and clean and split it on all cores."""
    input:
        sources=lambda _: planning.source_inputs("corpus", config["corpus"], SOURCES),
        within=lambda _: planning.files_within(*planning.source_inputs("corpus", config["corpus"], SOURCES)),
    output:
        expand(WORK / "corpus/{shard}.h5", shard=CORPUS_SHARDS),
    log:
        LOGS / "parse_corpus.log",
    benchmark:
        TIMES / "parse_corpus.tsv"
    conda:
        CPU_ENV
    threads: MANY_THREADS
    resources:
        mem_mb=lambda _, threads: 1000 + 200 * threads,
        runtime=720,
    params:
        settings=lambda _, input: settings(
            sources=list(input.sources), accept_truncated=config["corpus"]["accept_truncated"]
        ),
        code=code_hash("corpus"),
    shell:
        "python -m mentionvec stage parse-corpus {output:q} --settings {params.settings:q} --threads {threads}"
        " 2> {log:q}"
