rule tabulate_examples:
    """Find what li2021's Tables 1, 6 and 7 show."""
    input:
        unpack(lambda wildcards: example_inputs(wildcards.name)),
    output:
        REPORTS / "examples/li2021-{name}.json",
    log:
        LOGS / "tabulate_examples/{name}.log",
    wildcard_constraints:
        name="|".join(EXAMPLE_TABLES),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(4000, per_gb=3000),
        runtime=minutes(20, per_gb=10),
    params:
        files=lambda wildcards: settings(example_inputs(wildcards.name)),
        config=REPORTED_CONFIG,
        code=code_of("show-example"),
    shell:
        "python -m mentionvec stage show-example {wildcards.name} --files {params.files:q} --config {params.config:q}"
        " --output {output:q} 2> {log:q}"


rule draw_figure:
    """Draw one of li2021's figures."""
    input:
        unpack(lambda wildcards: example_inputs(wildcards.name)),
    output:
        caption=REPORTS / "examples/li2021-{name}.json",
        figure=report(REPORTS / "li2021-{name}.svg", category="Figures"),
    log:
        LOGS / "draw_figure/{name}.log",
    wildcard_constraints:
        name="|".join(FIGURES),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(4000, per_gb=3000),
        runtime=minutes(20, per_gb=10),
    params:
        files=lambda wildcards: settings(example_inputs(wildcards.name), cache=[str(CACHE)]),
        config=REPORTED_CONFIG,
        code=code_of("show-example"),
    shell:
        "python -m mentionvec stage show-example {wildcards.name} {output.figure:q} --files {params.files:q}"
        " --config {params.config:q} --output {output.caption:q} 2> {log:q}"


rule count_sizes:
    """Count the datasets' words, for li2021's Tables 2 and 11."""
    input:
        unpack(lambda wildcards: size_inputs(wildcards.name)),
    output:
        REPORTS / "examples/li2021-{name}.json",
    log:
        LOGS / "count_sizes/{name}.log",
    wildcard_constraints:
        name="|".join(SIZE_TABLES),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        datasets=lambda wildcards: PLAN.li2021.of_kinds(*SIZE_TABLES[wildcards.name]),
        files=lambda wildcards: settings(size_inputs(wildcards.name)),
        config=REPORTED_CONFIG,
        code=code_of("count-sizes"),
    shell:
        "python -m mentionvec stage count-sizes {wildcards.name} {params.datasets:q} --files {params.files:q}"
        " --config {params.config:q} --output {output:q} 2> {log:q}"
