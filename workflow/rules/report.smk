rule collect_results:
    """Put the requested tables' scores into results.tsv, keeping the rows of other tables and datasets."""
    input:
        lambda _: scores_of(*PLAN.targets_among(workflow.dag_settings.targets)),
    output:
        update(REPORTS / "results.tsv"),
    log:
        LOGS / "collect_results.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=1000,
    params:
        seed=config["seed"],
        code=code_hash("report/results.py", "evaluation/scores.py"),
    shell:
        "python -m mentionvec stage collect-results {input:q} --seed {params.seed} --output {output:q} 2> {log:q}"


rule write_table:
    """Write a paper's table beside the published values."""
    input:
        results=rules.collect_results.output,
        published=RESOURCES / "published.tsv",
    output:
        REPORTS / "{name}.md",
    log:
        LOGS / "write_table/{name}.log",
    wildcard_constraints:
        name="li2021-table3|wang2022-poster[12]",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        settings=lambda wildcards: settings(PLAN.caption(wildcards.name.partition("-")[0])),
        code=code_hash("report"),
    shell:
        "python -m mentionvec stage write-table {wildcards.name} --results {input.results:q}"
        " --published {input.published:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule plot_strategies:
    """Plot F1 against the number of sentences, for each strategy."""
    input:
        rules.collect_results.output,
    output:
        REPORTS / "wang2022-poster1.svg",
    log:
        LOGS / "plot_strategies.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        code=code_hash("report"),
    shell:
        "python -m mentionvec stage plot-strategies --results {input:q} --output {output:q} 2> {log:q}"


rule li2021_table3:
    """li2021's Table 3: masked, unmasked and static vectors, and the filters."""
    input:
        lambda _: target_files("li2021_table3"),


rule wang2022_poster1:
    """wang2022's first table: strategy by number of sentences by encoding."""
    input:
        lambda _: target_files("wang2022_poster1"),


rule wang2022_poster2:
    """wang2022's second table: strategy by model."""
    input:
        lambda _: target_files("wang2022_poster2"),
