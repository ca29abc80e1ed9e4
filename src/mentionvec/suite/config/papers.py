"""The sections that say which tables are made. Their defaults are the demo's."""

from typing import Annotated

from mentionvec.embedding.recipe import BEST
from mentionvec.pipeline.completion.settings import RgcnSettings
from mentionvec.suite.config.choices import Filter, Strategy, encoding_among
from mentionvec.suite.config.fields import (
    Changes,
    Count,
    Listed,
    LowerName,
    Name,
    NonNegative,
    OneOrMore,
    Positive,
    Section,
    Seeds,
    Share,
    Text,
    listing,
    none_of,
    one_of,
)
from mentionvec.suite.config.stages import Precision

_DEMO_MODEL = "google/bert_uncased_L-2_H-128_A-2"
_EXHIBITS = ("table1", "table6", "table7", "figure1", "figure2", "figure3")
_ENCODINGS = ("MASK", "AVG", "LAST")
_RANKED = (BEST, "AVG_filter")
# These follow "5-" in the ids of other tables.
_DERIVED = ("open", "baselines", "full", "filter", "filled", "chosen", "cost", "vs", "ours")


class PaperSection(Section):
    """What both papers have."""

    #: A masked or decoder-only language model on the Hugging Face hub, or its folder.
    model: Text = _DEMO_MODEL
    #: A branch, tag or commit. Otherwise the first run pins the newest.
    revision: Text | None = None
    #: Words with fewer sentences in the corpus are left out.
    min_sentences: Count = 1
    datasets: Listed[Name] = []


class Subsample(Changes):
    #: How many words to draw.
    words: Count | None = None
    #: How many classes to draw.
    classes: Count | None = None


class DatasetChanges(Subsample):
    #: Its own most sentences for a word.
    sentences: Count | None = None
    #: Its own fewest.
    min_sentences: Count | None = None
    #: Its own number of repetitions. The table by depth and the tables of all words keep the usual one.
    seeds: Seeds | None = None


class Depth(Section):
    #: The model of `li2021_depth`, by default `li2021.model`.
    model: Text | None = None
    #: For a dataset's name, the numbers of sentences in that table.
    sentences: dict[str, OneOrMore[Count] | None] = {}
    #: Its values of k, by default those of `filter.k`.
    k: OneOrMore[Count] | None = None
    #: Its outlier shares, by default those of `filter.outlier.keep`.
    keep: OneOrMore[Share] | None = None


class Similarity(Section):
    #: The filter's fixed k in Table 4.
    k: Count = 5
    #: The outlier baseline's fixed share there.
    keep: Share = 0.5


class Example(Section):
    #: A dataset of classes. If it isn't scored, the example is left out.
    dataset: Name
    #: The words to show, or in `figure2` the classes.
    show: Listed[Text] = []


class Li2021(PaperSection):
    #: The most sentences for a word.
    sentences: Count = 50
    #: The model of `li2021_static`, by default `li2021.model`.
    static_model: Text | None = None
    #: Words with fewer are left out. The paper's floor is 10.
    min_sentences: Count = 3
    #: The entries of `datasets` to score. Their formats decide their tables.
    datasets: Listed[Name] = ["Categories", "WordSim-353", "Intuitions", "Toy"]
    #: What differs for a dataset.
    overrides: dict[str, DatasetChanges] = {
        "WordSim-353": DatasetChanges(sentences=10),
        "Intuitions": DatasetChanges(sentences=10),
    }
    #: Subsamples for Table 9 alone, whose SVMs train on all of a dataset's words.
    in_domain_subsamples: dict[str, Subsample] = {}
    #: A row for each name, from a file of vectors. `null` removes one.
    vectors: dict[Name, Text | None] = {}
    #: Whether to train the SG row.
    skipgram: bool = True
    depth: Depth = Depth()
    similarity: Similarity = Similarity()
    #: For `table1`, `table6`, `table7` and `figure1` to `figure3`. `null` leaves one out.
    examples: dict[Annotated[str, one_of(_EXHIBITS, "example")], Example | None] = {
        "table1": Example(dataset="Categories", show=["frog", "copper", "river"]),
        "table6": Example(dataset="Categories", show=["king", "copper", "winter", "france"]),
        "table7": Example(dataset="Categories", show=["president", "ammonia", "university"]),
        "figure1": Example(dataset="Categories", show=["president", "water", "century"]),
        "figure2": Example(dataset="Categories", show=["animal", "substance"]),
        "figure3": Example(dataset="Categories"),
    }


class Rgcn(Section):
    #: The R-GCN's hidden units.
    hidden: Count = RgcnSettings.hidden
    #: That of Adam.
    learning_rate: Positive = RgcnSettings.learning_rate
    #: The weight of the loss's smoothness term.
    smoothness: NonNegative = RgcnSettings.smoothness
    #: The most epochs.
    max_epochs: Count = RgcnSettings.max_epochs
    #: Training stops so many epochs after the best one. With `null`, the last one is kept.
    patience: Count | None = RgcnSettings.patience
    #: The number of shared matrices of which the last layer's are mixed.
    bases: Count | None = RgcnSettings.bases
    #: Whether the logits start at the labels' log frequency.
    prior: bool = RgcnSettings.prior
    #: Train it as it is tested, without `smoothness` or `prior`.
    hide_rules: bool = RgcnSettings.hide_rules


class RgcnChanges(Changes, Rgcn):
    pass


