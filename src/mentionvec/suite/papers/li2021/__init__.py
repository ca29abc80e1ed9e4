"""Li and others (2021): the mean of a noun's masked mentions, without those that fit no other noun."""

from collections.abc import Iterator, Sequence
from functools import partial

from mentionvec.suite.papers.li2021 import depth, documents, ontology_document
from mentionvec.suite.papers.li2021.completion import Completion, CompletionGrid, completion_results
from mentionvec.suite.papers.li2021.exhibits import EXHIBITS
from mentionvec.suite.papers.li2021.studies import (
    FULL,
    METHOD_NAMES,
    ON_PAPERS_GRID,
    PAPERS_C,
    SVM_GRIDS,
    Li2021,
    Li2021Datasets,
)
from mentionvec.suite.papers.li2021.terms import TERMS
from mentionvec.suite.tables.claims import Claim, FilterClaim
from mentionvec.suite.tables.experiment import Method
from mentionvec.suite.tables.layouts import highest_row
from mentionvec.suite.tables.results import Result
from mentionvec.suite.tables.summaries import Scored, paired_results
from mentionvec.suite.tables.tables import Grid, Paper, ScoreTable, cosines, svm

_ON_CLASSES = (
    Claim("Filtered masked vectors classify better than BERT's static ones", "AVG_filter", "BERT_static"),
    Claim("Filtered masked vectors classify better than skip-gram", "AVG_filter", "SG"),
    Claim("Filtered masked vectors classify better than GloVe", "AVG_filter", "GloVe"),
    Claim("Masking the word helps classification", "AVG_all", "NM_all"),
    FilterClaim("The filter improves masked vectors", "AVG_filter", "AVG_all"),
    FilterClaim("The filter beats removing outliers", "AVG_filter", "AVG_outlier"),
    FilterClaim("The filter harms unmasked vectors", "NM_filter", "NM_all", leads=False),
)
_ON_PAIRS = (Claim("On word similarity, masked vectors trail unmasked ones", "AVG_filter", "NM_all", leads=False),)
_ON_RATINGS = (
    Claim("On ratings, masked vectors trail unmasked ones", "AVG_filter", "NM_all", leads=False),
    Claim("On ratings, masked vectors beat skip-gram", "AVG_filter", "SG"),
)


def _results(scored: Sequence[Scored], claims: Sequence[Claim], seed: int) -> Iterator[Result]:
    """Each file of vectors is set against the paper's method, whether or not a claim is about it."""
    files = dict.fromkeys(labels["method"] for labels, _ in scored if labels["encoding"] == "-")
    return paired_results(scored, [*claims, *(Claim("", "AVG_filter", name) for name in files)], seed, METHOD_NAMES)


def _table_of_words(number: str, subject: str, about: str, claims: tuple[Claim, ...]) -> ScoreTable:
    """These tables all have the same rows. A dataset's format decides in which it is a column."""
    protocol = svm(SVM_GRIDS[number]) if number in SVM_GRIDS else cosines
    return ScoreTable(
        f"li2021_table{number}",
        f"li2021, Table {number}: {subject}",
        (Grid(number, Li2021, Li2021.rows, lambda study: study.columns(number), protocol, in_domain=number == "9"),),
        claims,
        _results,
        documents.scores,
        finding=documents.reproduction if number == "3" else highest_row,
        about=about,
        is_headline=number == "3",
        planned_anyway=lambda study: study.awaits(number),
    )


def _without_corpus(grid: Grid) -> Grid:
    rows = partial(Li2021Datasets.corpus_free_rows, with_files=grid.id == "3")
    return Grid(grid.id + FULL, Li2021Datasets, rows, grid.columns, grid.protocol, grid.in_domain)


_CLASSIFYING = "How well can a property or a category, such as edible or bird, be read from a word's vector?"
_RATING = (
    "How well can people's ratings of a word, such as how concrete or pleasant it is, be predicted from its vector?"
)
TABLES_OF_WORDS = (
    _table_of_words("3", "word classification with a linear SVM", _CLASSIFYING, _ON_CLASSES),
    _table_of_words("4", "word similarity", "Do words that people find alike have vectors that are alike?", _ON_PAIRS),
    _table_of_words(
        "8", "word classification with an RBF SVM", f"{_CLASSIFYING} Here it needn't be linear.", _ON_CLASSES
    ),
    _table_of_words(
        "9",
        "word classification with in-domain negatives",
        f"{_CLASSIFYING} Here a class must be told from all the dataset's other nouns, which is harder.",
        _ON_CLASSES,
    ),
    _table_of_words("10", "predicting the Glasgow norms, or other ratings", _RATING, _ON_RATINGS),
    _table_of_words("12", "predicting the ANEW norms", _RATING, _ON_RATINGS),
)
TABLE5 = ScoreTable(
    "li2021_table5",
    ontology_document.UNSCORED.title,
    (CompletionGrid("5", Completion, Completion.rows, lambda study: study.columns("5"), Completion.protocol),),
    results=completion_results,
    document=ontology_document.scores,
    finding=ontology_document.finding,
    about=ontology_document.ABOUT,
    is_headline=True,
    planned_anyway=lambda study: study.awaits("5"),
    unscored=ontology_document.UNSCORED,
)
# It shows how much of a baseline's gap to its published score is due to our grid.
_FILES_ON_PAPERS_GRID = Grid(
    ON_PAPERS_GRID,
    Li2021Datasets,
    lambda study: map(Method, study.vector_files),
    lambda study: study.columns("3"),
    lambda study, experiment: svm("linear")(study, experiment) | {"C": PAPERS_C},
)
STATIC_ROWS = ScoreTable(
    "li2021_static",
    "li2021, static rows: the baselines that need no corpus, on the full datasets",
    (*(_without_corpus(table.grids[0]) for table in TABLES_OF_WORDS), _FILES_ON_PAPERS_GRID),
    results=_results,
    document=partial(documents.static_rows, mirrored=TABLES_OF_WORDS),
    finding=documents.static_check,
    about="These rows need no corpus, so every word is scored. With the paper's model, they test our evaluation.",
)
PAPER = Paper(
    "li2021",
    "li2021 is Li and others, “Modelling General Properties of Nouns by Selectively Averaging Contextualised "
    "Embeddings”. A noun's vector is the mean of BERT's vectors for its mentions in Wikipedia. A "
    "masked vector is from a sentence in which the noun is hidden. The filter drops mentions that fit no other noun.",
    (*TABLES_OF_WORDS, depth.TABLE, TABLE5, STATIC_ROWS),
    EXHIBITS,
    url="https://arxiv.org/abs/2012.07580",
    authors="Li and others",
    terms=TERMS,
    findings=documents.findings,
)
