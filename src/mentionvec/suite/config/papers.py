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

    model: Text = _DEMO_MODEL
    revision: Text | None = None
    min_sentences: Count = 1
    datasets: Listed[Name] = []


class Subsample(Changes):
    words: Count | None = None
    classes: Count | None = None


class DatasetChanges(Subsample):
    sentences: Count | None = None
    min_sentences: Count | None = None
    seeds: Seeds | None = None


class Depth(Section):
    model: Text | None = None
    sentences: dict[str, OneOrMore[Count] | None] = {}
    k: OneOrMore[Count] | None = None
    keep: OneOrMore[Share] | None = None


class Similarity(Section):
    k: Count = 5
    keep: Share = 0.5


class Example(Section):
    dataset: Name
    show: Listed[Text] = []


class Li2021(PaperSection):
    sentences: Count = 50
    static_model: Text | None = None
    min_sentences: Count = 3
    datasets: Listed[Name] = ["Categories", "WordSim-353", "Intuitions", "Toy"]
    overrides: dict[str, DatasetChanges] = {
        "WordSim-353": DatasetChanges(sentences=10),
        "Intuitions": DatasetChanges(sentences=10),
    }
    in_domain_subsamples: dict[str, Subsample] = {}
    vectors: dict[Name, Text | None] = {}
    skipgram: bool = True
    depth: Depth = Depth()
    similarity: Similarity = Similarity()
    examples: dict[Annotated[str, one_of(_EXHIBITS, "example")], Example | None] = {
        "table1": Example(dataset="Categories", show=["frog", "copper", "river"]),
        "table6": Example(dataset="Categories", show=["king", "copper", "winter", "france"]),
        "table7": Example(dataset="Categories", show=["president", "ammonia", "university"]),
        "figure1": Example(dataset="Categories", show=["president", "water", "century"]),
        "figure2": Example(dataset="Categories", show=["animal", "substance"]),
        "figure3": Example(dataset="Categories"),
    }


class Rgcn(Section):
    hidden: Count = RgcnSettings.hidden
    learning_rate: Positive = RgcnSettings.learning_rate
    smoothness: NonNegative = RgcnSettings.smoothness
    max_epochs: Count = RgcnSettings.max_epochs
    patience: Count | None = RgcnSettings.patience
    bases: Count | None = RgcnSettings.bases
    prior: bool = RgcnSettings.prior
    hide_rules: bool = RgcnSettings.hide_rules


class RgcnChanges(Changes, Rgcn):
    pass


class OntologyChanges(Changes):
    k: OneOrMore[Count] | None = None
    seeds: Seeds | None = None
    folds: Count | None = None
    rgcn: RgcnChanges = RgcnChanges()


class Variant(Section):
    methods: Listed[Name] | None = None
    back_off: bool = False
    seeds: Seeds | None = None
    rgcn: RgcnChanges = RgcnChanges()


class Ranker(Section):
    vectors: Listed[Annotated[str, one_of(_RANKED), listing(_RANKED)]] = []
    seeds: Seeds = 1


class Ontology(Section):
    sentences: Count | None = None
    min_sentences: Count = 2
    k: OneOrMore[Count] | None = None
    dimension: Count = 300
    seeds: Seeds = 3
    folds: Count | None = None
    methods: Listed[Name] = ["SG", "BERT_static", "NM_all", "NM_filter", "AVG_all", "AVG_filter"]
    variants: dict[Annotated[LowerName, none_of(*_DERIVED)], Variant | None] = {}
    ranker: Ranker = Ranker()
    rgcn: Rgcn = Rgcn()
    overrides: dict[str, OntologyChanges] = {
        "Toy": OntologyChanges(k=[5], seeds=1, folds=2),
        "SUMO": OntologyChanges(folds=1),
    }


class Peer(Changes):
    recipe: Text | None = None
    model: Text | None = None
    dictionaries: Listed[Text] | None = None
    dimension: Count | None = None
    precision: Precision | None = None
    distilled: bool = False


class Peers(Section):
    datasets: Listed[Name] = []
    subsamples: dict[str, Subsample] = {}
    rows: dict[Annotated[Name, none_of(BEST)], Peer | None] = {}


class Ablation(Section):
    datasets: Listed[Name] = []
    sentences: OneOrMore[Count] = [1, 2, 5, 10]


class Best(Section):
    recipe: Text = "resources:recipes/best.yaml"
    dictionaries: Listed[Text] | None = None
    words: dict[Name, Text] = {}
    datasets: Listed[Name] | None = None
    corpus_datasets: Listed[Name] = []
    paired_datasets: Listed[Name] = []
    ablation: Ablation = Ablation()
    peers: Peers = Peers()


class Comparison(Section):
    models: Listed[Text] = []
    strategies: Listed[Strategy] = ["RAND", "HOME", "PMI", "DEF+HOME"]
    datasets: Listed[Name] | None = None


class Wang2022(PaperSection):
    strategies: Listed[Strategy] = "RAND INTRO HOME POS ENUM PMI GENERIC DEF DEF+HOME DEF+RAND".split()  # noqa: SIM905
    sentences: OneOrMore[Count] = [1, 5, 10, 20]
    encodings: OneOrMore[Annotated[str, *encoding_among(_ENCODINGS)]] = ["MASK"]
    filters: Listed[Filter] = []
    datasets: Listed[Name] = ["Categories"]
    deduplicated: Listed[Name] = []
    svm_datasets: Listed[Name] = []
    subsample: dict[str, Count | None] = {}
    comparison: Comparison = Comparison()
