if workflow.is_main_process:
    snakemake_patch.check_every_job()
    with one_line_errors():
        runs.check_owner(WORK, REPORTED_CONFIG)
        runs.enter(WORK)
    if config["estimate"]:
        print(config["estimate"], file=sys.stderr)


onstart:
    with one_line_errors():
        runs.claim(WORK, REPORTED_CONFIG)
    if pending := announcements.downloads(workflow.dag.needrun_jobs()):
        print(pending, file=sys.stderr)


onsuccess:
    if any(job.rule.name == "write_page" for job in workflow.dag.finished_jobs):
        print(announcements.summary(requested_targets(), REPORTS / "index.html", is_demo=is_demo(config)))
