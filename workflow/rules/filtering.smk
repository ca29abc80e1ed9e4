FILTER = config["filter"]


rule rank_mentions:
    """Find each mention's idiosyncrasy rank, which decides its fate for every k."""
    input:
        rules.gather_vectors.output,
    output:
        VECTORS / "idiosyncrasy.h5",
    log:
        LOGS / "rank_mentions/{paper}/{dataset}/{strategy}/{model}/{encoding}.log",
    benchmark:
        TIMES / "rank_mentions/{paper}/{dataset}/{strategy}/{model}/{encoding}.tsv"
    conda:
        GPU_ENV if config["device"] != "cpu" else CPU_ENV
    threads: MANY_THREADS
    resources:
        mem_mb=FILTER["memory_mb"] + 2000,
        runtime=720,
        device=config["device"],
        search_mb=FILTER["memory_mb"],
    params:
        settings=lambda w: settings(
            backend=FILTER["backend"],
            max_k=max(100, *PLAN.filters(w.paper, w.dataset)["ks"]),
            sentences=PLAN.sentences(w.paper, w.dataset, w.strategy),
        ),
        code=code_hash("filtering"),
    shell:
        "python -m mentionvec stage rank-mentions --pool {input:q} --settings {params.settings:q}"
        " --device {resources.device:q} --memory-mb {resources.search_mb} --output {output:q}"
        " 2>&1 | tee {log:q} >&2"


rule average_mentions:
    """Make the word vectors for each number of sentences: of all mentions, and for each k and each outlier share."""
    input:
        pool=rules.gather_vectors.output,
        ranks=branch(lambda w: "ks" in PLAN.filters(w.paper, w.dataset), then=rules.rank_mentions.output),
    output:
        VECTORS / "words.h5",
    log:
        LOGS / "average_mentions/{paper}/{dataset}/{strategy}/{model}/{encoding}.log",
    benchmark:
        TIMES / "average_mentions/{paper}/{dataset}/{strategy}/{model}/{encoding}.tsv"
    conda:
        CPU_ENV
    threads: 1
    resources:
        mem_mb=3000,
        runtime=120,
    params:
        settings=lambda w: settings(
            sentences=PLAN.sentences(w.paper, w.dataset, w.strategy), filters=PLAN.filters(w.paper, w.dataset)
        ),
        code=code_hash("filtering"),
    shell:
        "python -m mentionvec stage average-mentions {input.ranks:q} --pool {input.pool:q}"
        " --settings {params.settings:q} --output {output:q} 2> {log:q}"
