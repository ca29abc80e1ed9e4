job = record(reporting.MakeExhibit)


rule tabulate_examples:
    """Find what a table without scores shows."""
    input:
        job.intermediates,
    output:
        REPORTS / "examples/{name}.json",
    log:
        LOGS / "tabulate_examples/{name}.log",
    wildcard_constraints:
        name=one_of(exhibit.stem for exhibit in PLAN.exhibits if not exhibit.is_figure),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(4000, per_gb=3000),
        runtime=HOOKS.minutes,
    params:
        files=job.files_by_kind,
        config=SETUP.recorded_config,
        folder=job.folder,
        code=job.code,
    shell:
        "python -m mentionvec stage make-exhibit {wildcards.name} --files {params.files:q} --config {params.config:q}"
        " --folder {params.folder:q} 2> {log:q}"


rule draw_figure:
    """Draw a figure of intermediates."""
    input:
        job.intermediates,
    output:
        caption=REPORTS / "examples/{name}.json",
        figure=report(REPORTS / "{name}.svg", category="Figures"),
    log:
        LOGS / "draw_figure/{name}.log",
    wildcard_constraints:
        name=one_of(exhibit.stem for exhibit in PLAN.exhibits if exhibit.is_figure),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(4000, per_gb=3000),
        runtime=HOOKS.minutes,
    params:
        files=job.files_by_kind,
        config=SETUP.recorded_config,
        folder=job.folder,
        code=job.code,
    shell:
        "python -m mentionvec stage make-exhibit {wildcards.name} --files {params.files:q}"
        " --config {params.config:q} --folder {params.folder:q} 2> {log:q}"
