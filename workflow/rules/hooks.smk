def projection():
    """Of the jobs that have to run. A plan in 16 bits is taken to be for a GPU, wherever it is made."""
    precision = CONFIG.encoder.precision
    elsewhere = workflow.non_local_exec or (workflow.dryrun and precision in HALF_PRECISIONS)
    has_gpu = CONFIG.device.startswith("cuda") or (CONFIG.device == AUTO and (elsewhere or has_cuda_driver()))
    in_int8 = precision == "int8" or (precision == AUTO and is_x86() and not has_gpu)
    jobs = [(job.rule.name, job.wildcards_dict) for job in workflow.dag.needrun_jobs(exclude_finished=False)]
    summary = None if "parse_corpus" in dict(jobs) else Path(rules.parse_corpus.output.summary)
    sentences = sentences_in(CONFIG.corpus, SOURCES, summary)
    return Projection(jobs, Costs(PLAN, sentences, on_gpu=has_gpu and not in_int8, in_int8=in_int8), CACHE)


def check_resources(projected):
    projected.check_disk(RESULTS)
    if workflow.local_exec:
        projected.check_memory(1 if "mem_mb" in workflow.global_resources else workflow.cores)


if workflow.is_main_process:
    snakemake_patch.check_every_job()
    snakemake_patch.add_to_dry_run(lambda: projection().table())
    with one_line_errors():
        runs.check_owner(WORK, REPORTED_CONFIG)
        runs.enter(WORK)
    if CONFIG.estimate:
        print(CONFIG.estimate, file=sys.stderr)


onstart:
    projected = projection()
    if projected.is_long:
        print(projected.table(), file=sys.stderr)
    with one_line_errors():
        if workflow.local_exec:
            check_device(CONFIG, {job.rule.name for job in workflow.dag.needrun_jobs()})
        if projected.is_long and CONFIG.check_resources:
            check_resources(projected)
        runs.claim(WORK, REPORTED_CONFIG)
    if pending := messages.downloads(workflow.dag.needrun_jobs()):
        print(pending, file=sys.stderr)


onsuccess:
    if any(job.rule.name == "write_page" for job in workflow.dag.finished_jobs):
        print(messages.summary(requested_targets(), REPORTS / "index.html", CONFIG))
