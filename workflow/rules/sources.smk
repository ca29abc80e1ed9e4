# Wikimedia refuses more than a few. `--resources connections=N` sets another limit.
if "connections" not in workflow.global_resources:
    workflow.register_resource("connections", 2)


job = record(sources.Download)


rule download:
    """Fetch a file of the manifest that is not under data_dir."""
    output:
        FILES.download,
    log:
        LOGS / "download/{source}.log",
    wildcard_constraints:
        source=f"(?!dumps/|packages/|{one_of(ARCHIVES)}).+",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
        connections=1,
    params:
        url=job.url,
        sha256=job.sha256,
    shell:
        "python -m mentionvec stage download --url {params.url:q} --sha256 {params.sha256} --output {output:q}"
        " 2> {log:q}"


rule download_archive:
    """Fetch and unpack a file that comes in an archive."""
    output:
        FILES.download,
    log:
        LOGS / "download_archive/{source}.log",
    wildcard_constraints:
        source=one_of(ARCHIVES),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
        connections=1,
    shell:
        "python -m mentionvec stage download-archive {wildcards.source:q} --output {output:q} 2> {log:q}"


job = record(sources.DownloadDump)


rule download_dump:
    """Fetch a dump's files, one at a time. They lie beside the output, so a failed job keeps the finished ones."""
    output:
        FILES.dump_listing,
    log:
        LOGS / "download_dump/{dump}.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
        connections=1,
    params:
        url=job.url,
    shell:
        "python -m mentionvec stage download-dump --url {params.url:q} --listing {output:q} 2> {log:q}"


job = record(sources.FetchModel)


rule fetch_model:
    """Refuse a model that can't do what is asked, or else download it, and pin its revision for all jobs."""
    input:
        job.local_files,
    output:
        FILES.model,
    log:
        LOGS / "fetch_model/{model}.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=3000,
        connections=1,
        # As a resource rather than a param, a further layer or encoding doesn't renew the pin.
        needs=job.needs,
    params:
        settings=job.settings,
        stamp=job.stamp,
    shell:
        "python -m mentionvec stage fetch-model --settings {params.settings:q} --needs {resources.needs:q}"
        " --output {output:q} 2> {log:q}"


job = record(reporting.Fetch)


rule fetch:
    """All data and models of the config's targets, for machines without a network."""
    input:
        job.sources,
        SETUP.model_pins(PLAN.used_models()),
