job = record(scores.ScoreVectors)


rule score_vectors:
    """Tune and test a table's classifier on each variant of the word vectors."""
    input:
        dataset=job.splits,
        vectors=job.vectors,
        selection=job.selection,
    output:
        FILES.scores,
    log:
        LOGS / "score_vectors/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.log",
    benchmark:
        TIMES / "score_vectors/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.tsv"
    wildcard_constraints:
        study=SETUP.studies(of_ontologies=False),
        table="[^/]+",
        strategy="[^/]+",
        encoding="[^/]+",
    conda:
        CPU_ENV
    threads: job.threads
    resources:
        mem_mb=megabytes(2000, per_gb=6000),
        runtime=HOOKS.minutes,
    params:
        settings=job.settings,
        labels=job.labels,
        plugins=job.plugin_options,
        code=job.code,
    shell:
        "python -m mentionvec stage score-vectors {input.selection:q} --dataset {input.dataset:q}"
        " --vectors {input.vectors:q} --settings {params.settings:q} --labels {params.labels:q}"
        " {params.plugins} --threads {threads} --output {output:q} 2> {log:q}"
