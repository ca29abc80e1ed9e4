ENCODER = CONFIG.encoder


rule choose_precision:
    """Pin what `auto` and int8 mean, so that all jobs use the same arithmetic."""
    output:
        FILES.precision,
    log:
        LOGS / "choose_precision.log",
    localrule: True
    conda:
        DEVICE_ENV
    threads: 1
    resources:
        mem_mb=2000,
        device=CONFIG.device,
        cluster=lambda _: "--cluster" if workflow.non_local_exec else "--no-cluster",
    shell:
        "python -m mentionvec stage choose-precision --device {resources.device:q} {resources.cluster}"
        " --output {output:q} 2> {log:q}"


job = record(vectors.Encode)


rule encode:
    """Encode those of a shard's mentions that the cache lacks, for all strategies and layers, and leave a receipt."""
    input:
        selections=job.selections,
        model=FILES.model,
        precision=job.precision_pin,
    output:
        FILES.receipt,
    log:
        LOGS / "encode/{study}/{dataset}/{model}/{pass_name}-{shard}.log",
    benchmark:
        TIMES / "encode/{study}/{dataset}/{model}/{pass_name}-{shard}.tsv"
    conda:
        DEVICE_ENV
    threads: MANY_THREADS
    resources:
        # As resources rather than params, the device and the batch size rerun nothing when they change.
        **on_device(precision=ENCODER.precision),
        mem_mb=megabytes(6000, per_gb=8000),
        runtime=HOOKS.minutes,
        echo=HOOKS.echo,
        batch_tokens=ENCODER.batch_tokens or 0,
    params:
        settings=job.settings,
        readouts=job.readout_options,
        shards=job.shards,
        pin=job.pin_option,
        cache=job.cache,
        code=job.code,
    shell:
        "python -m mentionvec stage encode {input.selections:q} --model {input.model:q} {params.pin}"
        " --settings {params.settings:q} {params.readouts} --shard {wildcards.shard}"
        " --shards {params.shards} --cache {params.cache:q} --device {resources.device:q}"
        " --batch-tokens {resources.batch_tokens} --receipt {output:q} 2>&1 | tee {log:q} >{resources.echo}"


job = record(vectors.GatherVectors)


rule gather_vectors:
    """Copy a selection's vectors out of the cache, word by word. Being a copy, it is kept only while needed."""
    input:
        # A receipt is renewed for any strategy's sake, so this job watches the model and settings itself.
        receipts=ancient(job.receipts),
        model=FILES.model,
        precision=job.precision_pin,
        selection=FILES.selection,
    output:
        temp(FILES.mention_vectors),
    log:
        LOGS / "gather_vectors/{study}/{dataset}/{strategy}/{model}/{encoding}.log",
    benchmark:
        TIMES / "gather_vectors/{study}/{dataset}/{strategy}/{model}/{encoding}.tsv"
    conda:
        CPU_ENV
    # A large pool takes all of a workstation's cores, so that it is ranked, averaged and deleted before the next comes.
    threads: lambda wildcards, job=job: MANY_THREADS if job.is_large(wildcards) and workflow.local_exec else 1
    resources:
        mem_mb=megabytes(1500, per_gb=2000),
        runtime=HOOKS.minutes,
    params:
        cache=job.cache,
        settings=job.settings,
        code=job.code,
    shell:
        "python -m mentionvec stage gather-vectors {input.receipts:q} --selection {input.selection:q}"
        " --cache {params.cache:q} --encoding {wildcards.encoding} --output {output:q} 2> {log:q}"


job = record(vectors.StaticVectors)


rule static_vectors:
    """Average each word's input embeddings, which needs no corpus."""
    input:
        vocabulary=FILES.vocabulary,
        model=FILES.model,
    output:
        FILES.static_vectors,
    log:
        LOGS / "static_vectors/{study}/{dataset}/{model}.log",
    benchmark:
        TIMES / "static_vectors/{study}/{dataset}/{model}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(4000),
        runtime=HOOKS.minutes,
    params:
        code=job.code,
    shell:
        "python -m mentionvec stage static-vectors --vocabulary {input.vocabulary:q} --model {input.model:q}"
        " --output {output:q} 2> {log:q}"
