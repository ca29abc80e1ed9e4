"""An experiment: one method's vectors, scored on one dataset for one table."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

# In the place of a strategy, an encoding or a model, in the workflow's paths.
NO_STRATEGY = "NONE"  # vectors that need no sentences
BASELINE = "FILE"  # vectors that need no language model
RECIPE = "RECIPE"  # vectors that a recipe makes
EMBEDDED = "EMBED-"  # and then a row's name: vectors that `embed` makes, with that row's own settings
SKIPGRAM = "SG"
CONTROLS = "_controls"  # rows that use no vectors
# The study of ontology completion, in which the concepts of all ontologies are one dataset.
ONTOLOGY, CONCEPTS = "ontology", "concepts"


def is_embedded(encoding: str) -> bool:
    return encoding.startswith(EMBEDDED)


def slug(name: str) -> str:
    """A model's name or folder, or a URL, as one component of a path."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "--", name).strip("-.")[-120:] or "here"


class Model(NamedTuple):
    model: str  # a name on the hub, or a folder
    revision: str | None = None

    @property
    def folder(self) -> str:
        return slug(f"{self.model}@{self.revision}" if self.revision else self.model)


class Method(NamedTuple):
    """A table's row: where its vectors come from."""

    name: str = ""  # in `results.tsv`; empty if the table's `results` names the row
    strategy: str = NO_STRATEGY
    encoding: str = BASELINE
    model: Model | None = None  # by default the study's


@dataclass(frozen=True)
class Experiment:
    """One file of scores. Its fields are the wildcards of that file's rule."""

    study: str
    table: str
    dataset: str
    strategy: str
    model: str  # a model's folder, or a baseline's name
    encoding: str

    @property
    def pooled(self) -> "Experiment":
        """The same, with the dataset for which its vectors are made."""
        return replace(self, dataset=CONCEPTS) if self.study == ONTOLOGY else self
