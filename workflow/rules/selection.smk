if SETUP.searches:

    job = record(selection.SampleShard)

    rule sample_shard:
        """Sample a shard's sentences for the words of all datasets, by each sampled strategy; and count for PMI."""
        input:
            shard=FILES.shard,
            vocabularies=job.vocabularies,
        output:
            candidates=temp(SETUP.of_searches(FILES.sampled_candidates)),
            pairs=[temp(FILES.pair_counts)] if SETUP.searches_for("PMI") else [],
        log:
            LOGS / "sample_shard/{shard}.log",
        benchmark:
            TIMES / "sample_shard/{shard}.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(3000, per_gb=12000 * PLAN.most_seeds),
            runtime=HOOKS.minutes,
        params:
            searches=job.searches,
            pairs=job.pairs_option,
            plugins=job.plugin_options,
            code=job.code,
        shell:
            "python -m mentionvec stage sample-shard {output.candidates:q} {params.pairs} --shard {input.shard:q}"
            " --searches {params.searches:q} {params.plugins} 2> {log:q}"

    job = record(selection.MergeCandidates)

    rule merge_candidates:
        """Keep each dataset's best candidates of all shards, which are a small part of them."""
        input:
            job.parts,
        output:
            SETUP.of_searches(FILES.merged_candidates),
        log:
            LOGS / "merge_candidates.log",
        benchmark:
            TIMES / "merge_candidates.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(2000, per_gb=1000, most=12_000),
            runtime=HOOKS.minutes,
        params:
            parts=job.part_options,
            searches=job.searches,
            code=job.code,
        shell:
            "python -m mentionvec stage merge-candidates {output:q} {params.parts} --searches {params.searches:q}"
            " 2> {log:q}"


if SETUP.searches_for("HOME"):

    job = record(selection.FindHomeArticles)

    rule find_home_articles:
        """Find each word's own article, for all datasets. It reads the titles, and no other article."""
        input:
            shards=SETUP.shards(FILES.shard),
            vocabularies=job.vocabularies,
        output:
            SETUP.of_searches(FILES.home_candidates, "HOME"),
        log:
            LOGS / "find_home_articles.log",
        benchmark:
            TIMES / "find_home_articles.tsv"
        conda:
            CPU_ENV
        threads: 1
        resources:
            mem_mb=megabytes(3000),
            runtime=HOOKS.minutes,
        params:
            shards=job.shard_options,
            searches=job.searches,
            code=job.code,
        shell:
            "python -m mentionvec stage find-home-articles {output:q} {params.shards} --searches {params.searches:q}"
            " 2> {log:q}"


job = record(selection.LookUp)


rule look_up:
    """Find each word's definition or generics."""
    input:
        files=job.sources,
        vocabulary=FILES.vocabulary,
    output:
        FILES.looked_up,
    log:
        LOGS / "look_up/{study}/{dataset}/{source}.log",
    benchmark:
        TIMES / "look_up/{study}/{dataset}/{source}.tsv"
    wildcard_constraints:
        source=one_of(LOOKED_UP),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(3000),
        runtime=HOOKS.minutes,
    params:
        stamp=job.stamp,
        settings=job.settings,
        code=job.code,
    shell:
        "python -m mentionvec stage look-up {input.files:q} --source {wildcards.source}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"


job = record(selection.SelectMentions)


rule select_mentions:
    """Merge the candidates into each word's list of mentions, and fill a short list from RAND."""
    input:
        # The corpus is searched again for any dataset's sake, so this job watches what concerns its own.
        searched=ancient(job.searched),
        corpus=job.corpus,
        looked_up=job.looked_up,
        vocabulary=FILES.vocabulary,
    output:
        FILES.selection,
    log:
        LOGS / "select_mentions/{study}/{dataset}/{strategy}.log",
    benchmark:
        TIMES / "select_mentions/{study}/{dataset}/{strategy}.tsv"
    wildcard_constraints:
        strategy=f"(?!(?:{one_of(['PROMPT', *PLAN.given_strategies])})/)[^/]+",
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=6000),
        runtime=HOOKS.minutes,
    params:
        settings=job.settings,
        search=job.search,
        plugins=job.plugin_options,
        code=job.code,
    shell:
        "python -m mentionvec stage select-mentions {input.searched:q} {input.looked_up:q} {params.plugins}"
        " --vocabulary {input.vocabulary:q} --settings {params.settings:q} --output {output:q} 2> {log:q}"


job = record(selection.SelectGiven)


rule select_given:
    """Take a user's own mentions of the words that the corpus covers, and fill a short list from RAND."""
    input:
        mentions=job.mentions,
        random=FILES.selection_of("RAND"),
    output:
        FILES.selection,
    log:
        LOGS / "select_given/{study}/{dataset}/{strategy}.log",
    wildcard_constraints:
        strategy=one_of(PLAN.given_strategies),
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=megabytes(2000, per_gb=8000),
        runtime=HOOKS.minutes,
    params:
        sentences=job.sentences,
        stamp=job.stamp,
        code=job.code,
    shell:
        "python -m mentionvec stage select-given {input.mentions:q} --random {input.random:q}"
        " --strategy {wildcards.strategy} --sentences {params.sentences} --output {output:q} 2> {log:q}"
