rule read_dataset:
    """Read a dataset, make its splits if it has none, and work out the forms of its words."""
    input:
        files=dataset_files,
        nouns=outside_nouns,
        model=outside_model,
    output:
        dataset=DATASET / "dataset.h5",
        vocabulary=DATASET / "vocabulary.h5",
    log:
        LOGS / "read_dataset/{study}/{dataset}.log",
    benchmark:
        TIMES / "read_dataset/{study}/{dataset}.tsv"
    wildcard_constraints:
        study=WORD_STUDIES,
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        settings=lambda wildcards: settings(study_of(wildcards).reading(wildcards.dataset)),
        outside=lambda wildcards: settings(nouns=outside_nouns(wildcards), model=outside_model(wildcards)),
        stamp=stamp_of(lambda wildcards: dataset_files(wildcards) + outside_nouns(wildcards)),
        code=code_of("read-dataset"),
    shell:
        "python -m mentionvec stage read-dataset {input.files:q} --settings {params.settings:q}"
        " --outside {params.outside:q} --dataset {output.dataset:q} --vocabulary {output.vocabulary:q} 2> {log:q}"


rule split_in_domain:
    """Split a dataset's own nouns once, so that a class's negatives are all the others."""
    input:
        dataset=rules.read_dataset.output.dataset,
        members=member_files,
    output:
        DATASET / "in-domain.h5",
    log:
        LOGS / "split_in_domain/{study}/{dataset}.log",
    benchmark:
        TIMES / "split_in_domain/{study}/{dataset}.tsv"
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        settings=lambda w: settings(
            seed=study_of(w).seed, format=getattr(study_of(w).source(w.dataset).members, "format", None)
        ),
        stamp=stamp_of(member_files),
        code=code_of("split-in-domain"),
    shell:
        "python -m mentionvec stage split-in-domain {input.members:q} --dataset {input.dataset:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"
