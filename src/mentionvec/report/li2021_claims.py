"""What li2021's tables claim, checked against this run's paired differences."""

from dataclasses import dataclass
from statistics import fmean

from mentionvec.report import claims
from mentionvec.report.cells import interval
from mentionvec.report.document import Block, Score, Table
from mentionvec.report.li2021_rows import Rows, in_published_order
from mentionvec.report.results import VERSUS, Row

_CLASSIFICATION, _RATINGS = ("3", "8", "9"), ("10", "12")
_METRICS = ("MAP", "spearman")


@dataclass(frozen=True)
class Claim:
    """`results.py` must pair the two methods."""

    text: str
    method: str
    other: str
    tables: tuple[str, ...] = _CLASSIFICATION
    leads: bool = True

    def differences(self, rows: Rows, *tables: str) -> list[Row]:
        found = (row for table in tables for row in rows.of(f"{table}{VERSUS}{self.other}") if table in self.tables)
        return [row for row in found if row["method"] == self.method and row["metric"] in _METRICS]

    def published_difference(self, theirs: Rows, row: Row) -> float | None:
        table = row["table"].partition(VERSUS)[0]
        first, second = (theirs.one(table, m, row["dataset"], row["metric"]) for m in (self.method, self.other))
        return float(first["value"]) - float(second["value"]) if first and second else None


CLAIMS = [
    Claim("Filtered masked vectors classify better than BERT's static ones", "AVG_filter", "BERT_static"),
    Claim("Filtered masked vectors classify better than skip-gram", "AVG_filter", "SG"),
    Claim("Filtered masked vectors classify better than GloVe", "AVG_filter", "GloVe"),
    Claim("Masking the word helps classification", "AVG_all", "NM_all"),
    Claim("The filter improves masked vectors", "AVG_filter", "AVG_all"),
    Claim("The filter beats removing outliers", "AVG_filter", "AVG_outlier"),
    Claim("The filter harms unmasked vectors", "NM_filter", "NM_all", leads=False),
    Claim("On word similarity, masked vectors trail unmasked ones", "AVG_filter", "NM_all", ("4",), leads=False),
    Claim("On ratings, masked vectors trail unmasked ones", "AVG_filter", "NM_all", _RATINGS, leads=False),
    Claim("On ratings, masked vectors beat skip-gram", "AVG_filter", "SG", _RATINGS),
]


def findings(ours: Rows, theirs: Rows) -> list[Block]:
    table = []
    for claim in CLAIMS:
        if differences := claim.differences(ours, *claim.tables):
            known = [value for row in differences if (value := claim.published_difference(theirs, row)) is not None]
            published = f"{fmean(known):+z.1f}" if len(known) == len(differences) else "–"
            text = f"{claim.text} ({claim.method} − {claim.other})"
            table.append([*claims.finding(text, differences, leads=claim.leads), published])
    if not table:
        return []
    return [
        Table("li2021's claims", [*claims.HEADER, "In the paper"], table, text_columns=2),
        "A comparison is the MAP or Spearman of one dataset in one table. The last column is the paper's mean "
        "difference over the same cells. The filter only affects a word with more than k sentences, so a run with few "
        "sentences is a weak test of it.",
    ]


def differences(ours: Rows, theirs: Rows, table: str) -> list[Block]:
    datasets = in_published_order(ours.of(table), theirs.of(table), "dataset")
    rows = []
    for claim in CLAIMS:
        cells = {
            row["dataset"]: Score(claims.marked(row, leads=claim.leads), [interval(row)])
            for row in claim.differences(ours, table)
        }
        if cells:
            rows.append([f"{claim.method} − {claim.other}", *(cells.get(dataset, "–") for dataset in datasets)])
    metric = "MAP" if table in _CLASSIFICATION else "Spearman"
    caption = f"Paired differences in {metric} (✓ supports the paper's claim, ✗ contradicts it)"
    return [Table(caption, ["Methods", *datasets], rows, secondary=True)] if rows else []
