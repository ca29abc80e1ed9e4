"""Why a baseline's score is far from its published one."""

from collections.abc import Iterator
from typing import Any

from mentionvec.suite.tables.cells import doubt
from mentionvec.suite.tables.experiment import SKIPGRAM
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import Result, Run, distinct

MAIN_TABLE = "3"
_ON_PAPERS_GRID = "3-full-grid"
_PAPERS_C = [0.1, 1.0, 10.0, 100.0]
_FAR = 5  # points


def papers_grid(*_: Any) -> dict[str, Any]:
    return {"C": _PAPERS_C}


def far_from_published(table: ScoreTable, run: Run) -> Iterator[str]:
    """A paragraph for each such baseline, about the dataset with its largest gap."""
    rows = [row for row in run.ours.of(table.id) if row["encoding"] in ("-", "STATIC")]
    for method in distinct(rows, "method"):
        own = (row for row in rows if row["method"] == method and row["metric"] in ("MAP", "spearman"))
        pairs = run.with_published(own, table.published_id)
        gaps = [(float(row["value"]) - float(known["value"]), row, known) for row, known in pairs]
        if not gaps:
            continue
        gap, row, published = max(gaps, key=lambda found: abs(found[0]))
        if abs(gap) > _FAR:
            reasons = " ".join(_reasons(table, row, published, run))
            side = "above" if gap > 0 else "below"
            where = f"on {row['dataset']} in Table {table.published_id}"
            score = "doubtful published score" if doubt([published]) else "published score"
            yield f"{method} is {abs(gap):.1f} {side} its {score} {where}. {reasons}"


def _reasons(table: ScoreTable, row: Result, published: Result, run: Run) -> Iterator[str]:
    config = run.config
    is_main = table.published_id == MAIN_TABLE
    on_papers_grid = run.ours.one(_ON_PAPERS_GRID, row["method"], row["dataset"], "MAP") if is_main else None
    if on_papers_grid:
        change = float(on_papers_grid["value"]) - float(row["value"])
        yield f"With the paper's values of C, from {min(_PAPERS_C):g} up, its score changes by {change:+z.1f}."
    if row["method"] == SKIPGRAM and config.li2021.skipgram:
        yield "It was trained on this run's corpus, and the paper's on all of Wikipedia."
    elif row["encoding"] == "-":
        yield f"These are other vectors: the file {row['model']}, where the paper trained its own, which we lack."
        if is_main and not on_papers_grid:
            yield "The table of static rows shows how much is due to the values of C."
    elif row["model"] != published["model"]:
        yield f"It is that of {row['model']}, and the paper's that of {published['model']}."
    if table.in_domain and config.dataset(table.paper, row["dataset"]).members:
        yield "The classes have more members here, as the set-up says."
    if table.classifier == "rbf":
        yield "The values of C and gamma that are tried are ours."
    if "subsample" in row["note"]:
        yield "The dataset is a subsample."
    if table.all_words:
        yield "Every word is scored here, and the paper leaves out those that have no vector."
    else:
        yield "Words that this run's corpus lacks are left out."