class OntologyChanges(Changes):
    #: Its own values of k.
    k: OneOrMore[Count] | None = None
    #: Its own number of trainings.
    seeds: Seeds | None = None
    #: Its own number of folds.
    folds: Count | None = None
    #: Those keys of `ontology.rgcn` that differ.
    rgcn: RgcnChanges = RgcnChanges()


class Variant(Section):
    #: Its rows, by default `ontology.methods`. BEST is the recipe.
    methods: Listed[Name] | None = None
    #: Whether a concept that the corpus lacks gets the mean vector of its name's words.
    back_off: bool = False
    #: Its own number of trainings.
    seeds: Seeds | None = None
    #: Those keys of `ontology.rgcn` that differ.
    rgcn: RgcnChanges = RgcnChanges()


class Ranker(Section):
    #: The ranker's rows: `BEST`, `AVG_filter` or both.
    vectors: Listed[Annotated[str, one_of(_RANKED), listing(_RANKED)]] = []
    #: Its trainings of each fold.
    seeds: Seeds = 1


class Ontology(Section):
    #: The most sentences for a concept, by default `li2021.sentences`.
    sentences: Count | None = None
    #: The fewest.
    min_sentences: Count = 2
    #: The values of k, by default those of `filter.k`.
    k: OneOrMore[Count] | None = None
    #: The size to which an SVD reduces the vectors.
    dimension: Count = 300
    #: The trainings of each fold, under each of `seeds`.
    seeds: Seeds = 3
    #: How many folds to score, by default all.
    folds: Count | None = None
    #: Table 5's rows. A name under `li2021.vectors` is one too.
    methods: Listed[Name] = ["SG", "BERT_static", "NM_all", "NM_filter", "AVG_all", "AVG_filter"]
    #: Further tables like Table 5.
    variants: dict[Annotated[LowerName, none_of(*_DERIVED)], Variant | None] = {}
    ranker: Ranker = Ranker()
    rgcn: Rgcn = Rgcn()
    #: What differs for an ontology.
    overrides: dict[str, OntologyChanges] = {
        "Toy": OntologyChanges(k=[5], seeds=1, folds=2),
        "SUMO": OntologyChanges(folds=1),
    }


class Peer(Changes):
    #: Another recipe.
    recipe: Text | None = None
    #: Another model.
    model: Text | None = None
    #: Other dictionaries.
    dictionaries: Listed[Text] | None = None
    #: A size to reduce the vectors to.
    dimension: Count | None = None
    #: Another precision.
    precision: Precision | None = None
    #: Take model2vec's distillation of the model, which needs the extra `peers`.
    distilled: bool = False


class Peers(Section):
    #: The columns of `best_peers`.
    datasets: Listed[Name] = []
    #: For a dataset's name, how many `words` or `classes` to draw.
    subsamples: dict[str, Subsample] = {}
    #: Its rows beside the recipe.
    rows: dict[Annotated[Name, none_of(BEST)], Peer | None] = {}


class Ablation(Section):
    #: The columns of `best_ablation`.
    datasets: Listed[Name] = []
    #: The values of n for its masked RAND.
    sentences: OneOrMore[Count] = [1, 2, 5, 10]


class Best(Section):
    #: Our own recipe, whose main model is `li2021.model`.
    recipe: Text = "resources:recipes/best.yaml"
    #: The dictionaries of its senses, by default those of `definitions`.
    dictionaries: Listed[Text] | None = None
    #: For a name, a word list whose vectors the target `vectors` writes.
    words: dict[Name, Text] = {}
    #: The datasets to score it on, whole. By default they are li2021's classes and pairs.
    datasets: Listed[Name] | None = None
    #: The datasets that get a second row, for which the recipe reads the corpus.
    corpus_datasets: Listed[Name] = []
    #: Those on which `best_paired` and `corpus_method` set our methods beside AVG_filter, on Table 3's words.
    paired_datasets: Listed[Name] = []
    ablation: Ablation = Ablation()
    peers: Peers = Peers()


class Comparison(Section):
    #: The second table's models beside `wang2022.model`. It uses MASK and the largest n.
    models: Listed[Text] = []
    #: Its strategies.
    strategies: Listed[Strategy] = ["RAND", "HOME", "PMI", "DEF+HOME"]
    #: Its columns, by default `wang2022.datasets`.
    datasets: Listed[Name] | None = None


class Wang2022(PaperSection):
    #: Those of the first table. The claims need RAND.
    strategies: Listed[Strategy] = "RAND INTRO HOME POS ENUM PMI GENERIC DEF DEF+HOME DEF+RAND".split()  # noqa: SIM905
    #: The values of n.
    sentences: OneOrMore[Count] = [1, 5, 10, 20]
    #: Any of MASK, AVG and LAST.
    encodings: OneOrMore[Annotated[str, *encoding_among(_ENCODINGS)]] = ["MASK"]
    #: `filter`, `outlier` or plug-ins. They add filtered rows for every strategy, n, encoding and column.
    filters: Listed[Filter] = []
    #: The columns for the logistic regression.
    datasets: Listed[Name] = ["Categories"]
    #: Further such columns, with no word in two parts of a class.
    deduplicated: Listed[Name] = []
    #: The columns for the SVM.
    svm_datasets: Listed[Name] = []
    #: For a dataset's name, how many of its words to draw, or `null` for all.
    subsample: dict[str, Count | None] = {}
    comparison: Comparison = Comparison()
