# When a job fails, Snakemake puts back the file that it was to update, and then takes that file for a new one.
# Such a rule has a second output, whose absence makes it run again.
rule collect_results:
    """Put the requested tables' scores into results.tsv, keeping the rows of other tables and datasets."""
    input:
        lambda _: scores_of(*requested_targets()),
    output:
        table=update(REPORTS / "results.tsv"),
        done=touch(WORK / "collect_results.done"),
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
        code=code_of("collect-results"),
    shell:
        "python -m mentionvec stage collect-results {input:q} --seed {params.seed} --output {output.table:q}"
        " 2> {log:q}"


rule write_table:
    """Write a table as Markdown and LaTeX."""
    input:
        lambda w: [REPORTS / EXHIBITS[w.name].content_file] if w.name in EXHIBITS else [],
        results=rules.collect_results.output.table,
        published=RESOURCES / "published.tsv",
    output:
        report(REPORTS / "{name}.md", category="Tables", subcategory="Markdown"),
        report(REPORTS / "{name}.tex", category="Tables", subcategory="LaTeX"),
    log:
        LOGS / "write_table/{name}.log",
    wildcard_constraints:
        name=stems(PLAN.declared.values()),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        config=REPORTED_CONFIG,
        folder=lambda _: REPORTS,
        code=code_of("write-table"),
    shell:
        "python -m mentionvec stage write-table {wildcards.name} --folder {params.folder:q}"
        " --config {params.config:q} 2> {log:q}"


for table in (table for table in PLAN.tables if table.plot):

    rule:
        """Draw the plot that goes with a table of scores."""
        name:
            table.plot.__name__
        input:
            rules.collect_results.output.table,
        output:
            report(REPORTS / f"{table.stem}.svg", category="Figures"),
        log:
            LOGS / f"{table.plot.__name__}.log",
        localrule: True
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=500,
        params:
            target=table.target,
            folder=lambda _: REPORTS,
            code=code_of("write-plot"),
        shell:
            "python -m mentionvec stage write-plot {params.target} --folder {params.folder:q} 2> {log:q}"


rule record_provenance:
    """Record what went into the requested targets, keeping the records of the others."""
    input:
        lambda _: [file for target in requested_targets() for file in target_files(target)],
        lambda _: provenance_of_run()["models"],
        lambda _: list(provenance_of_run()["sources"].values()),
    output:
        record=update(REPORTS / "provenance.json"),
        done=touch(WORK / "record_provenance.done"),
    log:
        LOGS / "record_provenance.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        run=lambda _: settings(provenance_of_run()),
        config=REPORTED_CONFIG,
        code=code_of("record-provenance"),
    shell:
        "python -m mentionvec stage record-provenance --run {params.run:q} --config {params.config:q}"
        " --output {output.record:q} 2> {log:q}"


rule write_page:
    """Put all that the report's folder holds on one page, whichever run made it."""
    input:
        rules.collect_results.output,
        rules.record_provenance.output,
        published=RESOURCES / "published.tsv",
    output:
        report(REPORTS / "index.html", category="Overview"),
    log:
        LOGS / "write_page.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        config=REPORTED_CONFIG,
        folder=lambda _: REPORTS,
        code=code_of("write-page"),
    shell:
        "python -m mentionvec stage write-page --folder {params.folder:q} --config {params.config:q} 2> {log:q}"


for target in PLAN.declared:

    rule:
        """One table or figure, and the page. docs/workflow.md lists these targets."""
        name:
            target
        input:
            lambda _, target=target: target_files(target),
            rules.write_page.output,
