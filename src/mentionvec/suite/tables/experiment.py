"""An experiment: one method's vectors, scored on one dataset for one table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from mentionvec.io.files import digest
from mentionvec.pipeline.encoding.settings import PASS_OF, Readout
from mentionvec.pipeline.filtering.aggregators import MEAN
from mentionvec.pipeline.filtering.filters import ALL, IDIOSYNCRASY, OUTLIER, UNFILTERED

# In the place of a strategy or a model, in the workflow's paths.
NO_STRATEGY = "NONE"  # vectors that need no sentences
SKIPGRAM = "SG"
CONTROLS = "_controls"  # rows that use no vectors
# The study of ontology completion, in which the concepts of all ontologies are one dataset.
ONTOLOGY = "ontology"
CONCEPTS = "concepts"
USERS_TABLES = "tables"  # their `paper` in `results.tsv`
USERS_FOLDER = "table-"  # and then a table's name
_LATER = "+"  # in the name of a study that is repeated with a later seed


class Maker(StrEnum):
    """What makes a row's vectors. But for ENCODER, its value takes the place of an encoding in the workflow's paths."""

    ENCODER = ""  # the papers' way, in one of the encodings
    FILE = "FILE"  # skip-gram or a given file, which need no language model
    RECIPE = "RECIPE"  # the study's recipe
    ROW_RECIPE = "EMBED-"  # and then a row's name: a recipe with that row's own settings, and no corpus
    DISTILLED = "DISTILLED"  # model2vec

    @classmethod
    def of(cls, encoding: str) -> "Maker":
        if encoding.startswith(cls.ROW_RECIPE):
            return cls.ROW_RECIPE
        return cls(encoding) if encoding in list(cls) else cls.ENCODER

    @property
    def is_recipe(self) -> bool:
        return self in (Maker.RECIPE, Maker.ROW_RECIPE)


def pass_of(encoding: str) -> str | None:
    """For an encoding in the workflow's paths, which may have a layer."""
    return PASS_OF.get(Readout.parse(encoding).encoding)


def slug(name: str) -> str:
    """A model's name or folder, or a URL, as one component of a path."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "--", name).strip("-.")[-120:] or "here"


def repetition_suffix(repetition: int) -> str:
    """What ends the name of a study, or of skip-gram, whose seed is so many after the config's."""
    return f"{_LATER}{repetition}" if repetition else ""


class Model(NamedTuple):
    model: str  # a name on the hub, or a folder
    revision: str | None = None

    @property
    def folder(self) -> str:
        """An absolute path is not spelt out, since the report names this folder."""
        name = f"{Path(self.model).name}-{digest(self.model)[:8]}" if Path(self.model).is_absolute() else self.model
        return slug(f"{name}@{self.revision}" if self.revision else name)


class Method(NamedTuple):
    """A table's row: where its vectors come from."""

    name: str = ""  # in `results.tsv`; empty if the table's `results` names the row
    strategy: str = NO_STRATEGY
    encoding: str = Maker.FILE.value
    model: Model | None = None  # by default the study's

    @property
    def maker(self) -> Maker:
        return Maker.of(self.encoding)


@dataclass(frozen=True)
class Experiment:
    """One file of scores. Its fields are the wildcards of that file's rule."""

    study: str  # its folder, with any suffix of a repetition
    table: str
    dataset: str
    strategy: str
    model: str  # a model's folder, or a baseline's name
    encoding: str

    @classmethod
    def of_scores(cls, file: str) -> "Experiment":
        """From the path of its scores within a run's folder."""
        study, dataset, strategy, model, encoding, name = file.split("/")
        return cls(study, name.removeprefix("scores-").removesuffix(".h5"), dataset, strategy, model, encoding)

    @property
    def scores_file(self) -> str:
        return f"{self.study}/{self.dataset}/{self.strategy}/{self.model}/{self.encoding}/scores-{self.table}.h5"

    @property
    def maker(self) -> Maker:
        return Maker.of(self.encoding)

    @property
    def pass_name(self) -> str | None:
        """The pass of `encode` that gives its vectors, if one does."""
        return pass_of(self.encoding)

    @property
    def imported_name(self) -> str:
        """That of its file of vectors. Two users' tables may give one name to different files."""
        folder = self.study.partition(_LATER)[0]
        return f"{folder}/{self.model}" if folder.startswith(USERS_FOLDER) else self.model

    def vectors_file(self, *, is_imported: bool) -> str:
        """Within a run's folder. A row without a language model is imported from a file, or else it is skip-gram."""
        if self.maker is not Maker.FILE:
            return f"{self.study}/{self.pooled.dataset}/{self.strategy}/{self.model}/{self.encoding}/words.h5"
        return (
            f"baselines/{self.imported_name}.h5" if is_imported else f"skipgram{repetition_suffix(self.repetition)}.h5"
        )

    @property
    def repetition(self) -> int:
        return int(self.study.partition(_LATER)[2] or 0)

    @property
    def pooled(self) -> "Experiment":
        """The same, with the dataset for which its vectors are made."""
        return replace(self, dataset=CONCEPTS) if self.study.partition(_LATER)[0] == ONTOLOGY else self


def levels_in(result: Mapping[str, str]) -> dict[str, str]:
    """The level of each factor in a row of `results.tsv`, as text. A paper's names for a method end in its filter."""
    kept, _, aggregator = result["method"].partition("+")
    if result["paper"] != USERS_TABLES:
        kept = kept.rpartition("_")[2] if kept.endswith((ALL, OUTLIER, IDIOSYNCRASY)) else kept
    is_filtered = result["strategy"] != "-" and kept not in (ALL, MEAN)
    return {
        "model": result["model"],
        "strategy": result["strategy"],
        "encoding": result["encoding"],
        "layer": result["layer"],
        "filter": kept if is_filtered else UNFILTERED,
        "aggregator": aggregator or MEAN,
        "sentences": result["n_sentences"],
    }
