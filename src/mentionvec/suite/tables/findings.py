"""The report's opening: what was found, beside what was published."""

from collections import Counter
from collections.abc import Mapping, Sequence

from mentionvec.suite.report.agreement import points_of
from mentionvec.suite.report.document import Agreement, Article, Block, Cell, Findings, Link, Table
from mentionvec.suite.tables.paper import Paper
from mentionvec.suite.tables.verdict_rules import CONTRADICTED, VERDICTS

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
        judged = verdicts.get(verdicts_anchor(paper))
        headlines += [_tally(paper, table) for table in (judged.document.tables if judged else ())]
    blocks: list[Block] = [Findings(headlines)] if headlines else []
    blocks += [Agreement(compared)] if compared else []
    blocks += [Table("What each further table finds", ["Table", "Finding"], rows, text_columns=2)] if rows else []
    return blocks


def _tally(paper: Paper, verdicts: Table) -> Link:
    counts = Counter(str(row[1]) for row in verdicts.rows)
    listed = "; ".join(f"{counts[verdict]} “{verdict}”" for verdict in sorted(counts, key=VERDICTS.index))
    contradicted = [f"“{row[0]}”" for row in verdicts.rows if row[1] == CONTRADICTED]
    tested = "1 claim" if counts.total() == 1 else f"{counts.total()} claims"
    text = f"This run tests {tested} of {paper.authors or paper.name}. Its verdicts: {listed}."
    return Link(text + (f" Contradicted: {'; '.join(contradicted)}." if contradicted else ""), verdicts_anchor(paper))
