"""The real mappings on which `match` is scored, and harder forms of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from mentionvec.core.records import Term
from mentionvec.io.ontology.mappings import read_mapping
from mentionvec.io.text import read_lines
from mentionvec.tools.ontology.matching.sides import Side

LISTS = ("icd-digestive", "icd-endocrine", "icd-nervous", "biobank-efo")
CONFERENCES = ("cmt", "conference", "confof", "edas", "ekaw", "iasted", "sigkdd")


@dataclass(frozen=True)
class Task:
    left: Side
    right: Side
    true: set[tuple[str, str]]
    key: str = "label"  # by which `true` names the concepts

    def keys(self, side: Side) -> list[str]:
        return [getattr(concept, self.key) for concept in side.concepts]


def table(data: Path, name: str) -> pd.DataFrame:
    return pd.read_csv(data / f"{name}.tsv", sep="\t", keep_default_na=False, dtype=str)


def listed(words: pd.Series) -> Side:
    return Side.of_terms([Term(word) for word in words.unique()])


def part_of(side: Side, kept: np.ndarray) -> Side:
    """A concept whose parent is gone moves up."""
    rows = np.cumsum(kept) - 1

    def above(row: int) -> set[int]:
        return {at for up in side.concepts[row].above for at in ({int(rows[up])} if kept[up] else above(up))}

    return Side([c._replace(above=sorted(above(row))) for row, c in enumerate(side.concepts) if kept[row]])


def looking_up(rows: pd.DataFrame, right: Side | None = None) -> Task:
    terms, targets = rows.iloc[:, 0], rows.iloc[:, 1]
    return Task(listed(terms), right or listed(targets), set(zip(terms, targets, strict=True)))


def aligning(left: Side, right: Side, reference: Path) -> Task:
    return Task(left, right, {(ours, theirs) for (ours,), (theirs,) in read_mapping(reference)}, "id")


def symptoms(data: Path) -> Side:
    """Without the synonyms that are asked for."""
    side = Side.read(data / "ontology/obo/symp.obo.xz").without_properties()
    hidden = set(table(data, "matching/symptom-synonyms")["synonym"].str.lower())
    return Side([c._replace(synonyms=[s for s in c.synonyms if s.lower() not in hidden]) for c in side.concepts])


def plants(data: Path) -> Task:
    """400 of the Plant Ontology's exact English synonyms, among its labels and definitions."""
    path = max(data.glob("ontology/obo/p*"))
    side = Side.read(path).without_properties()
    lines = (line for _, line in read_lines(path) if line.startswith("synonym:"))
    translated = {line.split('"')[1].partition(" (")[0] for line in lines if "(Spanish" in line or "(German" in line}
    pairs = [(own, c.label) for c in side.concepts for own in c.synonyms if own.isascii() and own not in translated]
    rows = pd.DataFrame([pair for pair in pairs if "(" not in pair[0]]).sample(400, random_state=0)
    return looking_up(rows, Side([concept._replace(synonyms=()) for concept in side.concepts]))


def parts_of_symptoms(data: Path) -> Task:
    """Two parts of the hierarchy, of which one calls its concepts by their synonyms and defines none."""
    whole = symptoms(data)
    generator = np.random.default_rng(0)
    synonyms = table(data, "matching/symptom-synonyms").groupby("term")["synonym"].agg(list)
    renamed = [
        c._replace(label=str(generator.choice(synonyms.get(c.label, [c.label]))), definition="") for c in whole.concepts
    ]
    left = part_of(Side(renamed), generator.random(len(renamed)) < 0.7)
    right = part_of(whole, generator.random(len(renamed)) < 0.7)
    shared = {concept.id for concept in left.concepts} & {concept.id for concept in right.concepts}
    return Task(left, right, {(name, name) for name in shared}, "id")


def mappings(data: Path) -> Iterator[tuple[str, Task]]:
    """Conference has several tasks under one name."""
    yield from ((name, looking_up(table(data, f"matching/{name}"))) for name in LISTS)
    yield "symptoms' synonyms", looking_up(table(data, "matching/symptom-synonyms"), symptoms(data))
    yield "typos and plurals", looking_up(table(data, "matching/symptom-variants"), symptoms(data))
    jobs = table(data, "matching/job-abbreviations")
    yield "abbreviated jobs", looking_up(jobs, listed(pd.concat([jobs["long"], table(data, "terms/jobs")["term"]])))
    yield "plants' synonyms", plants(data)
    yield "parts of the symptoms", parts_of_symptoms(data)
    folder = data / "matching/anatomy"
    mouse, human = (Side.read(folder / f"{name}.owl.xz").without_properties() for name in ("mouse", "human"))
    yield "Anatomy", aligning(mouse, human, folder / "reference.rdf.xz")
    folder = data / "matching/conference"
    sides = {name: Side.read(folder / f"{name}.owl.xz") for name in CONFERENCES}
    for first, second in combinations(CONFERENCES, 2):
        yield "Conference", aligning(sides[first], sides[second], folder / f"{first}-{second}.rdf.xz")


def halved(task: Task, others: Side) -> Task:
    """Half of the true targets are taken away, and a list gets other targets."""
    answers = {answer for _, answer in task.true}
    drawn = np.random.default_rng(0).random(len(task.right.concepts)) < 0.5
    right = part_of(task.right, drawn | [key not in answers for key in task.keys(task.right)])
    return replace(task, right=right if right.inner else Side([*right.concepts, *others.concepts]))


def sampled(task: Task, terms: int, targets: int, seed: int = 0) -> Task:
    """A short list, with half of its true targets among those that are left."""
    generator = np.random.default_rng(seed)
    left = part_of(task.left, generator.permutation(len(task.left.concepts)) < terms)
    asked = set(task.keys(left))
    answers = {answer for term, answer in task.true if term in asked}
    is_answer = np.isin(task.keys(task.right), list(answers))
    kept = np.where(is_answer, generator.random(len(is_answer)) < 0.5, generator.permutation(len(is_answer)) < targets)
    return replace(task, left=left, right=part_of(task.right, kept))
