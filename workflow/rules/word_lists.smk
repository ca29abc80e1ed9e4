rule read_word_list:
    """Read a user's list of words, which then takes a dataset's way through the recipe."""
    input:
        words=lambda wildcards: SOURCES.locate(PLAN.best.word_lists[wildcards.dataset]),
        reference=RESOURCES / "reference-nouns.txt",
    output:
        WORK / WHOLE / "{dataset}/vocabulary.h5",
    log:
        LOGS / "read_word_list/{dataset}.log",
    wildcard_constraints:
        dataset=WORD_LISTS,
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        padded="--padded" if PLAN.best.recipe.centre else "",
        code=code_hash("word_lists.py", "selection/vocabulary.py"),
    shell:
        "python -m mentionvec stage read-word-list {input.words:q} {params.padded} --output {output:q} 2> {log:q}"


rule export_vectors:
    """Write the vectors of a user's words as word2vec text."""
    input:
        words=lambda wildcards: SOURCES.locate(PLAN.best.word_lists[wildcards.dataset]),
        vectors=expand(rules.combine_views.output, paper=WHOLE, model=PLAN.li2021_model, allow_missing=True),
    output:
        WORK / "vectors/{dataset}.txt",
    log:
        LOGS / "export_vectors/{dataset}.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=8000,
        runtime=30,
    params:
        code=code_hash("baselines/vector_output.py"),
    shell:
        "python -m mentionvec stage export-vectors {input.vectors:q} --words {input.words:q} --output {output:q}"
        " 2> {log:q}"


rule vectors:
    """The vectors of each list under `best.words`."""
    input:
        expand(rules.export_vectors.output, dataset=PLAN.best.word_lists),
