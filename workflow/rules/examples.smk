rule tabulate_examples:
    """Find what a table without scores shows."""
    input:
        unpack(exhibit_inputs),
    output:
        REPORTS / "examples/{name}.json",
    log:
        LOGS / "tabulate_examples/{name}.log",
    wildcard_constraints:
        name=stems(exhibit for exhibit in PLAN.exhibits if not exhibit.is_figure),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(4000, per_gb=3000),
        runtime=minutes(20, per_gb=10),
    params:
        files=lambda wildcards: settings(exhibit_inputs(wildcards)),
        config=REPORTED_CONFIG,
        folder=lambda _: REPORTS,
        code=code_of("make-exhibit"),
    shell:
        "python -m mentionvec stage make-exhibit {wildcards.name} --files {params.files:q} --config {params.config:q}"
        " --folder {params.folder:q} 2> {log:q}"


rule draw_figure:
    """Draw a figure of intermediates."""
    input:
        unpack(exhibit_inputs),
    output:
        caption=REPORTS / "examples/{name}.json",
        figure=report(REPORTS / "{name}.svg", category="Figures"),
    log:
        LOGS / "draw_figure/{name}.log",
    wildcard_constraints:
        name=stems(exhibit for exhibit in PLAN.exhibits if exhibit.is_figure),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(4000, per_gb=3000),
        runtime=minutes(20, per_gb=10),
    params:
        files=lambda wildcards: settings(exhibit_inputs(wildcards), cache=[str(CACHE)]),
        config=REPORTED_CONFIG,
        folder=lambda _: REPORTS,
        code=code_of("make-exhibit"),
    shell:
        "python -m mentionvec stage make-exhibit {wildcards.name} --files {params.files:q}"
        " --config {params.config:q} --folder {params.folder:q} 2> {log:q}"
