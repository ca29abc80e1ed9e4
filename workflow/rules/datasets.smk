job = record(sources.ReadDataset)


rule read_dataset:
    """Read a dataset, make its splits if it has none, and work out the forms of its words."""
    input:
        files=job.source_files,
        nouns=job.outside_nouns,
        model=job.outside_model,
    output:
        dataset=FILES.dataset,
        vocabulary=FILES.vocabulary,
    log:
        LOGS / "read_dataset/{study}/{dataset}.log",
    benchmark:
        TIMES / "read_dataset/{study}/{dataset}.tsv"
    wildcard_constraints:
        study=SETUP.studies(of_ontologies=False),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        settings=job.settings,
        outside=job.outside,
        stamp=job.stamp,
        code=job.code,
    shell:
        "python -m mentionvec stage read-dataset {input.files:q} --settings {params.settings:q}"
        " --outside {params.outside:q} --dataset {output.dataset:q} --vocabulary {output.vocabulary:q} 2> {log:q}"


job = record(sources.SplitInDomain)


rule split_in_domain:
    """Split a dataset's own nouns once, so that a class's negatives are all the others."""
    input:
        dataset=FILES.dataset,
        members=job.source_files,
    output:
        FILES.in_domain,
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
        settings=job.settings,
        stamp=job.stamp,
        code=job.code,
    shell:
        "python -m mentionvec stage split-in-domain {input.members:q} --dataset {input.dataset:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"
