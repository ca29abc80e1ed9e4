rule score_vectors:
    """Tune and test a table's classifier on each variant of the word vectors."""
    input:
        dataset=scored_dataset,
        vectors=lambda wildcards: scored_vectors(Experiment(**wildcards)),
        selection=scored_selection,
    output:
        VECTORS / "scores-{table}.h5",
    log:
        LOGS / "score_vectors/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.log",
    benchmark:
        TIMES / "score_vectors/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.tsv"
    wildcard_constraints:
        study=WORD_STUDIES,
        table="[^/]+",
        strategy="[^/]+",
        encoding="[^/]+",
    group:
        "score_vectors"
    conda:
        CPU_ENV
    # Only in-domain classes train on thousands of words each. The other jobs are many and short.
    threads: lambda wildcards: 4 if PLAN.is_in_domain(Experiment(**wildcards)) else 1
    resources:
        mem_mb=megabytes(2000, per_gb=6000),
        runtime=minutes(60, per_gb=2000),
    params:
        settings=lambda wildcards: settings(PLAN.scoring(Experiment(**wildcards))),
        labels=lambda wildcards: settings(PLAN.labels(Experiment(**wildcards))),
        code=code_of("score-vectors"),
    shell:
        "python -m mentionvec stage score-vectors {input.selection:q} --dataset {input.dataset:q}"
        " --vectors {input.vectors:q} --settings {params.settings:q} --labels {params.labels:q}"
        " --threads {threads} --output {output:q} 2> {log:q}"
