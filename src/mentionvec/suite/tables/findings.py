"""The report's opening: what was found, beside what was published."""

from collections.abc import Mapping, Sequence

from mentionvec.suite.report.agreement import points_of
from mentionvec.suite.report.document import Agreement, Article, Block, Cell, Document, Findings, Link, Table
from mentionvec.suite.tables.paper import Paper
from mentionvec.suite.tables.verdicts import HEADER

_IN_WORDS = ("Claim", "Verdict", "Caution")
ANCHOR = "all-findings"
TITLE = "What was found"
FILE = "index.md"
ABOUT = (
    "A word's vector should tell what the thing is: that a banana is edible, and a fruit. This report makes such "
    "vectors by the methods of published papers and by our own, and tests how well a simple classifier can read them."
)


def verdicts_anchor(paper: Paper) -> str:
    return f"verdicts-{paper.name}"


def overview(papers: Sequence[Paper], articles: Mapping[str, Article], verdicts: Mapping[str, Article]) -> list[Block]:
    """`articles` are by target, and `verdicts` by their anchors."""
    headlines = []
    claims: list[Block] = []
    compared = []
    rows: list[list[Cell]] = []
    for paper in papers:
        for declared in (table for table in paper.tables if table.target in articles):
            article = articles[declared.target]
            link = declared.link(declared.title)
            if declared.headline and article.finding:
                headlines.append(declared.link(article.finding))
            elif article.finding:
                rows.append([link, article.finding])
            compared += [(link, table) for table in article.document.tables if points_of(table)][:1]
        if verdicts_anchor(paper) in verdicts:
            claims += _claims_in_words(paper, verdicts[verdicts_anchor(paper)].document)
    blocks: list[Block] = [Findings(headlines)] if headlines else []
    blocks += claims
    blocks += [Agreement(compared)] if compared else []
    blocks += [Table("What each further table finds", ["Table", "Finding"], rows, text_columns=2)] if rows else []
    return blocks


def _claims_in_words(paper: Paper, verdicts: Document) -> list[Block]:
    """Each leads to the figures behind its verdict."""
    (judged,) = verdicts.tables
    claim, verdict, caution = map(HEADER.index, _IN_WORDS)
    rows = [[Link(str(row[claim]), verdicts_anchor(paper)), row[verdict], row[caution]] for row in judged.rows]
    table = Table(f"{verdicts.title}, in words", _IN_WORDS, rows, text_columns=len(_IN_WORDS))
    return [table, paper.verdict_note] if paper.verdict_note else [table]
