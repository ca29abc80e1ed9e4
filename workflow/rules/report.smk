TABLE3_SCORES = [
    expand(rules.score_vectors.output, table=table, dataset=LI2021["datasets"], model=MODELS, encoding=encodings)
    for table, encodings in (("3", ["STATIC", "LAST", "MASK"]), ("3-full", ["STATIC"]))
]


rule collect_results:
    """Put this run's scores into results.tsv, keeping the rows of other tables and datasets."""
    input:
        TABLE3_SCORES,
    output:
        update(REPORTS / "results.tsv"),
    log:
        LOGS / "collect_results.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        seed=config["seed"],
        code=code_hash("report", "evaluation/scores.py"),
    shell:
        "python -m mentionvec stage collect-results {input:q} --seed {params.seed} --output {output:q} 2> {log:q}"


rule write_table3:
    """Write li2021's Table 3 beside the published values."""
    input:
        results=rules.collect_results.output,
        published=RESOURCES / "published.tsv",
    output:
        REPORTS / "li2021-table3.md",
    log:
        LOGS / "write_table3.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        settings=settings(corpus=config["corpus"]["description"], precision=ENCODER["precision"]),
        code=code_hash("report"),
    shell:
        "python -m mentionvec stage write-table3 --results {input.results:q} --published {input.published:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule li2021_table3:
    """li2021's Table 3. Asking for the scores too keeps a committed report from passing for a finished run."""
    input:
        TABLE3_SCORES,
        rules.write_table3.output,
