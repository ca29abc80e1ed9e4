"""From the scores of ontology completion to their rows of `results.tsv`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mentionvec.ontology.scores import CompletionScores, read_scores
from mentionvec.targets import EVERYTHING, RANDOM, without_graph

# A table's id holds the R-GCN's rows. These end the ids of the others.
OPEN, BASELINES = "-open", "-baselines"
VERSUS_RANDOM, VERSUS_SIMILARITY = "-vs-random", "-vs-similarity"
SHOWN = {"restricted": ("P", "R", "F1"), "open": ("P", "R", "F1", "AP")}


def ontology_rows(score_files: Sequence[Path], seed: int) -> Iterator[dict[str, str]]:
    named: dict[tuple[str, str, str], tuple[dict[str, str], CompletionScores]] = {
        (labels["table"], labels["dataset"], scores.method): (labels | {"method": scores.method}, scores)
        for labels, methods in map(read_scores, score_files)
        for scores in methods
    }
    for (table, dataset, method), (labels, scores) in named.items():
        is_baseline = method in (RANDOM, EVERYTHING) or (table, dataset, without_graph(method)) not in named
        rivals = {VERSUS_RANDOM: RANDOM, VERSUS_SIMILARITY: without_graph(method)}
        tables = {BASELINES: None} if is_baseline else {"": None} | rivals
        for protocol, start in (("restricted", table), ("open", table + OPEN)):
            for ending, rival in tables.items():
                summary = scores.summary(protocol, seed, named[table, dataset, rival][1] if rival else None)
                yield from (
                    labels | row | {"table": start + ending} for row in summary if row["metric"] in SHOWN[protocol]
                )
