"""Why a baseline's score is far from its published one."""

from collections.abc import Iterator

from mentionvec.suite.papers.li2021.studies import FULL, ON_PAPERS_GRID, PAPERS_C
from mentionvec.suite.tables.experiment import SKIPGRAM
from mentionvec.suite.tables.results import Result, Run, distinct

_FAR = 5  # points


def far_from_published(table: str, run: Run) -> Iterator[str]:
    """A paragraph for each such baseline, about the dataset with its largest gap."""
    number = table.removesuffix(FULL)
    rows = [row for row in run.ours.of(table) if row["encoding"] in ("-", "STATIC")]
    for method in distinct(rows, "method"):
        own = (row for row in rows if row["method"] == method and row["metric"] in ("MAP", "spearman"))
        pairs = run.with_published(own, number)
        gaps = [(float(row["value"]) - float(known["value"]), row, known) for row, known in pairs]
        if not gaps:
            continue
        gap, row, published = max(gaps, key=lambda found: abs(found[0]))
        if abs(gap) > _FAR:
            reasons = " ".join(_reasons(row, published, run))
            side = "above" if gap > 0 else "below"
            where = f"on {row['dataset']} in Table {number}"
            yield f"{method} is {abs(gap):.1f} {side} its published score {where}. {reasons}"


def _reasons(row: Result, published: Result, run: Run) -> Iterator[str]:
    config = run.config
    number = row["table"].removesuffix(FULL)
    on_papers_grid = run.ours.one(ON_PAPERS_GRID, row["method"], row["dataset"], "MAP") if number == "3" else None
    if on_papers_grid:
        change = float(on_papers_grid["value"]) - float(row["value"])
        yield f"With the paper's values of C, from {min(PAPERS_C):g} up, its score changes by {change:+z.1f}."
    if row["method"] == SKIPGRAM and config.li2021.skipgram:
        yield "It was trained on this run's corpus, and the paper's on all of Wikipedia."
    elif row["encoding"] == "-":
        yield f"These are other vectors: the file {row['model']}, where the paper trained its own, which we lack."
        if number == "3" and not on_papers_grid:
            yield "The table of static rows shows how much is due to the values of C."
    elif row["model"] != published["model"]:
        yield f"It is that of {row['model']}, and the paper's that of {published['model']}."
    if number == "9" and config.dataset("li2021", row["dataset"]).members:
        yield "The classes have more members here, as the set-up says."
    if number == "8":
        yield "The values of C and gamma that are tried are ours."
    if "subsample" in row["note"]:
        yield "The dataset is a subsample."
    if row["table"] == number:
        yield "Words that this run's corpus lacks are left out."
    else:
        yield "Every word is scored here, and the paper leaves out those that have no vector."
