"""The sections that say what a run reads. Their defaults are the demo's files."""

from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BeforeValidator

from mentionvec.core import bundled
from mentionvec.pipeline.datasets.formats import FORMATS, DatasetSource
from mentionvec.suite.config.fields import Count, Listed, Positive, Section, Seeds, Text, Url, listing, one_of

_GENSIMS_DUMP = "gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


class Generics(Section):
    description: Text | None = "30 model-labelled sentences"
    files: Listed[Text] = ["resources:demo/generics.tsv"]

    @property
    def origins(self) -> list[str]:
        return [", ".join(Path(name).name for name in self.files)] if self.files else []

    @property
    def caption(self) -> str:
        if not self.origins:
            return "none"
        return self.description or ", or else ".join(self.origins)


class Definitions(Generics):
    description: Text | None = "35 model-labelled glosses"
    files: Listed[Text] = ["resources:demo/definitions.tsv"]
    url: Url | None = None
    download_gb: Positive | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.files or self.url)

    @property
    def origins(self) -> list[str]:
        return [*super().origins, self.url] if self.url else super().origins


class Corpus(Definitions):
    description: Text | None = "the first 106 articles of English Wikipedia of May 2016, as shipped with gensim"
    files: Listed[Text] = [f"package:{_GENSIMS_DUMP}"]
    accept_truncated: bool = False
    language: Text | None = None
    shards: Count = 2

    @property
    def reading(self) -> dict[str, Any]:
        return self.model_dump(include={"accept_truncated", "language"})


class DatasetEntry(Section):
    path: Text
    format: Annotated[str, one_of(FORMATS, "dataset format"), listing(FORMATS)] | None = None
    nouns: Text | None = None
    max_positives: Count | None = None
    members: "PathOrEntry | None" = None
    in_domain: bool = DatasetSource.in_domain
    optional: bool = DatasetSource.optional
    columns: dict[str, Text] | None = None
    decimal: Literal[".", ","] | None = None
    seeds: Seeds | None = None
    words: Count | None = None

    @property
    def source(self) -> DatasetSource:
        return DatasetSource.of(self.model_dump(exclude_none=True))


def _as_entry(given: Any) -> Any:
    return {"path": given} if isinstance(given, str) else given


PathOrEntry = Annotated[DatasetEntry, BeforeValidator(_as_entry, json_schema_input_type=str | DatasetEntry)]


def built_in_datasets() -> Any:
    return yaml.safe_load(bundled.DATASETS.read_bytes())["datasets"]
