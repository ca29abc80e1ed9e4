rule embed_words:
    """Make a dataset's vectors as `embed` would, with one row's recipe and dictionaries and no corpus."""
    input:
        unpack(lambda wildcards: recipe_inputs(study_of(wildcards), wildcards.encoding)),
        words=rules.read_dataset.output.vocabulary,
        model=rules.fetch_model.output,
    output:
        DATASET / NO_STRATEGY / "{model}/{encoding}/words.h5",
    log:
        LOGS / "embed_words/{study}/{dataset}/{model}/{encoding}.log",
    benchmark:
        TIMES / "embed_words/{study}/{dataset}/{model}/{encoding}.tsv"
    wildcard_constraints:
        encoding=f"{EMBEDDED}[^/]+",
    conda:
        DEVICE_ENV
    threads: MANY_THREADS
    resources:
        **on_device(),
        mem_mb=megabytes(6000, per_gb=8000),
        runtime=minutes(240),
        batch_tokens=ENCODER["batch_tokens"] or 0,
    params:
        recipe=lambda wildcards: settings(study_of(wildcards).embedding(wildcards.encoding)[0].facts()),
        settings=lambda wildcards: settings(ENCODING, precision=study_of(wildcards).precision(wildcards.model)),
        inputs=lambda w: settings(recipe_inputs(study_of(w), w.encoding), corpus=[], generics=[], selection={}),
        stamp=stamp_of(lambda wildcards: recipe_inputs(study_of(wildcards), wildcards.encoding)["dictionaries"]),
        cache=lambda _: CACHE,
        code=code_of("embed-words"),
    shell:
        "python -m mentionvec stage embed-words --words {input.words:q} --model {input.model:q}"
        " --recipe {params.recipe:q} --inputs {params.inputs:q} --settings {params.settings:q} --cache {params.cache:q}"
        " --device {resources.device:q} --batch-tokens {resources.batch_tokens} --output {output:q}"
        " 2>&1 | tee {log:q} >&2"


use rule embed_words as export_vectors with:
    input:
        unpack(word_list_inputs),
        words=word_list,
        model=lambda w: expand(rules.fetch_model.output, model=PLAN.word_lists[w.dataset].model.folder),
    output:
        WORK / "vectors/{dataset}.txt",
    log:
        LOGS / "export_vectors/{dataset}.log",
    benchmark:
        TIMES / "export_vectors/{dataset}.tsv"
    params:
        recipe=lambda wildcards: settings(PLAN.word_lists[wildcards.dataset].recipe.facts()),
        settings=ENCODER_SETTINGS,
        inputs=lambda wildcards: settings(
            word_list_inputs(wildcards),
            selection={key: config["selection"][key] for key in ("avoid_names", "pmi_min_count")}
            | {"seed": config["seed"], "accept_truncated": config["corpus"]["accept_truncated"]},
        ),
        stamp=stamp_of(lambda wildcards: [word_list(wildcards), *word_list_inputs(wildcards)["dictionaries"]]),
        cache=lambda _: CACHE,
        code=code_of("embed-words"),


rule vectors:
    """The vectors of each list under `best.words`."""
    input:
        expand(rules.export_vectors.output, dataset=PLAN.word_lists),
