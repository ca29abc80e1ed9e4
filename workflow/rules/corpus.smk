job = record(sources.ParseCorpus)


rule parse_corpus:
    """Decompress the corpus once, and clean and split it on all cores."""
    input:
        sources=job.sources,
    output:
        shards=SETUP.shards(FILES.shard),
        summary=FILES.corpus_summary,
    log:
        LOGS / "parse_corpus.log",
    benchmark:
        TIMES / "parse_corpus.tsv"
    conda:
        CPU_ENV
    threads: MANY_THREADS
    resources:
        mem_mb=parsing_megabytes,
        runtime=HOOKS.minutes,
    params:
        settings=job.settings,
        stamp=job.stamp,
        code=job.code,
    shell:
        "python -m mentionvec stage parse-corpus {output.shards:q} --settings {params.settings:q} --threads {threads}"
        " --code {params.code} --summary {output.summary:q} 2> {log:q}"
