"""The jobs that search the corpus and the dictionaries, and select each word's mentions."""

from typing import ClassVar

from mentionvec.core.registry import Plugin
from mentionvec.pipeline.selection.strategies import STRATEGIES
from mentionvec.suite.workflow.jobs.job import Job
from mentionvec.suite.workflow.params import repeated_option, settings, stage_hash
from mentionvec.suite.workflow.setup import LOOKED_UP

_READERS = {"DEF": "pipeline.selection.definitions.sentences", "GENERIC": "pipeline.selection.generics"}


class _Search(Job):
    """It serves all datasets that want a source."""

    source: ClassVar[str | None] = None  # None for any

    @property
    def vocabularies(self) -> list[str]:
        return self.setup.of_searches(self.files.vocabulary, self.source)

    @property
    def searches(self) -> str:
        listed = zip(self.vocabularies, self.setup.searches_for(self.source), strict=True)
        return settings(searches=[(file, search.sources, search.settings) for file, search in listed])


class SampleShard(_Search):
    stage = "sample-shard"

    @property
    def pairs_option(self) -> str:
        return repeated_option("--pairs", [self.file(self.files.pair_counts)] if self.setup.searches_for("PMI") else [])

    @property
    def plugins(self) -> list[Plugin]:
        return STRATEGIES.plugins(source for search in self.setup.searches for source in search.sources)


class RankNeighbours(_Search):
    stage = "rank-neighbours"
    source = "PMI"


class SampleShardByPmi(_Search):
    stage = "sample-shard-by-pmi"
    source = "PMI"


class MergeCandidates(_Search):
    stage = "merge-candidates"

    @property
    def parts(self) -> list[str]:
        pattern = self.files.pmi_candidates if self.source else self.files.sampled_candidates
        searches = self.setup.searches_for(self.source)
        return [file for one in searches for file in self.setup.shards(pattern, study=one.study, dataset=one.dataset)]

    @property
    def part_options(self) -> str:
        return repeated_option("--part", self.parts)


class MergePmiCandidates(MergeCandidates):
    source = "PMI"


class FindHomeArticles(_Search):
    stage = "find-home-articles"
    source = "HOME"

    @property
    def shard_options(self) -> str:
        return repeated_option("--shard", self.setup.shards(self.files.shard))


_SAMPLING: list[type[Job]] = [SampleShard, MergeCandidates]
_SEARCHING: dict[str, list[type[Job]]] = {
    "PMI": [SampleShard, RankNeighbours, SampleShardByPmi, MergeCandidates],
    "HOME": [FindHomeArticles],
}


class LookUp(Job):
    @property
    def sources(self) -> list[str]:
        return self.setup.looked_up_files(self.wildcards["source"])

    @property
    def settings(self) -> str:
        return settings(self.study.selection(self.dataset))

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(*self.sources)

    @property
    def code(self) -> str:
        """Without the reader of the other source."""
        others = [module for source, module in _READERS.items() if source != self.wildcards["source"]]
        return stage_hash("look-up", without=others)


class SelectMentions(Job):
    stage = "select-mentions"

    @property
    def searched(self) -> list[str]:
        """The candidates from the corpus."""
        own = {"PMI": self.files.merged_pmi_candidates, "HOME": self.files.home_candidates}
        patterns = (own.get(source, self.files.merged_candidates) for source in self._from_corpus)
        return list(dict.fromkeys(map(self.file, patterns)))

    @property
    def corpus(self) -> list[str]:
        return [self.files.corpus_summary] if self._from_corpus else []

    @property
    def looked_up(self) -> list[str]:
        sources = self.study.sources(self.wildcards["strategy"])
        return [self.file(self.files.looked_up, source=source) for source in sources if source in LOOKED_UP]

    @property
    def settings(self) -> str:
        return settings(
            strategy=self.wildcards["strategy"],
            sentences=self.study.sentences(self.dataset)[-1],
            min_sentences=self.study.min_sentences(self.dataset),
        )

    @property
    def search(self) -> str:
        """All else that decides the candidates from the corpus."""
        stages = {job.stage for source in self._from_corpus for job in _SEARCHING.get(source, _SAMPLING)}
        return settings(
            self.study.selection(self.dataset),
            code=sorted(map(stage_hash, stages)),
            pmi_min_count=self.config.selection.pmi_min_count if "PMI" in self._from_corpus else None,
        )

    @property
    def plugins(self) -> list[Plugin]:
        return STRATEGIES.plugins([self.wildcards["strategy"]])

    @property
    def _from_corpus(self) -> list[str]:
        return [source for source in self.study.sources(self.wildcards["strategy"]) if source not in LOOKED_UP]


class SelectGiven(Job):
    stage = "select-given"

    @property
    def mentions(self) -> str:
        return self.setup.locator.locate(self.study.table.mentions[self.wildcards["strategy"]])

    @property
    def sentences(self) -> int:
        return self.study.sentences(self.dataset)[-1]

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(self.mentions)


class SelectPrompts(Job):
    stage = "select-prompts"

    @property
    def prompts(self) -> str:
        return self.setup.locator.locate(self.config.prompts)

    @property
    def sentences(self) -> int:
        return self.study.sentences(self.dataset)[-1]

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(self.prompts)
