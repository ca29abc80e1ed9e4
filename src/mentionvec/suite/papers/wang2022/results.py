"""From the scores of wang2022's tables to their rows of `results.tsv`."""

from collections.abc import Iterator, Sequence

from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import FILLED, FILTERED, Result
from mentionvec.suite.tables.summaries import Scored, differences, summary


def results(_table: ScoreTable, scored: Sequence[Scored], _paper: Paper, seed: int) -> Iterator[Result]:
    """Each strategy's scores, the share of its sentences that RAND filled in, and its difference to RAND."""
    plain = {(_column(labels), labels["strategy"]): scores for labels, scores in scored if scores.method == "all"}
    for labels, scores in scored:
        table = labels["table"]
        if scores.method != "all":
            yield from summary(labels | {"table": table + FILTERED, "method": scores.method}, scores, seed)
            continue
        yield from summary(labels | {"method": "mean"}, scores, seed)
        share = {"value": f"{100 * scores.mean('filled'):.2f}", "coverage": f"{scores.mean('coverage'):.4f}"}
        unencoded = {"model": "-", "encoding": "-", "method": "-", "precision": "", "note": ""}
        yield labels | share | unencoded | {"table": table + FILLED, "metric": "filled"}
        baseline = plain.get((_column(labels), "RAND"))
        if baseline and baseline is not scores:
            yield from differences(labels | {"method": "mean"}, scores, baseline, "RAND", seed)


def _column(labels: Result) -> tuple[str, ...]:
    """All that a strategy shares with the RAND against which it is set."""
    return tuple(labels[name] for name in ("table", "dataset", "model", "encoding", "n_sentences"))
