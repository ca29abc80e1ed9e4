rule find_candidates:
    """Sample a shard's sentences for each word of a dataset."""
    input:
        shard=WORK / "corpus/{shard}.h5",
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        WORK / "datasets/{dataset}/candidates/{shard}.h5",
    log:
        LOGS / "find_candidates/{dataset}/{shard}.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=3000,
        runtime=120,
    params:
        settings=settings(
            config["selection"], seed=config["seed"], sentences=max(LI2021["sentences"], LI2021["min_sentences"])
        ),
        code=code_hash("selection"),
    shell:
        "python -m mentionvec stage find-candidates --shard {input.shard:q} --vocabulary {input.vocabulary:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule select_mentions:
    """Merge the shards' samples into each word's list of mentions."""
    input:
        candidates=expand(rules.find_candidates.output, shard=CORPUS_SHARDS, allow_missing=True),
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        WORK / "datasets/{dataset}/RAND/selection.h5",
    log:
        LOGS / "select_mentions/{dataset}.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=8000,
        runtime=120,
    params:
        settings=settings(sentences=LI2021["sentences"], min_sentences=LI2021["min_sentences"]),
        code=code_hash("selection"),
    shell:
        "python -m mentionvec stage select-mentions {input.candidates:q} --vocabulary {input.vocabulary:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"
