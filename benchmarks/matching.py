"""`match` on symptoms and jobs, which chose its settings; on OAEI's Anatomy, which did not; and at scale.

python -m benchmarks.matching DATA [lists|anatomy|scale|fit]...
"""

import logging
import resource
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import mentionvec
from mentionvec import Sources, Vectors
from mentionvec.core.records import Term
from mentionvec.io.files import open_binary
from mentionvec.tools.ontology.matching.candidates import ALIGNING, LOOKING_UP
from mentionvec.tools.ontology.matching.sides import Side
from mentionvec.tools.ontology.matching.stages import Matcher

DRAWS = 6
Task = tuple[Side, Side, set[tuple[str, str]]]  # with the labels of its true pairs


def table(data: Path, name: str) -> pd.DataFrame:
    return pd.read_csv(data / f"{name}.tsv", sep="\t", keep_default_na=False, dtype=str)


def listed(words: pd.Series) -> Side:
    return Side.of_terms([Term(word) for word in words.unique()])


def symptoms(data: Path) -> Side:
    """Without the synonyms that are asked for."""
    side = Side.read(data / "ontology/obo/symp.obo.xz")
    hidden = set(table(data, "matching/symptom-synonyms")["synonym"].str.lower())
    concepts = [c._replace(synonyms=[s for s in c.synonyms if s.lower() not in hidden]) for c in side.concepts]
    return replace(side, concepts=concepts)


def part_of(side: Side, kept: np.ndarray) -> Side:
    """A concept whose parent is gone moves up."""
    rows = np.cumsum(kept) - 1

    def above(row: int) -> set[int]:
        return {at for up in side.concepts[row].above for at in ({int(rows[up])} if kept[up] else above(up))}

    return Side([c._replace(above=sorted(above(row))) for row, c in enumerate(side.concepts) if kept[row]])


def look_ups(data: Path) -> Iterator[tuple[str, Task]]:
    ontology = symptoms(data)
    synonyms = table(data, "matching/symptom-synonyms")
    variants = table(data, "matching/symptom-variants")
    jobs = table(data, "matching/job-abbreviations")
    titles = listed(pd.concat([jobs["long"], table(data, "terms/jobs")["term"]]))
    asked = [
        ("synonyms, among their own terms", synonyms, listed(synonyms["term"])),
        ("synonyms, in the ontology", synonyms, ontology),
        *((f"{kind}s", rows, ontology) for kind, rows in variants.groupby("kind")),
        *((f"jobs, {kind}", rows, titles) for kind, rows in jobs.groupby("kind")),
    ]
    for title, rows, right in asked:
        yield title, (listed(rows.iloc[:, 0]), right, set(zip(rows.iloc[:, 0], rows.iloc[:, 1], strict=True)))


def halved(task: Task, seed: int) -> Task:
    """Half of the left terms lose their match."""
    left, right, pairs = task
    answers = {answer for _, answer in pairs}
    drawn = np.random.default_rng(seed).random(len(right.concepts)) < 0.5
    return left, part_of(right, drawn | [c.label not in answers for c in right.concepts]), pairs


def alignment(data: Path, seed: int) -> Task:
    """Two parts of the symptoms' hierarchy, of which one calls its concepts by their synonyms and defines none."""
    whole = symptoms(data)
    generator = np.random.default_rng(seed)
    synonyms = table(data, "matching/symptom-synonyms").groupby("term")["synonym"].agg(list)
    renamed = [
        c._replace(label=str(generator.choice(synonyms.get(c.label, [c.label]))), definition="") for c in whole.concepts
    ]
    left = part_of(Side(renamed), generator.random(len(renamed)) < 0.7)
    right = part_of(whole, generator.random(len(renamed)) < 0.7)
    labels = {concept.id: concept.label for concept in right.concepts}
    return left, right, {(concept.label, labels[concept.id]) for concept in left.concepts if concept.id in labels}


def scores(found: set[tuple[str, str]], true: set[tuple[str, str]]) -> str:
    right = 100 * len(found & true)
    f1 = 2 * right / (len(found) + len(true))
    return f"precision {right / max(len(found), 1):.1f}, recall {right / len(true):.1f}, F1 {f1:.1f}"


def pairs_in(matches: pd.DataFrame, *columns: str) -> set[tuple[str, str]]:
    return set(matches.query("right != ''")[list(columns)].itertuples(index=False, name=None))


def lists(data: Path) -> None:
    sources = Sources(data_dir=data)
    for title, task in look_ups(data):
        left, right, true = task
        best = mentionvec.match(left, right, min_score=0, sources=sources)
        given = mentionvec.match(left, right, sources=sources)
        lacking = part_of(right, np.array([c.label not in dict(true).values() for c in right.concepts]))
        unasked = mentionvec.match(left, lacking, sources=sources)["score"] if lacking.concepts else pd.Series()
        print(f"{title}: best candidate {len(pairs_in(best, 'left', 'right') & true) / len(best):.1%}")
        print("  by default,", scores(pairs_in(given, "left", "right"), true))
        print(
            f"  without the true ones, {unasked.notna().mean():.0%} get a match, {(unasked >= 0.5).mean():.0%} from 0.5"
        )
    left, right, true = alignment(data, DRAWS)
    print(
        "two parts of the symptoms:",
        scores(pairs_in(mentionvec.match(left, right, sources=sources), "left", "right"), true),
    )


def fit(data: Path) -> None:
    """The weights of the two kinds of task, by logistic regression."""
    look_up_tasks = [halved(task, seed) for _, task in look_ups(data) for seed in range(2)]
    for tasks, features in ((look_up_tasks, LOOKING_UP), ([alignment(data, seed) for seed in range(DRAWS)], ALIGNING)):
        pairs = pd.concat(labelled_pairs(task, data) for task in tasks)
        model = LogisticRegression(C=3, fit_intercept=False, max_iter=1000).fit(pairs[list(features)], pairs["true"])
        print(dict(zip(features, model.coef_[0].round(2).tolist(), strict=True)))


def labelled_pairs(task: Task, data: Path) -> pd.DataFrame:
    left, right, true = task
    matcher = Matcher(left, right, None, {"sources": Sources(data_dir=data)})
    pairs = matcher.open_pairs(matcher.by_spelling())
    rows = zip(pairs["left"], pairs["right"], strict=True)
    return pairs.assign(true=[(left.concepts[i].label, right.concepts[j].label) in true for i, j in rows])


def anatomy(data: Path) -> None:
    folder = data / "matching/anatomy"
    with open_binary(folder / "reference.rdf.xz") as file:
        cells = ElementTree.parse(file).iterfind(".//{*}Cell")
    true = {tuple(next(iter(cell.find(f"{{*}}entity{n}").attrib.values())) for n in (1, 2)) for cell in cells}
    matches = mentionvec.match(folder / "mouse.owl.xz", folder / "human.owl.xz", sources=Sources(data_dir=data))
    by_spelling = matches[~matches["evidence"].str.contains("in meaning")]
    print("Anatomy, by spelling alone:", scores(pairs_in(by_spelling, "left_id", "right_id"), true))
    print("Anatomy:", scores(pairs_in(matches, "left_id", "right_id"), true))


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
    for part in sys.argv[2:] or ("lists", "anatomy"):
        {"lists": lists, "anatomy": anatomy, "scale": scale, "fit": fit}[part](Path(sys.argv[1]))
