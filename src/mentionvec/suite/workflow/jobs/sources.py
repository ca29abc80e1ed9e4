"""The jobs that fetch and read what comes from outside: data, models, the corpus and files of vectors."""

from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.suite.workflow.inputs import files_within, plain_path
from mentionvec.suite.workflow.jobs.job import Job
from mentionvec.suite.workflow.params import settings


class Download(Job):
    @property
    def url(self) -> str:
        return self.setup.locator.manifest[self.wildcards["source"]].url

    @property
    def sha256(self) -> str:
        return self.setup.locator.manifest[self.wildcards["source"]].sha256


class DownloadDump(Job):
    @property
    def url(self) -> str | None:
        return self.plan.dumps[self.wildcards["dump"]].url


class FetchModel(Job):
    @property
    def local_files(self) -> list[str]:
        return list(map(plain_path, files_within(self.plan.models[self.wildcards["model"]].model)))

    @property
    def needs(self) -> str:
        return settings(self.plan.needs_of(self.wildcards["model"]))

    @property
    def settings(self) -> str:
        return settings(self.plan.models[self.wildcards["model"]]._asdict())

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(self.plan.models[self.wildcards["model"]].model)


class ParseCorpus(Job):
    stage = "parse-corpus"

    @property
    def sources(self) -> list[str]:
        return self.setup.corpus_files()

    @property
    def settings(self) -> str:
        return settings(sources=self.sources, **self.config.corpus.reading)

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(*self.sources)


class ImportVectors(Job):
    stage = "import-vectors"

    @property
    def source(self) -> str:
        return self.setup.locator.locate(self.plan.vector_files[self.wildcards["name"]])

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(self.source)


class TrainSkipgram(Job):
    stage = "train-skipgram"

    @property
    def settings(self) -> str:
        repetition = int(self.wildcards["repetition"] or 0)
        return settings(self.config.skipgram.model_dump(), seed=self.config.seed + repetition)


class _OfDataset(Job):
    @property
    def source(self) -> DatasetSource:
        return self.study.source(self.dataset)

    @property
    def source_files(self) -> list[str]:
        return list(map(self.setup.locator.locate, self.source.files))

    @property
    def settings(self) -> str:
        return settings(self.study.reading(self.dataset))

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(*self.source_files)


class ReadDataset(_OfDataset):
    stage = "read-dataset"

    @property
    def settings(self) -> str:
        return settings(self.study.reading(self.dataset), language=self.config.corpus.language)

    @property
    def outside_nouns(self) -> list[str]:
        return [self.setup.locator.locate(self.source.nouns)] if self.source.nouns else []

    @property
    def outside_model(self) -> list[str]:
        """Its vocabulary narrows those nouns."""
        return self.setup.model_pins([self.study.model.folder]) if self.source.draws_outside_nouns else []

    @property
    def outside(self) -> str:
        return settings(nouns=self.outside_nouns, model=self.outside_model)

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(*self.source_files, *self.outside_nouns)


class SplitInDomain(_OfDataset):
    stage = "split-in-domain"

    @property
    def source_files(self) -> list[str]:
        """Those that list the classes' further members."""
        return list(map(self.setup.locator.locate, self.source.members.files)) if self.source.members else []

    @property
    def settings(self) -> str:
        return settings(seed=self.study.seed, format=self.source.members.format if self.source.members else None)


class ReadOntology(_OfDataset):
    stage = "read-ontology"


class ListConcepts(Job):
    stage = "list-concepts"

    @property
    def ontologies(self) -> list[str]:
        return [self.file(self.files.folds, dataset=name) for name in self.study.columns(self.study.table)]
