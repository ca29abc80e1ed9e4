rule read_word_list:
    """Read a user's list of words, which then takes a dataset's way through the recipe."""
    input:
        words=word_list,
        reference=RESOURCES / "reference-nouns.txt",
    output:
        DATASET / "vocabulary.h5",
    log:
        LOGS / "read_word_list/{study}/{dataset}.log",
    wildcard_constraints:
        dataset=WORD_LISTS,
    localrule: True
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=2000,
    params:
        padded=lambda wildcards: "--padded" if study_of(wildcards).recipe.centre else "",
        stamp=stamp_of(word_list),
        code=code_of("read-word-list"),
    shell:
        "python -m mentionvec stage read-word-list {input.words:q} {params.padded} --output {output:q} 2> {log:q}"


rule export_vectors:
    """Write the vectors of a user's words as word2vec text."""
    input:
        words=word_list,
        vectors=vectors_of_word_list,
    output:
        WORK / "vectors/{dataset}.txt",
    log:
        LOGS / "export_vectors/{dataset}.log",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(1000, per_gb=4000),
        runtime=minutes(10, per_gb=20),
    params:
        code=code_of("export-vectors"),
    shell:
        "python -m mentionvec stage export-vectors {input.vectors:q} --words {input.words:q} --output {output:q}"
        " 2> {log:q}"


rule vectors:
    """The vectors of each list under `best.words`."""
    input:
        expand(rules.export_vectors.output, dataset=PLAN.word_lists),
