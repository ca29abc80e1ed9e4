# When a job fails, Snakemake puts back the file that it was to update, and then takes that file for a new one.
# Such a rule has a further output, whose absence makes it run again.
rule collect_results:
    """Replace the requested targets' scores, and the record of the run behind them. Other targets keep theirs."""
    input:
        scores=lambda _: scores_of(*requested_targets()),
        exhibits=lambda _: exhibits_of_run(),
        models=lambda _: provenance_of_run()["models"],
        sources=lambda _: list(provenance_of_run()["sources"].values()),
    output:
        table=update(REPORTS / "results.tsv"),
        classes=update(REPORTS / "classes.tsv"),
        record=update(REPORTS / "provenance.json"),
        done=touch(WORK / "collect_results.done"),
    log:
        LOGS / "collect_results.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        run=lambda _: settings(provenance_of_run()),
        receipts=lambda _: repeated_option("--receipt", receipts_of_run()),
        config=REPORTED_CONFIG,
        work=lambda _: WORK,
        folder=lambda _: REPORTS,
        code=code_of("collect-results"),
    shell:
        "python -m mentionvec stage collect-results {input.scores:q} {params.receipts} --run {params.run:q}"
        " --config {params.config:q} --work {params.work:q} --folder {params.folder:q} 2> {log:q}"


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
        name=stems(PLAN.declared.values()),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        folder=lambda _: REPORTS,
        code=code_of("write-table"),
    shell:
        "python -m mentionvec stage write-table {wildcards.name} --folder {params.folder:q} 2> {log:q}"


rule write_plot:
    """Draw the plot that goes with a table of scores."""
    input:
        rules.collect_results.output,
    output:
        report(REPORTS / "{name}.svg", category="Figures"),
    log:
        LOGS / "write_plot/{name}.log",
    wildcard_constraints:
        name=stems(table for table in PLAN.tables if table.plot),
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=500,
    params:
        folder=lambda _: REPORTS,
        code=code_of("write-plot"),
    shell:
        "python -m mentionvec stage write-plot {wildcards.name} --folder {params.folder:q} 2> {log:q}"


rule write_page:
    """Put all that the report's folder holds on one page, whichever run made it."""
    input:
        rules.collect_results.output,
        lambda _: [file for target in requested_targets() for file in target_files(target)],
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
        folder=lambda _: REPORTS,
        code=code_of("write-page"),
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
            lambda _, target=target: target_files(target),
            rules.write_page.output,
