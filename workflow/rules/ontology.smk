job = record(sources.ReadOntology)


rule read_ontology:
    """Read an ontology's folds, or make them from its rules."""
    input:
        job.source_files,
    output:
        FILES.folds,
    log:
        LOGS / "read_ontology/{study}/{dataset}.log",
    benchmark:
        TIMES / "read_ontology/{study}/{dataset}.tsv"
    wildcard_constraints:
        study=SETUP.studies(of_ontologies=True),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        settings=job.settings,
        stamp=job.stamp,
        code=job.code,
    shell:
        "python -m mentionvec stage read-ontology {input:q} --settings {params.settings:q} --output {output:q}"
        " 2> {log:q}"


job = record(sources.ListConcepts)


rule list_concepts:
    """Turn all ontologies' names into one vocabulary, which then takes a dataset's way to word vectors."""
    input:
        job.ontologies,
    output:
        phrases=FILES.concept_phrases,
        vocabulary=FILES.concept_vocabulary,
    log:
        LOGS / "list_concepts/{study}.log",
    wildcard_constraints:
        study=SETUP.studies(of_ontologies=True),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=job.code,
    shell:
        "python -m mentionvec stage list-concepts {input:q} --phrases {output.phrases:q}"
        " --vocabulary {output.vocabulary:q} 2> {log:q}"


job = record(scores.ScoreOntology)


rule score_ontology:
    """Train and test the R-GCN, and the model without a graph, for each fold, seed and k."""
    input:
        ontology=FILES.folds,
        phrases=FILES.concept_phrases,
        selection=FILES.concept_selection,
        vectors=job.vectors,
    output:
        FILES.scores,
    log:
        LOGS / "score_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.log",
    benchmark:
        TIMES / "score_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.tsv"
    wildcard_constraints:
        study=SETUP.studies(of_ontologies=True),
        table=r"5(?!-ours\.)[^/]*",
        strategy="[^/]+",
        encoding="[A-Z]+",
    conda:
        DEVICE_ENV
    threads: 1
    resources:
        **on_device(),
        # The R-GCN's size follows from the graph alone. SUMO's fold takes 0.013 GB, and another's ten folds 0.001.
        mem_mb=megabytes(4000, per_gb=900_000, most=16_000, of="ontology"),
        runtime=HOOKS.minutes,
    params:
        settings=job.settings,
        labels=job.labels,
        code=job.code,
    shell:
        "python -m mentionvec stage score-ontology {input.vectors:q} --ontology {input.ontology:q}"
        " --phrases {input.phrases:q} --selection {input.selection:q} --settings {params.settings:q}"
        " --labels {params.labels:q} --device {resources.device:q} --output {output:q} 2> {log:q}"


job = record(scores.RankOntology)


rule rank_ontology:
    """Train and test the learnt ranker, for each fold and seed."""
    input:
        ontology=FILES.folds,
        vectors=job.vectors,
    output:
        FILES.scores,
    log:
        LOGS / "rank_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.log",
    benchmark:
        TIMES / "rank_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.tsv"
    wildcard_constraints:
        study=SETUP.studies(of_ontologies=True),
        table="5-ours",
        strategy="[^/]+",
        encoding="[A-Z-]+",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=200_000, most=8000, of="ontology"),
        runtime=HOOKS.minutes,
    params:
        settings=job.settings,
        labels=job.labels,
        code=job.code,
    shell:
        "python -m mentionvec stage rank-ontology {input.vectors:q} --ontology {input.ontology:q}"
        " --settings {params.settings:q} --labels {params.labels:q} --output {output:q} 2> {log:q}"
