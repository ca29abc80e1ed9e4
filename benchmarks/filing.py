"""`label --taxonomy` beside the nearest name through mpnet. Each taxonomy has the settings that are best on the others.

python -m benchmarks.filing DATA
"""

import json
import logging
import random
import sys
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import mentionvec
from mentionvec import Sources
from mentionvec.io.locations import default_cache
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.tools.taxonomy_labelling import SETTINGS, Settings, filed
from mentionvec.tools.tree import Tree

MPNET = "sentence-transformers/all-mpnet-base-v2"
ITEMS = 500
GRID = [Settings(*values) for values in product((1, 1.6), (0, 0.5, 1), (0.1, 0.2))]
BRANDS = (
    "Bosch",
    "Philips",
    "IKEA",
    "Acme",
    "Hama",
    "Nordvik",
    "3M",
    "Tefal",
    "Kenwood",
    "Oxo",
    "Vileda",
    "Amazon Basics",
)
QUALITIES = ("Premium", "Classic", "Pro", "Compact", "Black", "White", "Blue", "XL", "Eco", "Heavy Duty", "X200", "New")
SIZES = ("2-pack", "500 ml", "30 x 40 cm", "size M", "set of 6", "1.5 kg", '12"', "pack of 10", "250 g", "one size")
# The major groups of the Standard Occupational Classification.
OCCUPATIONS = {
    **{"11": "Management", "13": "Business and Financial Operations", "15": "Computer and Mathematical"},
    **{"17": "Architecture and Engineering", "19": "Life, Physical, and Social Science", "23": "Legal"},
    **{"21": "Community and Social Service", "25": "Educational Instruction and Library", "31": "Healthcare Support"},
    **{"27": "Arts, Design, Entertainment, Sports, and Media", "29": "Healthcare Practitioners and Technical"},
    **{"33": "Protective Service", "35": "Food Preparation and Serving Related", "39": "Personal Care and Service"},
    **{"37": "Building and Grounds Cleaning and Maintenance", "41": "Sales and Related", "51": "Production"},
    **{"43": "Office and Administrative Support", "45": "Farming, Fishing, and Forestry", "55": "Military Specific"},
    **{"47": "Construction and Extraction", "49": "Installation, Maintenance, and Repair"},
    **{"53": "Transportation and Material Moving"},
}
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


def shop(data: Path) -> Task:
    """Three levels of Google's tree. Its deeper classes are dressed as a shop's articles, with generated additions."""
    classes, items = cut(Tree(read_ontology(data / "terms/google-product-taxonomy.txt.xz")[0]), 3, {})
    draw = random.Random(0)

    def article(name: str) -> str:
        kind = name.removesuffix("s") if draw.random() < 0.7 else name
        parts = [draw.choice(BRANDS), *draw.sample(QUALITIES, draw.randint(0, 2)), kind.title()]
        return f"{' '.join(parts)}, {draw.choice(SIZES)}"

    articles = items.rename(article)
    return classes, articles[~articles.index.duplicated()]


def astronomy(data: Path) -> Task:
    return cut(Tree(read_ontology(max(data.glob("ontology/skos/*")))[0]), 2, {})


def flat(name: str, data: Path) -> Task:
    """A list's categories, under one root."""
    items = pd.read_csv(data / f"terms/{name}.tsv", sep="\t", dtype=str).set_index("term")["category"]
    items = items.map(lambda category: OCCUPATIONS.get(category.removeprefix("SOC "), category))
    classes = [("all", "all", "", ""), *((category, category, "all", "") for category in items.unique())]
    return pd.DataFrame(classes, columns=["id", "name", "parent", "definition"]), items


TASKS = {"products": products, "foods": foods, "jobs": jobs, "shop": shop, "astronomy": astronomy} | {
    name: partial(flat, name) for name in ("software", "adverts", "topics", "symptoms", "titles")
}


def nearest_name(tree: Tree, items: pd.Series) -> float:
    """Through plain sentence vectors."""
    encoder = mentionvec.Encoder(MPNET, precision="int8", cache=default_cache())
    texts = [*items.index, *(tree.labels[leaf] for leaf in tree.leaves)]
    vectors = encoder.encode([mentionvec.Mention(text, text, 0, len(text)) for text in texts], "POOLED")
    vectors /= (vectors**2).sum(1, keepdims=True) ** 0.5
    nearest = (vectors[: len(items)] @ vectors[len(items) :].T).argmax(1)
    return float((items == [tree.names[tree.leaves[place]] for place in nearest]).mean())


def measured(path: Path, items: pd.Series, sources: Sources) -> tuple[dict[Settings, float], dict[str, float]]:
    """How often the likeliest leaf is right with each setting, and further figures for the default."""
    tree = Tree(read_ontology(path)[0])
    words = list(items.index)
    tables = {settings: filed(path, None, words, None, {"sources": sources}, settings) for settings in GRID}
    table = tables[SETTINGS]
    true = table["word"].map(items)
    above = [{tree.names[row] for row in tree.lineage(tree.names.index(leaf))} for leaf in true]
    is_right = pd.Series([name in names for name, names in zip(table["label_id"], above, strict=True)])
    at_leaf = table["label_id"] == table["leaf_id"]
    examples = items.groupby(items).head(1)
    taught = mentionvec.label(examples.to_dict(), words, taxonomy=path, sources=sources)
    gain = (taught["leaf_id"] == true).astype(int) - (table["leaf_id"] == true)
    shares = {
        "mpnet": nearest_name(tree, items),
        "the default": (table["leaf_id"] == true).mean(),
        "stops at an ancestor": 1 - at_leaf.mean(),
        "of those, right": is_right[~at_leaf].mean(),
        "an example a leaf adds": gain[~table["word"].isin(examples.index)].mean(),
        "score less accuracy": table["score"].mean() - is_right.mean(),
    }
    by_settings = {settings: 100 * (own["leaf_id"] == true).mean() for settings, own in tables.items()}
    return by_settings, {"items": len(items), "leaves": len(tree.leaves)} | {k: 100 * v for k, v in shares.items()}


def main(data: Path) -> None:
    grid = {}
    rows = {}
    for name, task in TASKS.items():
        classes, items = task(data)
        with TemporaryDirectory() as folder:
            classes.to_csv(f"{folder}/tree.csv", index=False)
            grid[name], rows[name] = measured(Path(folder, "tree.csv"), items, Sources(data_dir=data))
    accuracies = pd.DataFrame(grid)
    print("Best on all:", accuracies.mean(axis=1).idxmax())
    for name, row in rows.items():
        row["left out"] = accuracies[name][accuracies.drop(columns=name).mean(axis=1).idxmax()]
    print(pd.DataFrame(rows).T.round(1).to_string())


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    main(Path(sys.argv[1]))
