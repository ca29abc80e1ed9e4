"""`cluster`, `label` and `expand` on nouns with known categories, with the default vectors and with their peers.

python -m benchmarks.tools DATA [DATASET...]
"""

import logging
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

import mentionvec
from mentionvec import Vectors
from mentionvec.baselines.peers import distilled
from mentionvec.encoding.checkpoint import Checkpoint
from mentionvec.encoding.settings import DEFAULT_MODEL
from mentionvec.io.locating import default_cache

SEEDS = 3
DRAWS = 10
SENTENCE_MODELS = {
    "MiniLM": "sentence-transformers/all-MiniLM-L6-v2",
    "mpnet": "sentence-transformers/all-mpnet-base-v2",
}


def categories(data: Path, name: str) -> pd.Series:
    """Each word's category. Morrow's words with several are left out."""
    if name == "Morrow":
        files = sorted((data / "properties/li2021/morrow").glob("pos_*"))
        lines = [line.split("\t") for file in files for line in file.read_text().splitlines() if line]
        members = [(word.strip(), category) for category, words in lines for word in words.split(",") if word.strip()]
        pairs = pd.DataFrame(members, columns=["word", "category"])
    else:
        pairs = pd.read_csv(data / f"categories/{name.lower()}.csv").dropna()
    return (
        pairs[["word", "category"]].drop_duplicates().drop_duplicates("word", keep=False).set_index("word")["category"]
    )


def all_vectors(data: Path, words: list[str]) -> Iterator[tuple[str, Vectors]]:
    made = mentionvec.embed(words, mentionvec.Sources(data_dir=data))
    yield "mentionvec", Vectors(made.words, made.matrix)
    for name, model in SENTENCE_MODELS.items():
        yield name, Vectors(words, mentionvec.embed(words, recipe="bare-word", encoder=model, precision="fp32").matrix)
    yield "model2vec", Vectors(words, distilled(Checkpoint.resolve(DEFAULT_MODEL), words, default_cache()))
    glove = Vectors.load(next((data / "vectors").glob("glove*")))
    yield "GloVe 50", Vectors(words, np.array([glove[w] if w in glove else glove.matrix.mean(0) for w in words]))


def scores(vectors: Vectors, gold: pd.Series) -> dict[str, float]:
    groups = mentionvec.cluster(vectors=vectors, k=gold.nunique(), names=False)
    purity = pd.crosstab(groups["cluster"], groups["word"].map(gold)).max(axis=1).sum() / len(gold)
    labelled = []
    precisions = []
    for draw in range(DRAWS):
        examples = gold.sample(frac=1, random_state=draw).groupby(gold, sort=False).head(SEEDS)
        labelled.append(mentionvec.label(examples.to_dict(), vectors=vectors).query("not is_example"))
        for category, seeds in examples.groupby(examples):
            ranked = mentionvec.expand(list(seeds.index), vectors=vectors, n=len(gold))
            members = ranked["word"].map(gold) == category
            if members.any():
                precisions.append(average_precision_score(members, ranked["score"]))
    table = pd.concat(labelled, ignore_index=True)
    right = table["label"] == table["word"].map(gold)
    sure = table["confidence"] >= 0.9
    found = {"purity": purity, "label": right.mean(), "expand": np.mean(precisions)}
    found |= {"right at 0.9": right[sure].mean(), "share at 0.9": sure.mean()}
    return {name: 100 * float(value) for name, value in found.items()}


def main(data: Path, datasets: list[str]) -> None:
    logging.disable(logging.WARNING)
    golds = {name: categories(data, name) for name in datasets or ("BLESS", "AP", "Morrow")}
    for dataset, gold in golds.items():
        rows = {name: scores(vectors, gold) for name, vectors in all_vectors(data, list(gold.index))}
        print(
            f"{dataset}: {len(gold)} words in {gold.nunique()} categories\n{pd.DataFrame(rows).T.round(1)}\n",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
