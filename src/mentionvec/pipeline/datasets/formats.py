"""What an entry under `datasets` in the config means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from mentionvec.core.errors import require_choice

SPLIT_FILES = tuple(f"{side}_{part}_data.txt" for part in ("train", "valid", "test") for side in ("pos", "neg"))
_FOLD_FILES = (
    "train/s{}/predicate_label.tsv",
    "train/s{}/binary_template_triples_uni.txt",
    "train/s{}/binary_template_triples_bi.txt",
    "test/s{}/predicate_label.tsv",
)


@dataclass(frozen=True)
class Format:
    kind: str  # classes, ratings, pairs or ontology
    files: tuple[str, ...] = ()  # if the path names a folder
    has_splits: bool = False


FORMATS = {
    "splits": Format("classes", SPLIT_FILES, has_splits=True),
    "xmcrae": Format("classes", ("abstract.csv", "abstract-test-object-uids.txt"), has_splits=True),
    "classes": Format("classes"),
    "cslb": Format("classes"),
    "morrow": Format("classes"),
    "wordnet": Format("classes"),
    "ratings": Format("ratings"),
    "glasgow": Format("ratings"),
    "anew": Format("ratings"),
    "pairs": Format("pairs"),
    "simlex": Format("pairs"),
    "semeval": Format("pairs", ("en.test.data.txt", "en.test.gold.txt")),
    "li2019": Format("ontology", tuple(name.format(fold) for fold in range(1, 11) for name in _FOLD_FILES)),
    "li2019_rules": Format("ontology", tuple(f"test/s{fold}/testrules.txt" for fold in (1, 2, 3))),
    "rules": Format("ontology"),
    "owl": Format("ontology"),
}
_BY_ENDING = {
    "classes": (".csv", ".tsv", ".txt", ".xls", ".xlsx", ".gz", ".bz2", ".xz"),
    "owl": (".owl", ".rdf", ".ttl"),
    "li2019": ("/10_fold",),
    "li2019_rules": ("/3_fold",),
}


def _usual_format(path: str) -> str:
    return next((format for format, endings in _BY_ENDING.items() if path.lower().endswith(endings)), "splits")


@dataclass(frozen=True)
class DatasetSource:
    """Where a dataset's files are, and how to read them. The fields are the keys in docs/reference/config.md."""

    path: str
    format: str
    nouns: str | None = None
    max_positives: int | None = None
    members: "DatasetSource | None" = None
    in_domain: bool = True
    optional: bool = False
    columns: Mapping[str, str] | None = None
    decimal: str | None = None
    seeds: int | None = None
    words: int | None = None

    @classmethod
    def of(cls, entry: str | Mapping[str, Any]) -> Self:
        fields: dict[str, Any] = {"path": entry} if isinstance(entry, str) else dict(entry)
        fields.setdefault("format", _usual_format(fields["path"]))
        require_choice("dataset format", fields["format"], FORMATS)
        if fields.get("members"):
            fields["members"] = cls.of(fields["members"])
        return cls(**fields)

    @property
    def kind(self) -> str:
        return FORMATS[self.format].kind

    @property
    def files(self) -> list[str]:
        return [f"{self.path.rstrip('/')}/{name}" for name in FORMATS[self.format].files] or [self.path]

    @property
    def draws_outside_nouns(self) -> bool:
        """Whether splits are made for it, with training negatives from the model's vocabulary."""
        return bool(self.nouns) and self.kind == "classes" and not FORMATS[self.format].has_splits
