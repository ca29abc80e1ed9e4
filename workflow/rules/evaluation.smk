rule score_vectors:
    """Tune and test a table's classifier on each variant of the word vectors."""
    input:
        dataset=rules.read_dataset.output.dataset,
        vectors=VECTORS / "words.h5",
        selection=scored_selection,
    output:
        VECTORS / "scores-{table}.h5",
    log:
        LOGS / "score_vectors/{paper}/{dataset}/{strategy}/{model}/{encoding}-{table}.log",
    wildcard_constraints:
        table="[^/]+",
        strategy="[^/]+",
        encoding="[A-Z]+",
    conda:
        CPU_ENV
    threads: lambda wildcards: 4 if wildcards.paper == "li2021" else 1
    resources:
        mem_mb=4000,
        runtime=240,
    params:
        settings=lambda wildcards: settings(PLAN.scoring(Experiment(**wildcards))),
        labels=lambda wildcards: settings(PLAN.labels(Experiment(**wildcards))),
        code=code_hash("evaluation"),
    shell:
        "python -m mentionvec stage score-vectors {input.selection:q} --dataset {input.dataset:q}"
        " --vectors {input.vectors:q} --settings {params.settings:q} --labels {params.labels:q}"
        " --threads {threads} --output {output:q} 2> {log:q}"
