job = record(recipes.ExportVectors)


rule export_vectors:
    """Embed one of the user's word lists, as `embed` does."""
    input:
        dictionaries=job.dictionaries,
        view_models=job.view_models,
        generics=job.generics,
        corpus=job.corpus,
        words=job.words,
        precision=job.precision_pin,
        model=job.model,
    output:
        FILES.exported_vectors,
    log:
        LOGS / "export_vectors/{dataset}.log",
    benchmark:
        TIMES / "export_vectors/{dataset}.tsv"
    conda:
        DEVICE_ENV
    threads: MANY_THREADS
    resources:
        **on_device(precision=ENCODER.precision),
        mem_mb=megabytes(6000, per_gb=8000),
        runtime=HOOKS.minutes,
        echo=HOOKS.echo,
        batch_tokens=ENCODER.batch_tokens or 0,
    params:
        recipe=job.recipe,
        settings=job.settings,
        inputs=job.inputs,
        stamp=job.stamp,
        pin=job.pin_option,
        cache=job.cache,
        plugins=job.plugin_options,
        code=job.code,
    shell:
        "python -m mentionvec stage export-vectors --words {input.words:q} --model {input.model:q}"
        " --recipe {params.recipe:q} --inputs {params.inputs:q} --settings {params.settings:q} --cache {params.cache:q}"
        " --device {resources.device:q} --batch-tokens {resources.batch_tokens} --output {output:q}"
        " {params.pin} {params.plugins} 2>&1 | tee {log:q} >{resources.echo}"


rule vectors:
    """The vectors of each list under `best.words`."""
    input:
        expand(FILES.exported_vectors, dataset=PLAN.word_lists),
