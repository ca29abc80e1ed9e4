"""Wang and others (2022): a few well-chosen sentences in place of many random ones."""

from functools import partial

from mentionvec.suite.papers.wang2022 import claims, documents, plot
from mentionvec.suite.papers.wang2022.study import Wang2022, strategy_results
from mentionvec.suite.tables.tables import Grid, Paper, Protocol, ScoreTable, svm


def _by_strategy(id: str, key: str, protocol: Protocol) -> Grid:
    return Grid(id, Wang2022, Wang2022.strategy_rows, lambda study: getattr(study.section, key), protocol)


POSTER1 = ScoreTable(
    "wang2022_poster1",
    "wang2022, first table: strategies by number of sentences",
    (
        _by_strategy("poster1", "datasets", Wang2022.logistic),
        _by_strategy("poster1-dedup", "deduplicated", partial(Wang2022.logistic, deduplicate=True)),
        _by_strategy("poster1-svm", "svm_datasets", svm("linear")),
    ),
    (
        *(claims.beats_rand(s, masked) for s in ("HOME", "PMI", "DEF+HOME", "DEF+RAND") for masked in (True, False)),
        *map(claims.trails_rand, ("POS", "GENERIC")),
    ),
    strategy_results,
    documents.poster1,
    plot.plot_strategies,
    documents.best_strategies,
    about="If only a few of a word's sentences can be read, which should they be? Each strategy picks n of them.",
    is_headline=True,
)
_at_largest_n = partial(Wang2022.logistic, largest_only=True)
POSTER2 = ScoreTable(
    "wang2022_poster2",
    "wang2022, second table: strategies by model",
    (Grid("poster2", Wang2022, Wang2022.model_rows, Wang2022.compared_datasets, _at_largest_n),),
    results=strategy_results,
    document=documents.poster2,
    finding=documents.highest_strategy,
    about="Is the same way to pick a word's sentences best for every language model?",
)
PAPER = Paper(
    "wang2022",
    "wang2022 is Wang and others, “Sentence Selection Strategies for Distilling Word Embeddings from BERT”. "
    "A noun's vector is the mean of BERT's vectors for a few of its mentions, which a strategy picks.",
    (POSTER1, POSTER2),
    url="https://aclanthology.org/2022.lrec-1.277/",
    authors="Wang and others",
    terms={
        "LAYERS": "shows the word, and averages all layers",
        "MC": "McRae's properties of concrete nouns, such as edible, as wang2022 has them",
        "SS": "WordNet's supersenses: broad categories, such as animal or artifact",
        "BD": "BabelNet's domains: topics, such as music or medicine",
    },
    findings=lambda _, run: claims.findings(POSTER1, run),
)
