rule select_prompts:
    """Write PROMPT's sentences for the words that the corpus covers, so that it faces the same test as the others."""
    input:
        covered=DATASET / "RAND/selection.h5",
        definitions=DATASET / "DEF/selection.h5",
        prompts=lambda _: SOURCES.locate(config["prompts"]),
    output:
        DATASET / "PROMPT/selection.h5",
    log:
        LOGS / "select_prompts/{study}/{dataset}.log",
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        sentences=lambda wildcards: study_of(wildcards).sentences(wildcards.dataset)[-1],
        stamp=stamp_of(lambda _: SOURCES.locate(config["prompts"])),
        code=code_of("select-prompts"),
    shell:
        "python -m mentionvec stage select-prompts --covered {input.covered:q} --definitions {input.definitions:q}"
        " --prompts {input.prompts:q} --sentences {params.sentences} --output {output:q} 2> {log:q}"


rule encode_views:
    """Encode and average each view of the recipe, through the cache."""
    input:
        unpack(lambda wildcards: recipe_inputs(study_of(wildcards), RECIPE)),
        selections=lambda w: expand(rules.select_mentions.output, strategy=study_of(w).encoded_recipe().selections, **w),
        words=lambda w: DATASET / ("vocabulary.h5" if study_of(w).whole_datasets else "RAND/selection.h5"),
        model=rules.fetch_model.output,
    output:
        DATASET / NO_STRATEGY / "{model}" / RECIPE / "views.h5",
    log:
        LOGS / "encode_views/{study}/{dataset}/{model}.log",
    benchmark:
        TIMES / "encode_views/{study}/{dataset}/{model}.tsv"
    conda:
        DEVICE_ENV
    threads: MANY_THREADS
    resources:
        **on_device(),
        mem_mb=megabytes(6000, per_gb=8000),
        runtime=minutes(240, per_gb=ENCODING_MINUTES),
        batch_tokens=ENCODER["batch_tokens"] or 0,
    params:
        recipe=lambda wildcards: settings(study_of(wildcards).encoded_recipe().facts()),
        settings=lambda wildcards: settings(ENCODING, precision=study_of(wildcards).precision(wildcards.model)),
        inputs=lambda wildcards: settings(recipe_inputs(study_of(wildcards), RECIPE)),
        stamp=stamp_of(lambda wildcards: recipe_inputs(study_of(wildcards), RECIPE)["dictionaries"]),
        cache=lambda _: CACHE,
        code=code_of("encode-views"),
    shell:
        "python -m mentionvec stage encode-views {input.selections:q} --words {input.words:q} --model {input.model:q}"
        " --recipe {params.recipe:q} --inputs {params.inputs:q} --settings {params.settings:q} --cache {params.cache:q}"
        " --device {resources.device:q} --batch-tokens {resources.batch_tokens} --output {output:q}"
        " 2>&1 | tee {log:q} >&2"


rule combine_views:
    """Join the views into the recipe's word vectors, and into those of its ablation."""
    input:
        rules.encode_views.output,
    output:
        DATASET / NO_STRATEGY / "{model}" / RECIPE / "words.h5",
    log:
        LOGS / "combine_views/{study}/{dataset}/{model}.log",
    benchmark:
        TIMES / "combine_views/{study}/{dataset}/{model}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(1000, per_gb=8000),
        runtime=minutes(10, per_gb=20),
    params:
        encoded=lambda wildcards: settings(study_of(wildcards).encoded_recipe().facts()),
        recipe=lambda wildcards: settings(study_of(wildcards).recipe.facts()),
        code=code_of("combine-views"),
    shell:
        "python -m mentionvec stage combine-views {input:q} --encoded {params.encoded:q} --recipe {params.recipe:q}"
        " --output {output:q} 2> {log:q}"


rule peer_vectors:
    """Embed the bare words with a sentence model, or with model2vec."""
    input:
        vocabulary=rules.read_dataset.output.vocabulary,
        model=rules.fetch_model.output,
    output:
        DATASET / NO_STRATEGY / "{model}/{peer}/words.h5",
    log:
        LOGS / "peer_vectors/{study}/{dataset}/{model}/{peer}.log",
    benchmark:
        TIMES / "peer_vectors/{study}/{dataset}/{model}/{peer}.tsv"
    wildcard_constraints:
        peer="SENTENCE|DISTILLED",
    conda:
        CPU_ENV
    threads: MANY_THREADS
    resources:
        mem_mb=megabytes(6000),
        runtime=minutes(60),
    params:
        cache=lambda _: CACHE,
        code=code_of("peer-vectors"),
    shell:
        "python -m mentionvec stage peer-vectors {wildcards.peer} --vocabulary {input.vocabulary:q}"
        " --model {input.model:q} --cache {params.cache:q} --output {output:q} 2> {log:q}"
