job = record(reporting.CollectResults)


# When a job fails, Snakemake puts back the file that it was to update, and then takes that file for a new one.
# Such a rule has a further output, whose absence makes it run again.
rule collect_results:
    """Replace the requested targets' scores, and the record of the run behind them. Other targets keep theirs."""
    input:
        scores=job.scores,
        exhibits=job.exhibits,
        models=job.models,
        sources=job.sources,
    output:
        table=update(REPORTS / "results.tsv"),
        classes=update(REPORTS / "classes.tsv"),
        record=update(REPORTS / "provenance.json"),
        done=touch(FILES.work / "collect_results.done"),
    log:
        LOGS / "collect_results.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        run=job.run,
        receipts=job.receipt_options,
        config=SETUP.recorded_config,
        work=job.work,
        folder=job.folder,
        code=job.code,
    shell:
        "python -m mentionvec stage collect-results {input.scores:q} {params.receipts} --run {params.run:q}"
        " --config {params.config:q} --work {params.work:q} --folder {params.folder:q} 2> {log:q}"


job = record(reporting.WriteTable)


rule write_table:
    """Write a table as Markdown and LaTeX."""
    input:
        rules.collect_results.output,
        published=RESOURCES / "published.tsv",
    output:
        report(REPORTS / "{name}.md", category="Tables", subcategory="Markdown"),
        report(REPORTS / "{name}.tex", category="Tables", subcategory="LaTeX"),
    log:
        LOGS / "write_table/{name}.log",
    wildcard_constraints:
        name=one_of(declared.stem for declared in PLAN.declared.values()),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        folder=job.folder,
        code=job.code,
    shell:
        "python -m mentionvec stage write-table {wildcards.name} --folder {params.folder:q} 2> {log:q}"


job = record(reporting.WritePlot)


rule write_plot:
    """Draw the plot that goes with a table of scores."""
    input:
        rules.collect_results.output,
    output:
        report(REPORTS / "{name}.svg", category="Figures"),
    log:
        LOGS / "write_plot/{name}.log",
    wildcard_constraints:
        name=one_of(table.stem for table in PLAN.tables if table.plot),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        folder=job.folder,
        code=job.code,
    shell:
        "python -m mentionvec stage write-plot {wildcards.name} --folder {params.folder:q} 2> {log:q}"


job = record(reporting.WritePage)


rule write_page:
    """Put all that the report's folder holds on one page, whichever run made it."""
    input:
        rules.collect_results.output,
        job.requested_files,
        published=RESOURCES / "published.tsv",
    output:
        report(REPORTS / "index.html", category="Overview"),
        REPORTS / "index.md",
    log:
        LOGS / "write_page.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        folder=job.folder,
        code=job.code,
    shell:
        "python -m mentionvec stage write-page --folder {params.folder:q} 2> {log:q}"


with one_line_errors():
    check_targets(CONFIG, taken={"all", *(rule.name for rule in workflow.rules)})

for target in PLAN.declared:

    rule:
        """One table or figure, and the page. docs/workflow.md lists these targets."""
        name:
            target
        input:
            lambda _, target=target: reporting.files_of(SETUP, target),
            rules.write_page.output,
