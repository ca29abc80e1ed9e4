if workflow.is_main_process:
    snakemake_patch.check_every_job()
    with one_line_errors():
        runs.check_owner(WORK, REPORTED_CONFIG)
        runs.enter(WORK)


onstart:
    if any(job.rule.name == "ask_for_files" for job in workflow.dag.needrun_jobs()):
        sys.exit("\n".join(f"mentionvec: {advice}" for advice in ABSENT_ADVICE))
    with one_line_errors():
        runs.claim(WORK, REPORTED_CONFIG)
