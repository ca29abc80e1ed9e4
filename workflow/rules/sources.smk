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


ABSENT = planning.absent_files(config["generics"], PLAN.input_names(PLAN.experiments), SOURCES)
if ABSENT:

    rule ask_for_files:
        """Stop at once, and name what only the user can get. As a rule, this lets a dry run plan without it."""
        output:
            list(ABSENT),
        log:
            LOGS / "ask_for_files.log",
        priority: 100
        localrule: True
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=100,
        params:
            advice=lambda _: [f"{path}: no such file. {advice}" for path, advice in ABSENT.items()],
        shell:
            "printf '%s\\n' {params.advice:q} | tee {log:q} >&2; exit 1"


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
