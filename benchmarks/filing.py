"""`label --taxonomy` on products and foods, which chose its settings, and on ISCO's jobs, which did not.

python -m benchmarks.filing DATA [products|foods|jobs]...
"""

import json
import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import mentionvec
from mentionvec import Sources
from mentionvec.io.locations import default_cache
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.tools.tree import Tree

MPNET = "sentence-transformers/all-mpnet-base-v2"
ITEMS = 500
Task = tuple[pd.DataFrame, pd.Series]  # a table of classes, and the id of each item's leaf


def cut(tree: Tree, depth: int, definitions: dict[str, str]) -> Task:
    """The upper levels are the taxonomy, and the classes below them its items."""
    lineages = list(map(tree.lineage, range(len(tree.names))))
    classes = [
        (
            tree.names[row],
            tree.labels[row],
            tree.names[rows[-2]] if rows[:-1] else "",
            definitions.get(tree.labels[row], ""),
        )
        for row, rows in enumerate(lineages)
        if len(rows) <= depth
    ]
    items = pd.Series(
        {tree.labels[rows[-1]].lower(): tree.names[rows[depth - 1]] for rows in lineages if len(rows) > depth}
    )
    return pd.DataFrame(classes, columns=["id", "name", "parent", "definition"]), items.sample(ITEMS, random_state=0)


def products(data: Path) -> Task:
    return cut(Tree(read_ontology(data / "terms/google-product-taxonomy.txt.xz")[0]), 2, {})


def foods(data: Path) -> Task:
    texts = json.loads((data / "taxonomy/dic.json").read_text())
    tree = Tree(read_ontology(data / "taxonomy/food/food_train.taxo")[0])
    return cut(tree, 4, {word.lower(): own[0] for word, own in texts.items()})


def jobs(data: Path) -> Task:
    classes = pd.read_csv(data / "terms/job-tree.tsv", sep="\t", dtype=str, keep_default_na=False)
    codes = pd.read_csv(data / "terms/job-codes.tsv", sep="\t", dtype=str).set_index("term")["code"]
    return classes, codes.str[:3]


def nearest_name(tree: Tree, items: pd.Series) -> float:
    """Through plain sentence vectors."""
    encoder = mentionvec.Encoder(MPNET, precision="int8", cache=default_cache())
    texts = [*items.index, *(tree.labels[leaf] for leaf in tree.leaves)]
    vectors = encoder.encode([mentionvec.Mention(text, text, 0, len(text)) for text in texts], "POOLED")
    vectors /= (vectors**2).sum(1, keepdims=True) ** 0.5
    nearest = (vectors[: len(items)] @ vectors[len(items) :].T).argmax(1)
    return float((items == [tree.names[tree.leaves[place]] for place in nearest]).mean())


def report(path: Path, items: pd.Series, sources: Sources) -> None:
    tree = Tree(read_ontology(path)[0])
    table = mentionvec.label(None, list(items.index), taxonomy=path, sources=sources)
    true = table["word"].map(items)
    above = [{tree.names[row] for row in tree.lineage(tree.names.index(leaf))} for leaf in true]
    is_right = pd.Series([name in names for name, names in zip(table["label_id"], above, strict=True)])
    at_leaf = table["label_id"] == table["leaf_id"]
    print(
        f"{len(items)} items, {len(tree.leaves)} leaves; the nearest name through mpnet {nearest_name(tree, items):.1%}"
    )
    print(f"  the likeliest leaf is right for {(table['leaf_id'] == true).mean():.1%}")
    print(f"  filed at the right leaf: {(table['label_id'] == true).mean():.1%}")
    print(f"  stops at an ancestor for {1 - at_leaf.mean():.1%}, of which {is_right[~at_leaf].mean():.1%} are right")
    bands = pd.cut(table["confidence"], [0, 0.3, 0.5, 0.7, 0.9, 1])
    print(is_right.groupby(bands, observed=True).agg(["size", "mean"]).round(2).T)
    examples = items.groupby(items).head(1).sample(frac=1, random_state=0)
    rest = ~table["word"].isin(examples.index)
    taught = mentionvec.label(examples.to_dict(), list(items.index), taxonomy=path, sources=sources)
    shares = [(own["leaf_id"] == true)[rest].mean() for own in (table, taught)]
    print(f"  the other items, without and with an example a leaf: {shares[0]:.1%}, {shares[1]:.1%}", flush=True)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    folder = Path(sys.argv[1])
    for task in sys.argv[2:] or ("products", "foods", "jobs"):
        table_of_classes, leaves = {"products": products, "foods": foods, "jobs": jobs}[task](folder)
        with TemporaryDirectory() as temporary:
            table_of_classes.to_csv(f"{temporary}/tree.csv", index=False)
            print(task, end=": ")
            report(Path(temporary, "tree.csv"), leaves, Sources(data_dir=folder))
