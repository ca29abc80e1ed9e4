"""What the report's names mean. Each table repeats those that it uses."""

import re
from collections.abc import Mapping

from mentionvec.suite.report.document import PUBLISHED, Article
from mentionvec.suite.tables.cells import COVERAGE, FILLED_SHARE, INTERVAL, RESPLIT, SPREAD
from mentionvec.suite.tables.verdict_rules import METHOD, ONE_DATASET

STRATEGIES = {
    "RAND": "random sentences that mention the word",
    "INTRO": "sentences from the opening of any article",
    "HOME": "the first sentences of the word's own article",
    "POS": "sentences that open with the word's plural",
    "ENUM": "sentences that have the word in a list",
    "COMMON": "random sentences in which the word is no part of a name",
    "PMI": "sentences that also hold a strongly associated word",
    "GENERIC": "general statements about the word, from GenericsKB",
    "DEF": "the word's dictionary definition",
    "DEF+HOME": "the definition, and then sentences of the word's own article",
    "DEF+RAND": "the definition, and then random sentences",
    "PROMPT": "made-up sentences that ask what the word is",
}
TERMS = {
    "MAP": "mean average precision. It is 100 if, for every class, a classifier ranks all its members first",
    "F1": "the harmonic mean of precision and recall, times 100",
    "Spearman": "the rank correlation with people's judgements, times 100",
    "Kendall": "another rank correlation, which counts the pairs in the right order",
    "SVM": "a support vector machine, which sees only a word's vector",
    **STRATEGIES,
    "MASK": "hides the word, and reads a masked model at the gap, or a decoder just before it",
    "LAST": "shows the word, and reads one layer at it",
    "AVG": "shows the word, and averages all layers",
    "POOLED": "the vector of the whole sentence",
    "STATIC": "the word's input embedding, without any sentence",
    "filter": "drops a mention whose k nearest neighbours all belong to the same word",
    "outlier": "keeps the mentions that are nearest to their mean",
    "soft": "weighs a mention less the more of its nearest neighbours belong to the same word",
    "n": "the most sentences for a word",
    "C": "how closely the SVM fits its training words",
    "k": "how many neighbours the filter asks",
    PUBLISHED: "the paper's value, with ? if it is doubtful",
    INTERVAL: (
        "a difference over re-splits, or over an ontology's folds, has a corrected t interval. Any other resamples the "
        "classes, pairs, test words or folds of one split, and any seeds"
    ),
    RESPLIT: "the score by cross-validation, in which every word is tested",
    SPREAD: "the standard deviation over seeds, of which the figure is the mean",
    COVERAGE: "the share of the dataset that was scored with vectors of its own",
    FILLED_SHARE: "the share of random sentences, where a strategy ran short. A row that is mostly filled is like RAND",
    **dict.fromkeys("✓✗", f"a tick supports the claim, and a cross contradicts it. {ONE_DATASET}"),
    **dict.fromkeys("▲▼", f"clearly higher, or lower, than the baseline. {ONE_DATASET}"),
    "idle": "the method changed nothing, so this says nothing of it",
    "Verdict": METHOD,
}


def terms_in(article: Article, known: Mapping[str, str], *, quotes_corpus: bool = False) -> dict[str, str]:
    """A term counts only as a whole cell, mark or kind of detail if it is an everyday word, or if cells are quotes."""
    document = article.document
    names = set()
    for table in document.tables:
        cells = [cell for row in table.rows for cell in row]
        names |= {table.caption, *table.header, *table.kinds_of_detail, *map(str, cells)}
        names |= {getattr(cell, "mark", "") for cell in cells}
    prose = [item.text for block in document.blocks for item in getattr(block, "items", ())]
    prose += [block for block in document.blocks if isinstance(block, str)]
    text = "\n".join([article.finding, *prose, *(() if quotes_corpus else names)])

    def is_used(term: str) -> bool:
        is_everyday = term.islower() and len(term) > 1
        return term in names or (not is_everyday and bool(re.search(rf"(?<![\w+]){re.escape(term)}(?![\w+])", text)))

    return {term: f"{meaning.removesuffix('.')}." for term, meaning in known.items() if is_used(term)}
