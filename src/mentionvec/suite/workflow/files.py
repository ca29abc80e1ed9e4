"""Where a run keeps each file. These are the rules' outputs, with Snakemake's wildcards in braces."""

from pathlib import Path

from mentionvec.io.locations import DUMP_LISTING
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.experiment import CONCEPTS, NO_STRATEGY, Maker


class Files:
    def __init__(self, config: Config) -> None:
        self.results = Path(config.results_dir)
        self.work = self.results / config.name
        self.reports = Path("reports", config.name)
        self.logs = self.work / "logs"
        self.times = self.work / "times"
        # All configurations share these two.
        self.cache = self.results / "cache"
        self.downloads = self.results / "downloads"

        work = self.work
        self.download = f"{self.downloads}/{{source}}"
        self.dump_listing = f"{self.downloads}/dumps/{{dump}}/{DUMP_LISTING}"
        self.model = f"{work}/models/{{model}}.h5"
        self.precision = f"{work}/precision.json"
        self.shard = f"{work}/corpus/{{shard}}.h5"
        self.corpus_summary = f"{work}/corpus/summary.json"
        self.pair_counts = f"{work}/pairs/{{shard}}.h5"
        self.neighbours = f"{work}/neighbours.h5"
        self.imported_vectors = f"{work}/baselines/{{name}}.h5"
        self.skipgram = f"{work}/skipgram{{repetition}}.h5"
        self.exported_vectors = f"{work}/vectors/{{dataset}}.txt"

        of_dataset = f"{work}/{{study}}/{{dataset}}"
        self.dataset = f"{of_dataset}/dataset.h5"
        self.in_domain = f"{of_dataset}/in-domain.h5"
        self.folds = f"{of_dataset}/folds.h5"
        self.vocabulary = f"{of_dataset}/vocabulary.h5"
        self.sampled_candidates = f"{of_dataset}/candidates/sampled/{{shard}}.h5"
        self.pmi_candidates = f"{of_dataset}/candidates/PMI/{{shard}}.h5"
        self.merged_candidates = f"{of_dataset}/candidates/sampled.h5"
        self.merged_pmi_candidates = f"{of_dataset}/candidates/PMI.h5"
        self.home_candidates = f"{of_dataset}/candidates/HOME.h5"
        self.looked_up = f"{of_dataset}/candidates/{{source}}.h5"
        self.selection = f"{of_dataset}/{{strategy}}/selection.h5"
        self.receipt = f"{self.cache}/receipts/{config.name}/{{study}}/{{dataset}}/{{model}}/{{pass_name}}-{{shard}}.h5"

        of_concepts = f"{work}/{{study}}/{CONCEPTS}"
        self.concept_phrases = f"{of_concepts}/phrases.h5"
        self.concept_vocabulary = f"{of_concepts}/vocabulary.h5"
        self.concept_selection = f"{of_concepts}/RAND/selection.h5"

        of_method = f"{of_dataset}/{{strategy}}/{{model}}/{{encoding}}"
        self.mention_vectors = f"{of_method}/mentions.h5"
        self.ranks = f"{of_method}/idiosyncrasy.h5"
        self.word_vectors = f"{of_method}/words.h5"
        self.scores = f"{of_method}/scores-{{table}}.h5"

        without_sentences = f"{of_dataset}/{NO_STRATEGY}/{{model}}"
        self.recipe_vectors = f"{without_sentences}/{{encoding}}/words.h5"
        self.static_vectors = f"{without_sentences}/STATIC/words.h5"
        self.distilled_vectors = f"{without_sentences}/{Maker.DISTILLED}/words.h5"

    def selection_of(self, strategy: str) -> str:
        return self.selection.replace("{strategy}", strategy)
