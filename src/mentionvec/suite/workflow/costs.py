"""What a job is likely to cost. The rates are measured on x86 cores, but a GPU's are the targets for an H100."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from mentionvec.io.archives import ARCHIVES
from mentionvec.pipeline.encoding.settings import HALF_PRECISIONS
from mentionvec.pipeline.evaluation.classifiers import LOGISTIC
from mentionvec.pipeline.filtering.filters import FILTERS
from mentionvec.suite.tables.experiment import Experiment, Maker
from mentionvec.suite.workflow import sizes
from mentionvec.suite.workflow.plan import Plan
from mentionvec.suite.workflow.searches import PlannedSearch, planned_searches
from mentionvec.suite.workflow.sharing import Pass, new_shares

Wildcards = Mapping[str, str]
_GB = 1e9
_SENTENCE_BYTES = 140
# Passes a second through BERT-base, midway between processors with and without AVX-512.
_ON_A_CORE = {"int8": 90, "other": 33}
_ON_A_GPU = 50_000
_FOLDS = 10  # of an ontology


@dataclass(frozen=True)
class Cost:
    cpu: float = 0.5  # core-seconds
    gpu: float = 0  # seconds
    memory: float = 0.3  # gigabytes, as are the next
    kept: float = 0  # on disk
    cached: float = 0  # the same, unless the cache has it already
    passing: float = 0  # on disk, for a while
    alone: bool = False  # whether it takes all cores

    def seconds_on(self, cores: int) -> float:
        """Its share of a run's time, on a machine with at most one GPU."""
        return self.cpu / cores + self.gpu


