"""`cluster`, `label` and `expand` on terms with known categories, with the default vectors and with their peers."""

import argparse
import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

import mentionvec
from mentionvec import Sources, Vectors

SEEDS = 3
DRAWS = 10
TERMS = ("products", "jobs", "software", "symptoms")
UNSEEN_TERMS = ("adverts", "topics", "titles")  # nothing was chosen on these
SURE = 0.9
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
    elif name in (*TERMS, *UNSEEN_TERMS):
        pairs = pd.read_csv(data / f"terms/{name}.tsv", sep="\t", keep_default_na=False).rename(
            columns={"term": "word"}
        )
    else:
        pairs = pd.read_csv(data / f"categories/{name.lower()}.csv").dropna()
    return (
        pairs[["word", "category"]].drop_duplicates().drop_duplicates("word", keep=False).set_index("word")["category"]
    )


def all_vectors(data: Path, words: list[str]) -> Iterator[tuple[str, Vectors]]:
    """Those that carry their recipes can embed the labels' names too."""
    sources = Sources(data_dir=data)
    yield "mentionvec", mentionvec.embed(words, sources)
    for name, model in SENTENCE_MODELS.items():
        yield f"{name}, bare", mentionvec.embed(words, recipe="bare-word", encoder=model)
        yield f"{name}, glosses", mentionvec.embed(words, sources, recipe="joined-glosses", encoder=model)


def labelled(vectors: Vectors, gold: pd.Series, sources: Sources) -> pd.DataFrame:
    """The words that were no examples, over all draws, with whether their labels are `right`."""
    tables = []
    for draw in range(DRAWS):
        table = mentionvec.label(examples_of(gold, draw).to_dict(), vectors=vectors, sources=sources)
        tables.append(table.query("not is_example"))
    table = pd.concat(tables, ignore_index=True)
    return table.assign(right=table["label"] == table["word"].map(gold))


def examples_of(gold: pd.Series, draw: int) -> pd.Series:
    return gold.sample(frac=1, random_state=draw).groupby(gold, sort=False).head(SEEDS)


def expanded(vectors: Vectors, gold: pd.Series) -> float:
    precisions = []
    for draw in range(DRAWS):
        examples = examples_of(gold, draw)
        for category, seeds in examples.groupby(examples):
            ranked = mentionvec.expand(list(seeds.index), vectors=vectors, n=len(gold))
            members = ranked["word"].map(gold) == category
            if members.any():
                precisions.append(average_precision_score(members, ranked["score"]))
    return float(np.mean(precisions))


def scores(vectors: Vectors, gold: pd.Series, sources: Sources, *, with_expand: bool) -> dict[str, float]:
    groups = mentionvec.cluster(vectors=vectors, k=gold.nunique(), names=False)
    coded = labelled(vectors, "c" + pd.Series(gold.factorize()[0] + 1, gold.index).astype(str), sources)
    named = labelled(vectors, gold, sources)
    alone = mentionvec.label(list(gold.unique()), vectors=vectors, sources=sources)
    sure = named["confidence"] >= SURE
    shares = {
        "purity": pd.crosstab(groups["cluster"], groups["word"].map(gold)).max(axis=1).sum() / len(gold),
        "label, c1": coded["right"].mean(),
        "label, names": named["right"].mean(),
        "names alone": (alone["label"] == alone["word"].map(gold)).mean(),
        f"right at {SURE}": named["right"][sure].mean(),
        f"share at {SURE}": sure.mean(),
        "expand": expanded(vectors, gold) if with_expand else np.nan,
    }
    chosen = mentionvec.cluster(vectors=vectors, names=False)["cluster"].nunique()
    return {name: 100 * float(share) for name, share in shares.items()} | {"chosen k": chosen}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tools", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("datasets", nargs="*", default=[*TERMS, *UNSEEN_TERMS, "BLESS", "AP", "Morrow"])
    parser.add_argument("--expand", action="store_true", help="score `expand` too, which takes longer than the rest")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    sources = Sources(data_dir=options.data)
    tables = {}
    for dataset in options.datasets:
        gold = categories(options.data, dataset)
        made = all_vectors(options.data, list(gold.index))
        rows = {name: scores(vectors, gold, sources, with_expand=options.expand) for name, vectors in made}
        tables[dataset] = pd.DataFrame(rows).T
        print(f"{dataset}: {len(gold)} terms in {gold.nunique()} categories")
        print(tables[dataset].round(1).to_string(), end="\n\n", flush=True)
    for names in (TERMS, UNSEEN_TERMS):
        if set(names) <= tables.keys():
            print(f"The mean of {', '.join(names)}")
            print((sum(tables[name] for name in names) / len(names)).round(1).to_string())


if __name__ == "__main__":
    main()
