job = record(selection.SelectPrompts)


rule select_prompts:
    """Write PROMPT's sentences for the words that the corpus covers, so that it faces the same test as the others."""
    input:
        covered=FILES.selection_of("RAND"),
        definitions=FILES.selection_of("DEF"),
        prompts=job.prompts,
    output:
        FILES.selection_of("PROMPT"),
    log:
        LOGS / "select_prompts/{study}/{dataset}.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        sentences=job.sentences,
        stamp=job.stamp,
        code=job.code,
    shell:
        "python -m mentionvec stage select-prompts --covered {input.covered:q} --definitions {input.definitions:q}"
        " --prompts {input.prompts:q} --sentences {params.sentences} --output {output:q} 2> {log:q}"


job = record(recipes.EmbedWords)


rule embed_words:
    """Make a dataset's vectors as `embed` does, for each recipe of a row or of an ablation."""
    input:
        dictionaries=job.dictionaries,
        view_models=job.view_models,
        selections=job.selections,
        words=job.words,
        precision=job.precision_pin,
        model=FILES.model,
    output:
        FILES.recipe_vectors,
    log:
        LOGS / "embed_words/{study}/{dataset}/{model}/{encoding}.log",
    benchmark:
        TIMES / "embed_words/{study}/{dataset}/{model}/{encoding}.tsv"
    wildcard_constraints:
        encoding=f"{Maker.RECIPE}|{Maker.ROW_RECIPE}[^/]+",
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
        recipes=job.recipes,
        settings=job.settings,
        inputs=job.inputs,
        tokens=job.tokens_option,
        stamp=job.stamp,
        pin=job.pin_option,
        cache=job.cache,
        plugins=job.plugin_options,
        code=job.code,
    shell:
        "python -m mentionvec stage embed-words {input.selections:q} --words {input.words:q} --model {input.model:q}"
        " --recipes {params.recipes:q} --inputs {params.inputs:q} --settings {params.settings:q} {params.tokens}"
        " --cache {params.cache:q} --device {resources.device:q} --batch-tokens {resources.batch_tokens}"
        " {params.pin} {params.plugins} --output {output:q} 2>&1 | tee {log:q} >{resources.echo}"


job = record(recipes.PeerVectors)


rule peer_vectors:
    """Embed the bare words with model2vec."""
    input:
        vocabulary=FILES.vocabulary,
        model=FILES.model,
    output:
        FILES.distilled_vectors,
    log:
        LOGS / "peer_vectors/{study}/{dataset}/{model}.log",
    benchmark:
        TIMES / "peer_vectors/{study}/{dataset}/{model}.tsv"
    conda:
        CPU_ENV
    threads: MANY_THREADS
    resources:
        mem_mb=megabytes(6000),
        runtime=HOOKS.minutes,
    params:
        cache=job.cache,
        code=job.code,
    shell:
        "python -m mentionvec stage peer-vectors --vocabulary {input.vocabulary:q}"
        " --model {input.model:q} --cache {params.cache:q} --output {output:q} 2> {log:q}"
