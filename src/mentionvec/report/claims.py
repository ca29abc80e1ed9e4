"""The poster's claims, checked against the paired differences to RAND."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mentionvec.report.columns import Column, Rows
from mentionvec.report.markdown import document, markdown_table
from mentionvec.report.results import FILLED, VERSUS_RAND, Row

_SMALL_N = 5
_MARKS = {"for": " ✓", "against": " ✗", "open": ""}


@dataclass(frozen=True)
class Claim:
    strategy: str
    leads: bool  # at small n; or else it trails, at any n
    masked: bool

    @property
    def text(self) -> str:
        relation = f"beats RAND at n ≤ {_SMALL_N}" if self.leads else "trails RAND"
        return f"{self.strategy} {relation}, {'masked' if self.masked else 'unmasked'}"

    def concerns(self, row: Row) -> bool:
        sized = not self.leads or int(row["n_sentences"]) <= _SMALL_N
        return row["strategy"] == self.strategy and (row["encoding"] == "MASK") == self.masked and sized

    def evidence(self, difference: Row) -> str:
        above, below = float(difference["ci_low"]) > 0, float(difference["ci_high"]) < 0
        return "open" if not (above or below) else "for" if above == self.leads else "against"


_CLAIMS = [
    *(Claim(s, leads=True, masked=m) for s in ("HOME", "PMI", "DEF+HOME", "DEF+RAND") for m in (True, False)),
    *(Claim(strategy, leads=False, masked=True) for strategy in ("POS", "GENERIC")),
]


def verdict(evidence: Counter[str]) -> str:
    share = (evidence["for"] + evidence["against"]) / evidence.total()
    if share < 0.25:
        return "undecided"
    if evidence["for"] and evidence["against"]:
        return "mixed"
    leaning, firm = ("holds in part", "holds") if evidence["for"] else ("contradicted in part", "contradicted")
    return firm if share >= 0.5 else leaning


def findings(rows: Rows, columns: Sequence[Column]) -> str:
    table = []
    for claim in _CLAIMS:
        if differences := [row for column in columns for row in rows.of(column, VERSUS_RAND) if claim.concerns(row)]:
            evidence = Counter(map(claim.evidence, differences))
            mean = sum(float(row["value"]) for row in differences) / len(differences)
            counts = (str(evidence[kind]) for kind in ("for", "open", "against"))
            table.append([claim.text, verdict(evidence), *counts, f"{mean:+z.1f}"])
    if not table:
        return ""
    return document(
        "## The poster's claims",
        "A comparison is one column, encoding and n. It counts for or against a claim if the 95% interval of its F1\n"
        "difference to RAND excludes zero. The intervals resample classes in pairs, and are not corrected for their\n"
        "number. Comparisons share words, so they are not independent.",
        markdown_table(["Claim", "Verdict", "For", "Open", "Against", "Mean difference"], table, text_columns=2),
        "A claim holds, or is contradicted, if half of its comparisons say so and none says otherwise; in part, if a\n"
        "quarter do. With fewer it is undecided, and with some each way, mixed.\n"
        "[The intervals](#differences-to-rand) are below.",
        "The authors' code leaves a word visible when it fails to find it, which may be why POS and GENERIC trail on\n"
        "the poster. Here the word is always masked.",
    ).rstrip()


def differences(rows: Rows, columns: Sequence[Column]) -> str:
    def cell(column: Column, key: Row, claim: Claim) -> str:
        row = rows.one(column, VERSUS_RAND, **key)
        filled = rows.one(column, FILLED, strategy=key["strategy"], n_sentences=key["n_sentences"])
        if not (row and filled):
            return "–"
        value, low, high = (float(row[name]) for name in ("value", "ci_low", "ci_high"))
        return f"{value:+z.1f} ({low:z.1f} to {high:z.1f}){_MARKS[claim.evidence(row)]} · {float(filled['value']):.0f}%"

    keys = rows.distinct(columns, "strategy", "encoding", "n_sentences", derived=VERSUS_RAND)
    table = [
        [*key.values(), *(cell(column, key, claim) for column in columns)]
        for claim in _CLAIMS
        for key in filter(claim.concerns, keys)
    ]
    if not table:
        return ""
    return document(
        "## Differences to RAND",
        "F1 minus RAND's at the same n, its 95% interval, and the filled share. ✓ supports the claim and\n"
        "✗ contradicts it. `results.tsv` has all other differences, and MAP.",
        markdown_table(["Strategy", "Encoding", "n", *(column.title for column in columns)], table, text_columns=2),
    ).rstrip()
