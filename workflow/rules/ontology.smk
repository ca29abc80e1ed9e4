CONCEPT_FOLDER = WORK / "{study}" / CONCEPTS


rule read_ontology:
    """Read an ontology's folds, or make them from its rules."""
    input:
        ontology_files,
    output:
        DATASET / "folds.h5",
    log:
        LOGS / "read_ontology/{study}/{dataset}.log",
    benchmark:
        TIMES / "read_ontology/{study}/{dataset}.tsv"
    wildcard_constraints:
        study=ONTOLOGY_STUDIES,
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        settings=lambda wildcards: settings(study_of(wildcards).reading(wildcards.dataset)),
        stamp=stamp_of(ontology_files),
        code=code_of("read-ontology"),
    shell:
        "python -m mentionvec stage read-ontology {input:q} --settings {params.settings:q} --output {output:q}"
        " 2> {log:q}"


rule list_concepts:
    """Turn all ontologies' names into one vocabulary, which then takes a dataset's way to word vectors."""
    input:
        lambda w: expand(rules.read_ontology.output, study=w.study, dataset=study_of(w).datasets("ontology")),
    output:
        phrases=CONCEPT_FOLDER / "phrases.h5",
        vocabulary=CONCEPT_FOLDER / "vocabulary.h5",
    log:
        LOGS / "list_concepts/{study}.log",
    wildcard_constraints:
        study=ONTOLOGY_STUDIES,
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        code=code_of("list-concepts"),
    shell:
        "python -m mentionvec stage list-concepts {input:q} --phrases {output.phrases:q}"
        " --vocabulary {output.vocabulary:q} 2> {log:q}"


rule score_ontology:
    """Train and test the R-GCN, and the model without a graph, for each fold, seed and k."""
    input:
        ontology=rules.read_ontology.output,
        phrases=rules.list_concepts.output.phrases,
        selection=CONCEPT_FOLDER / "RAND/selection.h5",
        vectors=lambda wildcards: scored_vectors(Experiment(**wildcards)),
    output:
        VECTORS / "scores-{table}.h5",
    log:
        LOGS / "score_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.log",
    benchmark:
        TIMES / "score_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.tsv"
    wildcard_constraints:
        study=ONTOLOGY_STUDIES,
        table=r"5(?!-ours\.)[^/]*",
        strategy="[^/]+",
        encoding="[A-Z]+",
    conda:
        DEVICE_ENV
    threads: 1
    resources:
        **on_device(),
        # SUMO's fold takes 0.013 GB, and ten folds of another ontology 0.001.
        mem_mb=of_folds(megabytes(4000, per_gb=900_000, most=16_000)),
        runtime=of_folds(minutes(60, per_gb=100_000)),
    params:
        settings=lambda wildcards: settings(PLAN.scoring(Experiment(**wildcards))),
        labels=lambda wildcards: settings(PLAN.labels(Experiment(**wildcards))),
        code=code_of("score-ontology"),
    shell:
        "python -m mentionvec stage score-ontology {input.vectors:q} --ontology {input.ontology:q}"
        " --phrases {input.phrases:q} --selection {input.selection:q} --settings {params.settings:q}"
        " --labels {params.labels:q} --device {resources.device:q} --output {output:q} 2> {log:q}"


rule rank_ontology:
    """Train and test the learnt ranker, for each fold and seed."""
    input:
        ontology=rules.read_ontology.output,
        vectors=lambda wildcards: scored_vectors(Experiment(**wildcards)),
    output:
        VECTORS / "scores-{table}.h5",
    log:
        LOGS / "rank_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.log",
    benchmark:
        TIMES / "rank_ontology/{study}/{dataset}/{strategy}/{model}/{encoding}-{table}.tsv"
    wildcard_constraints:
        study=ONTOLOGY_STUDIES,
        table="5-ours",
        strategy="[^/]+",
        encoding="[A-Z-]+",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=of_folds(megabytes(2000, per_gb=200_000, most=8000)),
        runtime=of_folds(minutes(60, per_gb=10_000)),
    params:
        settings=lambda wildcards: settings(PLAN.scoring(Experiment(**wildcards))),
        labels=lambda wildcards: settings(PLAN.labels(Experiment(**wildcards))),
        code=code_of("rank-ontology"),
    shell:
        "python -m mentionvec stage rank-ontology {input.vectors:q} --ontology {input.ontology:q}"
        " --settings {params.settings:q} --labels {params.labels:q} --output {output:q} 2> {log:q}"
