# In a dataset's folder, for the sources that come from the corpus.
CANDIDATES = dict.fromkeys(conditions(), "candidates/sampled/{shard}.h5")
CANDIDATES |= {"PMI": "candidates/PMI/{shard}.h5", "HOME": "candidates/HOME.h5"}
SEARCHING = {"PMI": ["sample-shard", "rank-neighbours", "sample-shard-by-pmi"], "HOME": ["find-home-articles"]}


if SEARCHES:

    rule sample_shard:
        """Sample a shard's sentences for the words of all datasets, by each sampled strategy; and count for PMI."""
        input:
            shard=WORK / "corpus/{shard}.h5",
            vocabularies=of_searches("vocabulary.h5"),
        output:
            candidates=of_searches(CANDIDATES["RAND"]),
            pairs=[temp(WORK / "pairs/{shard}.h5")] if searches_with("PMI") else [],
        log:
            LOGS / "sample_shard/{shard}.log",
        benchmark:
            TIMES / "sample_shard/{shard}.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(3000, per_gb=12000 * PLAN.most_seeds),
            runtime=minutes(10, per_gb=240 * PLAN.most_seeds),
        params:
            searches=lambda _: searches_for(),
            pairs=lambda _, output: repeated_option("--pairs", output.pairs),
            plugins=options_of(searching_plugins),
            code=code_of("sample-shard", searching_plugins),
        shell:
            "python -m mentionvec stage sample-shard {output.candidates:q} {params.pairs} --shard {input.shard:q}"
            " --searches {params.searches:q} {params.plugins} 2> {log:q}"


if searches_with("HOME"):

    rule find_home_articles:
        """Find each word's own article, for all datasets. It reads the titles, and no other article."""
        input:
            shards=rules.parse_corpus.output.shards,
            vocabularies=of_searches("vocabulary.h5", "HOME"),
        output:
            of_searches(CANDIDATES["HOME"], "HOME"),
        log:
            LOGS / "find_home_articles.log",
        benchmark:
            TIMES / "find_home_articles.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(3000),
            runtime=minutes(20, per_gb=10),
        params:
            shards=lambda _, input: repeated_option("--shard", input.shards),
            searches=lambda _: searches_for("HOME"),
            code=code_of("find-home-articles"),
        shell:
            "python -m mentionvec stage find-home-articles {output:q} {params.shards} --searches {params.searches:q}"
            " 2> {log:q}"


LOOKED_UP = {
    "DEF": lambda: inputs.source_inputs("definitions", CONFIG.definitions, SOURCES),
    "GENERIC": lambda: inputs.generics_inputs(CONFIG.generics, SOURCES),
}
LOOK_UP_CODE = {"DEF": "pipeline.selection.definitions.sentences", "GENERIC": "pipeline.selection.generics"}


rule look_up:
    """Find each word's definition or generics."""
    input:
        files=lambda wildcards: LOOKED_UP[wildcards.source](),
        within=lambda wildcards: inputs.files_within(*LOOKED_UP[wildcards.source]()),
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "candidates/{source}.h5",
    log:
        LOGS / "look_up/{study}/{dataset}/{source}.log",
    benchmark:
        TIMES / "look_up/{study}/{dataset}/{source}.tsv"
    wildcard_constraints:
        source="|".join(LOOKED_UP),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes(20, per_gb=10),
    params:
        stamp=stamp_of(lambda wildcards: LOOKED_UP[wildcards.source]()),
        settings=selection_settings,
        code=lambda w: stage_hash("look-up", without=[m for source, m in LOOK_UP_CODE.items() if source != w.source]),
    shell:
        "python -m mentionvec stage look-up {input.files:q} --source {wildcards.source}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"


rule select_mentions:
    """Merge the candidates into each word's list of mentions, and fill a short list from RAND."""
    input:
        # The corpus is searched again for any dataset's sake, so this job watches what concerns its own.
        searched=corpus_candidates,
        corpus=lambda wildcards: rules.parse_corpus.output.summary if corpus_sources(wildcards) else [],
        looked_up=looked_up_candidates,
        vocabulary=rules.read_dataset.output.vocabulary,
    output:
        DATASET / "{strategy}/selection.h5",
    log:
        LOGS / "select_mentions/{study}/{dataset}/{strategy}.log",
    benchmark:
        TIMES / "select_mentions/{study}/{dataset}/{strategy}.tsv"
    wildcard_constraints:
        strategy="(?!PROMPT/)[^/]+",
    group:
        "select_mentions"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=1500),
        runtime=minutes(10, per_gb=10),
    params:
        settings=lambda wildcards: settings(
            strategy=wildcards.strategy,
            sentences=study_of(wildcards).sentences(wildcards.dataset)[-1],
            min_sentences=study_of(wildcards).min_sentences(wildcards.dataset),
        ),
        search=behind_candidates,
        plugins=options_of(selecting_plugins),
        code=code_of("select-mentions", selecting_plugins),
    shell:
        "python -m mentionvec stage select-mentions {input.searched:q} {input.looked_up:q} {params.plugins}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"