class Costs:
    """A method for each rule that costs much, by that rule's name."""

    def __init__(self, plan: Plan, sentences: float, *, on_gpu: bool, in_int8: bool, on_cluster: bool = False) -> None:
        """`sentences` are those of the corpus."""
        self._plan = plan
        self._config = plan.config
        self._on_gpu = on_gpu
        self._on_cluster = on_cluster
        self._core_rate = _ON_A_CORE["int8" if in_int8 else "other"]
        self._sentences = sentences
        self._searches = planned_searches(plan)
        self._new_shares: dict[Pass, float] = {}

    def of_all(self, jobs: Sequence[tuple[str, Wildcards]]) -> list[Cost]:
        """Of jobs that share the cache. Each is its rule's name and its wildcards."""
        sharing = copy(self)
        sharing._new_shares = new_shares(filter(None, (Pass.of(*job) for job in jobs)), self._plan, self._sentences)
        return [sharing.of(*job) for job in jobs]

    def of(self, rule: str, wildcards: Wildcards) -> Cost:
        """As if no other job did any of its work."""
        method: Callable[[Wildcards], Cost] | None = getattr(self, rule, None)
        return method(wildcards) if method else Cost()

    def download_dump(self, job: Wildcards) -> Cost:
        return Cost(kept=self._plan.dumps[job["dump"]].download_gb or 0)

    def download_archive(self, job: Wildcards) -> Cost:
        packed = ARCHIVES[job["source"]].megabytes / 1000
        return Cost(cpu=30, kept=packed, passing=packed)

    def fetch_model(self, job: Wildcards) -> Cost:
        return Cost(cpu=5, memory=0.6 + self._shape(job).gigabytes)

    def import_vectors(self, _: Wildcards) -> Cost:
        return Cost(cpu=5, memory=1)

    def parse_corpus(self, _: Wildcards) -> Cost:
        size = _SENTENCE_BYTES * self._sentences / _GB
        return Cost(cpu=1 + 2.5e-5 * self._sentences, memory=1, kept=size, passing=size, alone=True)

    def train_skipgram(self, _: Wildcards) -> Cost:
        settings = self._config.skipgram
        vectors = 20 * self._sentences**0.6 * settings.dimension * 4 / _GB  # the vocabulary grows by Heaps' law
        return Cost(
            cpu=self._sentences * (2e-5 + settings.epochs * (4e-5 + 3e-7 * settings.dimension)),
            memory=0.5 + 3 * vectors,
            kept=vectors,
            passing=120 * self._sentences / _GB + 4 * vectors,
            alone=not self._config.repeatable,
        )

    def sample_shard(self, _: Wildcards) -> Cost:
        sentences = self._sentences / self._config.corpus.shards
        candidates = sum(self._candidates(search, sentences) for search in self._searches)
        counts_pairs = any("PMI" in search.sources for search in self._searches)
        return Cost(
            cpu=sentences * self._busy_share("RAND") * (7e-5 if counts_pairs else 3.5e-5) + 4e-6 * candidates,
            memory=0.3 + 0.6 * counts_pairs + 200 * candidates / _GB,
            passing=(70 * candidates + 150 * sentences * counts_pairs) / _GB,
        )

    def merge_candidates(self, _: Wildcards) -> Cost:
        candidates = sum(self._candidates(search, self._sentences) for search in self._searches)
        return Cost(cpu=1 + 1e-6 * candidates * self._config.corpus.shards, memory=2, kept=150 * candidates / _GB)

    def find_home_articles(self, _: Wildcards) -> Cost:
        return Cost(cpu=0.5 + 2e-7 * self._sentences + 3e-4 * self._searched_words("HOME"))

    def sample_shard_by_pmi(self, _: Wildcards) -> Cost:
        sentences = self._sentences / self._config.corpus.shards
        cpu = 3e-5 * sentences * self._busy_share("PMI")
        return Cost(cpu=cpu, memory=0.3 + 300 * sentences / _GB, passing=30 * sentences / _GB)

    def rank_neighbours(self, _: Wildcards) -> Cost:
        return Cost(cpu=2e-6 * self._sentences * self._busy_share("PMI"), memory=min(0.5 + self._sentences / 4e6, 3))

    def look_up(self, _: Wildcards) -> Cost:
        return Cost(cpu=1)

    def select_mentions(self, job: Wildcards) -> Cost:
        mentions = self._mentions(job)
        return Cost(cpu=0.3 + 2.5e-5 * mentions, memory=0.2 + 300 * mentions / _GB, kept=160 * mentions / _GB)

    def encode(self, job: Wildcards) -> Cost:
        key = job["study"], job["dataset"], job["model"], job["pass_name"]
        shards = sizes.encoding_shards(self._plan, *key)
        listed, new = self._listed_and_new(Pass(*key))
        return self._encoding(job, listed / shards, new / shards, len(self._plan.readouts(*key)))

    def embed_words(self, job: Wildcards) -> Cost:
        listed, new = self._listed_and_new(Pass.of("embed_words", job))
        words = self._words(job)
        rows = len(self._plan.studies[job["study"]].embedding(job["encoding"]).recipes)
        cost = self._encoding(job, rows * (listed + words), new + words, 1)
        return replace(cost, cpu=cost.cpu + 3, kept=rows * words * self._dimension(job) * 4 / _GB)

    def static_vectors(self, job: Wildcards) -> Cost:
        return Cost(cpu=0.3 + 3 * self._shape(job).gigabytes, memory=0.6 + self._shape(job).gigabytes)

    def peer_vectors(self, job: Wildcards) -> Cost:
        return Cost(cpu=1 + 80 * self._shape(job).work, memory=1 + 2 * self._shape(job).gigabytes, alone=True)

    def gather_vectors(self, job: Wildcards) -> Cost:
        """A small pool that waits for no ranks is gone at once."""
        is_large = sizes.has_large_pool(self._plan, job["study"], job["dataset"], job["strategy"])
        stays = is_large or self._plan.studies[job["study"]].needs_ranks
        cpu = 0.3 + 8e-6 * self._mentions(job) + 3 * self._pool(job)
        return Cost(cpu=cpu, passing=self._pool(job) * stays, alone=is_large and not self._on_cluster)

    def rank_mentions(self, job: Wildcards) -> Cost:
        mentions = self._mentions(job)
        memory = 0.6 + min(2 * self._pool(job), self._config.filter.memory_mb / 1000)
        if self._on_gpu and self._config.filter.backend != "hnsw":
            return Cost(cpu=5, gpu=600 * (mentions / 9e6) ** 2, memory=memory, alone=True)
        by_backend = {"hnsw": 1.5e-4 * mentions + 30 * self._pool(job), "exact": 2e-3 * mentions * self._pool(job)}
        cpu = by_backend.get(self._config.filter.backend, min(by_backend.values()))
        return Cost(cpu=0.5 + cpu, memory=memory, alone=True)

    def average_mentions(self, job: Wildcards) -> Cost:
        size = self._variants(job) * self._words(job) * self._shape(job).dimension * 4 / _GB
        return Cost(cpu=0.2 + (1 + self._variants(job) / 2) * self._pool(job), memory=0.3 + size, kept=size)

    def score_vectors(self, job: Wildcards) -> Cost:
        experiment = Experiment(**job)
        settings = self._plan.scoring(experiment)
        words = self._words(job)
        width = self._dimension(job) / 128
        is_in_domain = self._plan.is_in_domain(experiment)
        if settings.get("classifier") == LOGISTIC:
            each = 0.05 + 2e-6 * words * settings[LOGISTIC]["max_epochs"] * width**0.7
        elif is_in_domain:  # every class trains on most of the words
            each = 1.3e-4 * words * width**1.6
        elif "classifier" in settings:
            each = (0.03 + 3e-5 * words) * len(settings.get("gamma", [None])) * width**0.3
        else:
            each = 3e-4 * words * width**1.5 if "C" in settings else 0
        variants = self._variants(job) if experiment.pass_name else 1
        return Cost(
            cpu=0.4 + each * variants * (1 + settings.get("resplits", 0)),
            memory=0.3 + 10 * words**2 / _GB if is_in_domain else 0.4 + 5e-5 * words,
            kept=100 * variants * words / _GB,
        )

    def score_ontology(self, job: Wildcards) -> Cost:
        settings = self._plan.scoring(Experiment(**job))
        concepts = self._words(job)
        seeds = len(settings["seeds"])
        # A method's first seed tries each setting, and its control trains again.
        trainings = sum(len(tried) - 1 + 2 * seeds for tried in settings["methods"].values()) or seeds
        rgcn = settings["rgcn"]
        # The last layer has a matrix for each binary template, with a column for each unary one.
        memory = 0.7 + (2 if rgcn["bases"] else 10) * (concepts / 4500) ** 2
        epoch = 1e-3 + concepts**2 * (2e-8 if rgcn["bases"] else 3e-8 * max(concepts / 500, 1))
        seconds = trainings * self._folds(job) * (5 + rgcn["max_epochs"]) * epoch
        return Cost(gpu=seconds / 20, memory=memory) if self._on_gpu else Cost(cpu=0.5 + seconds, memory=memory)

    def rank_ontology(self, job: Wildcards) -> Cost:
        concepts = self._words(job)
        trainings = self._folds(job) * self._config.ontology.ranker.seeds
        return Cost(cpu=0.5 + 0.009 * concepts * trainings, memory=0.5 + concepts / 2000)

    def _listed_and_new(self, key: Pass | None) -> tuple[float, float]:
        if not key:
            return 0, 0
        listed = key.mentions(self._plan, self._sentences)
        return listed, listed * self._new_shares.get(key, 1)

    def _encoding(self, job: Wildcards, listed: float, new: float, vectors_each: int) -> Cost:
        shape = self._shape(job)
        work = new * shape.work
        on_host = 0.5 + 1.5e-5 * listed + 6e-5 * new
        value_bytes = 2 if self._on_gpu or self._config.encoder.precision in HALF_PRECISIONS else 4
        return Cost(
            cpu=on_host + (0 if self._on_gpu else work / self._core_rate),
            gpu=work / _ON_A_GPU if self._on_gpu else 0,
            memory=0.7 + 2 * shape.gigabytes + 500 * min(listed, 1e7) / _GB,
            cached=new * vectors_each * (shape.dimension * value_bytes + 30) / _GB,
            alone=True,
        )

    def _candidates(self, search: PlannedSearch, sentences: float) -> float:
        sources = len({*search.sources} - {"PMI", "HOME"}) ** 0.5  # the further sources find fewer
        words = self._words(search._asdict())
        return float(sources * sizes.likely_mentions(words, search.settings["sentences"], sentences))

    def _searched_words(self, source: str) -> int:
        return sum(self._words(search._asdict()) for search in self._searches if source in search.sources)

    def _busy_share(self, source: str) -> float:
        """A pass over the corpus slows with the words that it looks for, until every sentence has some."""
        return 0.2 + 0.8 * min(self._searched_words(source) / 100_000, 1)

    def _words(self, job: Wildcards) -> int:
        return sizes.words_of(self._plan, job["study"], job["dataset"])

    def _folds(self, job: Wildcards) -> int:
        return self._plan.studies[job["study"]].table.folds[job["dataset"]] or _FOLDS

    def _shape(self, job: Wildcards) -> sizes.Shape:
        return sizes.shape_of(self._plan.models[job["model"]].model)

    def _dimension(self, job: Wildcards) -> int:
        """Of the word vectors. A recipe joins about two views."""
        maker = Maker.of(job["encoding"])
        if maker is Maker.FILE:
            return self._config.skipgram.dimension
        return self._shape(job).dimension * (2 if maker.is_recipe else 1)

    def _mentions(self, job: Wildcards) -> float:
        each = self._plan.studies[job["study"]].sentences(job["dataset"], job["strategy"])[-1]
        return sizes.likely_mentions(self._words(job), each, self._sentences)

    def _pool(self, job: Wildcards) -> float:
        return self._mentions(job) * self._shape(job).dimension * 4 / _GB

    def _variants(self, job: Wildcards) -> int:
        study = self._plan.studies[job["study"]]
        grids = study.filter_grids(job["dataset"])
        each = 1 + len(grids.get("ks", ())) + len(grids.get("keep", ())) + len(FILTERS.plugins(study.filters))
        return each * len(study.table.aggregators) * len(study.sentences(job["dataset"], job["strategy"]))
