"""What a job is likely to cost. The rates are measured on x86 cores, but a GPU's are the targets for an H100."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from mentionvec.io.archives import ARCHIVES
from mentionvec.pipeline.encoding.settings import PASSES
from mentionvec.pipeline.filtering.filters import FILTERS
from mentionvec.suite.tables.experiment import Experiment, pass_of
from mentionvec.suite.workflow import sizes
from mentionvec.suite.workflow.plan import Plan
from mentionvec.suite.workflow.searches import planned_searches

Wildcards = Mapping[str, str]
_GB = 1e9
_SENTENCE_BYTES = 140
# Passes a second through BERT-base.
_ON_A_CORE = {"int8": 50, "other": 18}
_ON_A_GPU = 50_000


@dataclass(frozen=True)
class Cost:
    cpu: float = 1  # core-seconds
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

    def __init__(self, plan: Plan, sentences: float, *, on_gpu: bool, in_int8: bool) -> None:
        """`sentences` are those of the corpus."""
        self._plan = plan
        self._config = plan.config
        self._on_gpu = on_gpu
        self._core_rate = _ON_A_CORE["int8" if in_int8 else "other"]
        self._sentences = sentences
        self._searches = planned_searches(plan)

    def of(self, rule: str, wildcards: Wildcards) -> Cost:
        method: Callable[[Wildcards], Cost] | None = getattr(self, rule, None)
        return method(wildcards) if method else Cost()

    def download_dump(self, job: Wildcards) -> Cost:
        return Cost(kept=self._plan.dumps[job["dump"]].download_gb or 0)

    def download_archive(self, job: Wildcards) -> Cost:
        packed = ARCHIVES[job["source"]].megabytes / 1000
        return Cost(cpu=30, kept=packed, passing=packed)

    def fetch_model(self, job: Wildcards) -> Cost:
        return Cost(cpu=10, memory=0.6 + self._shape(job).gigabytes)

    def import_vectors(self, _: Wildcards) -> Cost:
        return Cost(cpu=10, memory=1)

    def parse_corpus(self, _: Wildcards) -> Cost:
        return Cost(cpu=5e-5 * self._sentences, memory=1, kept=_SENTENCE_BYTES * self._sentences / _GB, alone=True)

    def train_skipgram(self, _: Wildcards) -> Cost:
        settings = self._config.skipgram
        vectors = 20 * self._sentences**0.6 * settings.dimension * 4 / _GB  # the vocabulary grows by Heaps' law
        return Cost(
            cpu=self._sentences * (2e-5 + 7e-7 * settings.dimension * settings.epochs),
            memory=0.5 + 3 * vectors,
            kept=vectors,
            passing=120 * self._sentences / _GB + 4 * vectors,
            alone=not self._config.repeatable,
        )

    def sample_shard(self, _: Wildcards) -> Cost:
        sentences = self._sentences / self._config.corpus.shards
        candidates = [
            len({*search.sources} - {"PMI", "HOME"}) ** 0.5  # the further sources find fewer
            * sizes.likely_mentions(self._words(search._asdict()), search.settings["sentences"], sentences)
            for search in self._searches
        ]
        counts_pairs = any("PMI" in search.sources for search in self._searches)
        return Cost(
            cpu=sentences * (8e-5 if counts_pairs else 4e-5) + 4e-6 * sum(candidates),
            memory=0.3 + 0.6 * counts_pairs + 200 * sum(candidates) / _GB,
            kept=70 * sum(candidates) / _GB,
            passing=150 * sentences * counts_pairs / _GB,
        )

    def sample_shard_by_pmi(self, _: Wildcards) -> Cost:
        sentences = self._sentences / self._config.corpus.shards
        return Cost(cpu=4e-5 * sentences, memory=0.3 + 300 * sentences / _GB, kept=30 * sentences / _GB)

    def rank_neighbours(self, _: Wildcards) -> Cost:
        return Cost(cpu=3e-6 * self._sentences, memory=min(0.5 + self._sentences / 4e6, 3))

    def select_mentions(self, job: Wildcards) -> Cost:
        mentions = self._mentions(job)
        return Cost(cpu=1 + 8e-5 * mentions, memory=0.2 + 300 * mentions / _GB, kept=160 * mentions / _GB)

    def encode(self, job: Wildcards) -> Cost:
        key = job["study"], job["dataset"], job["model"], job["pass_name"]
        each = sizes.sentences_a_word(self._plan, *key)
        passes = sizes.likely_mentions(self._words(job), each, self._sentences) / sizes.encoding_shards(
            self._plan, *key
        )
        return self._encoding(job, passes, len(PASSES[job["pass_name"]]) + len(self._plan.readouts(*key)) - 1)

    def embed_words(self, job: Wildcards) -> Cost:
        embedding = self._plan.studies[job["study"]].embedding(job["encoding"])
        from_corpus = sizes.likely_mentions(self._words(job), sum(embedding.selections.values()), self._sentences)
        return self._encoding(job, from_corpus + 2 * self._words(job), 1)

    def static_vectors(self, job: Wildcards) -> Cost:
        return Cost(cpu=8, memory=0.6 + self._shape(job).gigabytes)

    def peer_vectors(self, job: Wildcards) -> Cost:
        return Cost(cpu=80 * self._shape(job).work, memory=1 + 2 * self._shape(job).gigabytes, alone=True)

    def gather_vectors(self, job: Wildcards) -> Cost:
        return Cost(cpu=1 + 2e-5 * self._mentions(job), passing=self._pool(job))

    def rank_mentions(self, job: Wildcards) -> Cost:
        mentions = self._mentions(job)
        memory = 0.6 + min(2 * self._pool(job), self._config.filter.memory_mb / 1000)
        if self._on_gpu and self._config.filter.backend != "hnsw":
            return Cost(cpu=5, gpu=600 * (mentions / 9e6) ** 2, memory=memory, alone=True)
        return Cost(cpu=5 + 8e-4 * mentions, memory=memory, alone=True)

    def average_mentions(self, job: Wildcards) -> Cost:
        size = self._variants(job) * self._words(job) * self._shape(job).dimension * 4 / _GB
        return Cost(cpu=1 + 4e-5 * self._mentions(job), memory=0.3 + size, kept=size)

    def score_vectors(self, job: Wildcards) -> Cost:
        words = self._words(job)
        variants = self._variants(job) if pass_of(job["encoding"]) else 1
        if self._plan.is_in_domain(Experiment(**job)):  # every class trains on most of the words
            return Cost(cpu=2 + 3e-6 * variants * words**2, memory=0.3 + 10 * words**2 / _GB)
        return Cost(cpu=2 + 1.5e-3 * variants * words, memory=0.4 + 5e-5 * words)

    def score_ontology(self, job: Wildcards) -> Cost:
        settings = self._plan.scoring(Experiment(**job))
        concepts = self._words(job)
        trainings = len(settings["seeds"]) * sum(map(len, settings["methods"].values() or [[""]]))
        # The last layer has a matrix for each binary template, with a column for each unary one.
        memory = 0.7 + (2 if settings["rgcn"]["bases"] else 10) * (concepts / 4500) ** 2
        seconds = trainings * 0.04 * concepts * (1 if settings["rgcn"]["bases"] else max(concepts / 500, 1))
        return Cost(cpu=5, gpu=seconds / 20, memory=memory) if self._on_gpu else Cost(cpu=5 + seconds, memory=memory)

    def rank_ontology(self, job: Wildcards) -> Cost:
        concepts = self._words(job)
        return Cost(cpu=0.04 * concepts * self._config.ontology.ranker.seeds, memory=0.5 + concepts / 2000)

    def _encoding(self, job: Wildcards, passes: float, vectors_each: int) -> Cost:
        shape = self._shape(job)
        work = passes * max(shape.work, 0.02)
        return Cost(
            cpu=5 + (0 if self._on_gpu else work / self._core_rate),
            gpu=work / _ON_A_GPU if self._on_gpu else 0,
            memory=0.7 + 2 * shape.gigabytes + 500 * passes / _GB,
            cached=passes * vectors_each * shape.dimension * 4 / _GB,
            alone=True,
        )

    def _words(self, job: Wildcards) -> int:
        return sizes.words_of(self._plan, job["study"], job["dataset"])

    def _shape(self, job: Wildcards) -> sizes.Shape:
        return sizes.shape_of(self._plan.models[job["model"]].model)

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
