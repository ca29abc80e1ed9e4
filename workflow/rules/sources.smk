DUMP_URLS = {planning.slug(url): url for key in ("corpus", "definitions") if (url := config[key]["url"])}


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
        url=lambda wildcards: DUMP_URLS[wildcards.dump],
    shell:
        "python -m mentionvec stage download-dump --url {params.url:q} --listing {output:q} 2> {log:q}"


ABSENT_GENERICS = [SOURCES.data_dir / name for name in config["generics"]["files"] if not SOURCES.find(name)]
if ABSENT_GENERICS:

    rule ask_for_generics:
        """Stop at once, since only the user can get GenericsKB. As a rule, this lets a dry run plan without it."""
        output:
            ABSENT_GENERICS,
        log:
            LOGS / "ask_for_generics.log",
        priority: 100
        localrule: True
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=100,
        shell:
            "echo {output:q}': no such file. Get GenericsKB from https://allenai.org/data/genericskb and put it there,"
            " or leave GENERIC out of wang2022.strategies' | tee {log:q} >&2; exit 1"


rule fetch_model:
    """Download a model and pin its revision, so that all jobs use the same one."""
    input:
        lambda wildcards: planning.files_within(PLAN.models[wildcards.model]["model"]),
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
        settings=lambda wildcards: settings(PLAN.models[wildcards.model]),
    shell:
        "python -m mentionvec stage fetch-model --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule read_dataset:
    """Read a dataset's splits, and work out the forms of its words."""
    input:
        lambda wildcards: SOURCES.split_files(PLAN.dataset_folder(wildcards.paper, wildcards.dataset)),
    output:
        dataset=DATASET / "dataset.h5",
        vocabulary=DATASET / "vocabulary.h5",
    log:
        LOGS / "read_dataset/{paper}/{dataset}.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        subsample=lambda wildcards: settings(PLAN.subsample(wildcards.paper, wildcards.dataset)),
        code=code_hash("evaluation/datasets.py", "selection/vocabulary.py"),
    shell:
        "python -m mentionvec stage read-dataset {input:q} --subsample {params.subsample:q}"
        " --dataset {output.dataset:q} --vocabulary {output.vocabulary:q} 2> {log:q}"
