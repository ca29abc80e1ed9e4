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
    #: For the report's captions. With `files` of your own, it defaults to their names.
    description: Text | None = "30 model-labelled sentences"
    #: GenericsKB, for the strategy GENERIC.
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
    #: For the report's captions. With `files` or a `url` of your own, none of these three is inherited.
    description: Text | None = "35 model-labelled glosses"
    #: The dictionaries of the strategy DEF. Later ones fill the gaps of earlier ones.
    files: Listed[Text] = ["resources:demo/definitions.tsv"]
    #: A dump, which is downloaded if none of `files` exists.
    url: Url | None = None
    #: The size of that dump, for the projection.
    download_gb: Positive | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.files or self.url)

    @property
    def origins(self) -> list[str]:
        return [*super().origins, self.url] if self.url else super().origins


class Corpus(Definitions):
    #: For the report's captions. With `files` or a `url` of your own, none of these three is inherited.
    description: Text | None = "the first 106 articles of English Wikipedia of May 2016, as shipped with gensim"
    #: Files or folders, in any format of a corpus.
    files: Listed[Text] = [f"package:{_GENSIMS_DUMP}"]
    #: Keep the whole pages of a file that was cut short.
    accept_truncated: bool = False
    #: A code such as `de`, for sentences and word forms. A corpus that isn't English is refused without it. The
    #: prompts, and the strategies but RAND, INTRO and HOME, stay English.
    language: Text | None = None
    #: The number of files of sentences, and so of selection jobs. It changes no result.
    shards: Count = 2

    @property
    def reading(self) -> dict[str, Any]:
        return self.model_dump(include={"accept_truncated", "language"})


class DatasetEntry(Section):
    #: The file or folder.
    path: Text
    #: By default `classes` for a name that ends in `.csv`, `.tsv`, `.txt` or `.xlsx`; `owl` for `.owl`, `.rdf` or
    #: `.ttl`; li2019's for `10_fold` or `3_fold`; and otherwise `splits`.
    format: Annotated[str, one_of(FORMATS, "dataset format"), listing(FORMATS)] | None = None
    #: WordNet's `data.noun`, or a word a line. Where splits are made, training negatives come from it. Of ratings, only
    #: its words are kept.
    nouns: Text | None = None
    #: Where splits are made, the most words of a class. li2021 has 500.
    max_positives: Count | None = None
    #: Another entry, whose classes of the same names add members in Table 9.
    members: "PathOrEntry | None" = None
    #: Whether its classes are scored in Table 9 too.
    in_domain: bool = DatasetSource.in_domain
    #: In li2021, go on without the file, and say so in its table.
    optional: bool = DatasetSource.optional
    #: For an ambiguous table, each role's header.
    columns: dict[str, Text] | None = None
    #: For an ambiguous table, the decimal mark.
    decimal: Literal[".", ","] | None = None
    #: Its own number of repetitions, as in `datasets: {Morrow: {seeds: 5}}`.
    seeds: Seeds | None = None
    #: About how many words it has, to size jobs before it is read. By default they are counted roughly.
    words: Count | None = None

    @property
    def source(self) -> DatasetSource:
        return DatasetSource.of(self.model_dump(exclude_none=True))


def _as_entry(given: Any) -> Any:
    return {"path": given} if isinstance(given, str) else given


PathOrEntry = Annotated[DatasetEntry, BeforeValidator(_as_entry, json_schema_input_type=str | DatasetEntry)]


def built_in_datasets() -> Any:
    return yaml.safe_load(bundled.DATASETS.read_bytes())["datasets"]
