rule download:
    """Fetch a file of the manifest that is not under data_dir."""
    output:
        DOWNLOADS / "{source}",
    log:
        LOGS / "download/{source}.log",
    wildcard_constraints:
        source="(?!dumps/).+",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        url=lambda wildcards: SOURCES.manifest[wildcards.source].url,
        sha256=lambda wildcards: SOURCES.manifest[wildcards.source].sha256,
    shell:
        "python -m mentionvec stage download --url {params.url:q} --sha256 {params.sha256} --output {output:q}"
        " 2> {log:q}"


rule download_dump:
    """Fetch a dump's files, one at a time. They lie beside the output, so a failed job keeps the finished ones."""
    output:
        DOWNLOADS / "dumps/{dump}/SHA256SUMS",
    log:
        LOGS / "download_dump/{dump}.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        url=config["corpus"]["url"],
    shell:
        "python -m mentionvec stage download-dump --url {params.url:q} --listing {output:q} 2> {log:q}"


rule fetch_model:
    """Download a model and pin its revision, so that all jobs use the same one."""
    input:
        lambda wildcards: planning.files_within(MODELS[wildcards.model]["model"]),
    output:
        WORK / "models/{model}.h5",
    log:
        LOGS / "fetch_model/{model}.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=3000,
    params:
        settings=lambda wildcards: settings(MODELS[wildcards.model]),
    shell:
        "python -m mentionvec stage fetch-model --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule read_dataset:
    """Read a dataset's splits, and work out the forms of its words."""
    input:
        lambda wildcards: SOURCES.split_files(config["datasets"][wildcards.dataset]),
    output:
        dataset=WORK / "datasets/{dataset}/dataset.h5",
        vocabulary=WORK / "datasets/{dataset}/vocabulary.h5",
    log:
        LOGS / "read_dataset/{dataset}.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=code_hash("evaluation/datasets.py", "selection/vocabulary.py"),
    shell:
        "python -m mentionvec stage read-dataset {input:q} --dataset {output.dataset:q}"
        " --vocabulary {output.vocabulary:q} 2> {log:q}"
