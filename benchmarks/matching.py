"""`match` beside mpnet's cosine and trigrams. Each mapping is scored with weights that are fitted to the others.

python -m benchmarks.matching DATA [quality|scale]
"""

import logging
import resource
import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

import mentionvec
from benchmarks.mappings import LISTS, Task, halved, listed, mappings, sampled, table
from benchmarks.tools import SENTENCE_MODELS
from mentionvec import Sources, Vectors
from mentionvec.io.locations import default_cache
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.tools.ontology.loading import wording
from mentionvec.tools.ontology.matching.matcher import Match, Matcher
from mentionvec.tools.ontology.matching.matching import ALIGNED
from mentionvec.tools.ontology.matching.probabilities import WEIGHTS
from mentionvec.tools.ontology.matching.sides import CLASS

MOST_TERMS = 800  # for which one mapping counts in the fit
SURE = 0.9
ONE_SOURCE = ("symptoms' synonyms", "typos and plurals", "parts of the symptoms")  # so they are left out together


@dataclass
class Run:
    name: str
    form: str
    task: Task
    matcher: Matcher

    def marked(self, pairs: pd.DataFrame) -> pd.DataFrame:
        lefts, rights = (self.task.keys(side) for side in (self.task.left, self.task.right))
        rows = list(zip(pairs["left"], pairs["right"], strict=True))
        return pairs.assign(
            name=self.name,
            form=self.form,
            true=[(lefts[row], rights[other]) in self.task.true for row, other in rows],
            is_class=[self.task.left.concepts[row].kind == CLASS for row, _ in rows],
        )

    def matches(self, weights: Mapping[str, float]) -> pd.DataFrame:
        return self.marked(pd.DataFrame(self.matcher.matches(0, weights), columns=Match._fields))


def runs_of(data: Path) -> Iterator[Run]:
    options = {"sources": Sources(data_dir=data), "recipe": "matching"}
    others = listed(table(data, "terms/products")["term"])
    for name, task in mappings(data):
        forms = [("whole", task), ("halved", halved(task, others))]
        if not task.left.inner:
            forms += [
                ("short", sampled(task, 40, 10_000)),
                *(("short", sampled(task, 12, 6, seed)) for seed in (1, 2, 3)),
            ]
        yield from (Run(name, form, own, Matcher(own.left, own.right, None, options)) for form, own in forms)


def fitted(pairs: pd.DataFrame) -> dict[str, float]:
    pairs = pairs[pairs["is_class"] & pairs["conflict"].isna()]
    shares = (5 * MOST_TERMS / pairs.groupby("name")["left"].transform("size")).clip(upper=1)
    model = LogisticRegression(C=30, fit_intercept=False, solver="newton-cholesky")
    model.fit(pairs[list(WEIGHTS)].astype(float), pairs["true"], sample_weight=shares)
    return dict(zip(WEIGHTS, model.coef_[0].round(2).tolist(), strict=True))


def baselines(run: Run) -> dict[str, int]:
    """For how many terms the nearest target is right. Both are given the synonyms."""
    sides = run.task.left, run.task.right
    texts = [wording(name.text) for side in sides for name in side.names]
    encoder = mentionvec.Encoder(SENTENCE_MODELS["mpnet"], precision="auto", cache=default_cache())
    meanings = unit_length(encoder.encode([mentionvec.Mention(text, text, 0, len(text)) for text in texts], "POOLED"))
    spellings = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3)).fit_transform(texts)
    cut = len(sides[0].names)
    cosines = {"mpnet": meanings[:cut] @ meanings[cut:].T, "trigrams": (spellings[:cut] @ spellings[cut:].T).toarray()}
    lefts, rights = (np.array([name.row for name in side.names]) for side in sides)
    right = {}
    for who, matrix in cosines.items():
        nearest = pd.DataFrame({"left": lefts, "right": rights[matrix.argmax(1)], "cosine": matrix.max(1)})
        right[who] = run.marked(nearest.sort_values("cosine", kind="stable").groupby("left").tail(1))["true"].sum()
    return right


def f1_of(matches: pd.DataFrame, true: int) -> float:
    found = matches[matches["score"] >= ALIGNED]
    return 200 * found["true"].sum() / (len(found) + true)


def row_of(runs: list[Run], weights: Mapping[str, float]) -> dict[str, float]:
    matches = pd.concat(run.matches(weights) for run in runs)
    whole, half, short = (matches[matches["form"] == form] for form in ("whole", "halved", "short"))
    tasks = [run for run in runs if run.form == "whole"]
    terms = sum(len({term for term, _ in run.task.true}) for run in tasks)
    right = {"match": whole["true"].sum(), **pd.DataFrame(map(baselines, tasks)).sum()}
    classes = {c.id or c.label for run in tasks for c in run.task.left.concepts if c.kind == CLASS}
    true = [term for run in tasks for term, _ in run.task.true]
    return {who: 100 * count / terms for who, count in right.items()} | {
        "F1": f1_of(whole, len(true)),
        "F1 of classes": f1_of(whole[whole["is_class"]], sum(term in classes for term in true)),
        "halved: sure": (half["score"] >= SURE).sum(),
        "right": 100 * half["true"][half["score"] >= SURE].mean(),
        "score less accuracy": 100 * (half["score"] - half["true"]).mean(),
        "the same, short": 100 * (short["score"] - short["true"]).mean(),
    }


def quality(data: Path) -> None:
    runs = list(runs_of(data))
    pairs = pd.concat(run.marked(run.matcher.table) for run in runs)
    print("Fitted on all:", fitted(pairs))
    rows = {}
    for name in pairs["name"].unique():
        left_out = ONE_SOURCE if name in ONE_SOURCE else [name]
        rows[name] = row_of([run for run in runs if run.name == name], fitted(pairs[~pairs["name"].isin(left_out)]))
    scores = pd.DataFrame(rows).T
    scores.loc["mean of the first four"] = scores.loc[list(LISTS)].mean()
    print(scores.round(1).to_string())
    firsts = pd.concat(run.matches(WEIGHTS) for run in runs if run.form == "halved")
    print(
        firsts.groupby(pd.cut(firsts["score"], [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1]))["true"].agg(["size", "mean"]).round(2)
    )
    print("With a conflict:", firsts["true"][firsts["conflict"] != ""].agg(["size", "mean"]).round(2).to_dict())


def scale(data: Path) -> None:
    """Phrases of the lists' words, with generated vectors of the default's size. Half of them have a near twin."""
    terms = pd.concat(table(data, f"terms/{name}")["term"] for name in ("products", "jobs", "software", "symptoms"))
    words = terms.str.lower().str.findall("[a-z]{3,}").explode().dropna().unique()
    generator = np.random.default_rng(0)
    for size in (500, 5000, 50_000):  # the first loads the libraries
        phrases = list(dict.fromkeys(map(" ".join, generator.choice(words, (3 * size, 3)))))[: 2 * size]
        latent = generator.standard_normal((2 * size, 64), np.float32)
        latent[size::2] = latent[:size:2] + 0.3 * latent[size::2]
        vectors = Vectors(phrases, latent @ generator.standard_normal((64, 1920), np.float32))
        start = time.perf_counter()
        matches = mentionvec.match(phrases[:size], phrases[size:], vectors=vectors)
        seconds = time.perf_counter() - start
        twins = (matches["right"] == phrases[size:])[::2].mean()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(f"{size} to {size}: {seconds:.1f} s, {peak:.2f} GB, {100 * twins:.1f}% of the twins")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for part in sys.argv[2:] or ["quality"]:
        {"quality": quality, "scale": scale}[part](Path(sys.argv[1]))
