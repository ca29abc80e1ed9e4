rule score_vectors:
    """Tune and test the SVMs: for table 3 on the words that the corpus covers, and for 3-full on all."""
    input:
        dataset=rules.read_dataset.output.dataset,
        vectors=branch(
            evaluate("{encoding} == 'STATIC'"),
            then=rules.static_vectors.output,
            otherwise=rules.average_mentions.output,
        ),
        selection=branch(evaluate("{table} == '3'"), then=rules.select_mentions.output),
    output:
        WORK / "scores/li2021-{table}/{dataset}/{model}/{encoding}.h5",
    log:
        LOGS / "score_vectors/li2021-{table}/{dataset}/{model}/{encoding}.log",
    wildcard_constraints:
        table="3|3-full",
        encoding="MASK|LAST|STATIC",
    conda:
        CPU_ENV
    threads: 4
    resources:
        mem_mb=4000,
        runtime=240,
    params:
        settings=settings(C=sorted(config["svm"]["linear"]["C"])),
        labels=lambda wildcards: planning.li2021_labels(LI2021, wildcards.table, wildcards.dataset, wildcards.encoding),
        code=code_hash("evaluation"),
    shell:
        "python -m mentionvec stage score-vectors {input.selection:q} --dataset {input.dataset:q}"
        " --vectors {input.vectors:q} --settings {params.settings:q} --labels {params.labels:q}"
        " --threads {threads} --output {output:q} 2> {log:q}"
