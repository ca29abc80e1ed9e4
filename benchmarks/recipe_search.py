"""Recipes' MAP on the validation words of li2021's five datasets. No test word is embedded or scored.

python -m benchmarks.recipe_search DATA RECIPE...
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score
from sklearn.svm import SVC

from mentionvec import Encoder, Sources, embed
from mentionvec.io.locations import default_cache
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.datasets.detection import open_dataset
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL

DATASETS = ("X-McRae", "CSLB", "Morrow", "WordNet", "BabelNet")


def validation_map(data: Dataset, recipe: str, sources: Sources, encoder: Encoder) -> float:
    tasks = [(parts["train"], parts["valid"]) for parts in data.classes.values()]
    rows = np.unique(np.concatenate([examples.words for task in tasks for examples in task]))
    vectors = embed([data.words[row] for row in rows], sources, recipe=recipe, encoder=encoder)
    matrix = np.zeros((len(data.words), vectors.matrix.shape[1]), np.float32)
    matrix[rows] = [vectors[data.words[row]] for row in rows]
    precisions = []
    for train, valid in tasks:
        if 0 < train.labels.mean() < 1 and valid.labels.any():
            known = matrix[train.words]
            svm = SVC(kernel="precomputed", C=1).fit(known @ known.T, train.labels)
            scores = svm.decision_function(matrix[valid.words] @ known.T)
            precisions.append(average_precision_score(valid.labels, scores))
    return 100 * float(np.mean(precisions))


def main(folder: Path, recipes: list[str]) -> None:
    datasets = [open_dataset(name, None, 0, None, folder, default_cache()) for name in DATASETS]
    sources = Sources(data_dir=folder)
    encoder = Encoder(DEFAULT_MODEL, precision="int8", cache=default_cache())
    print(f"{'':24}", *(f"{name:>8}" for name in (*DATASETS, "mean")))
    for recipe in recipes:
        scores = [validation_map(data, recipe, sources, encoder) for data in datasets]
        print(f"{recipe:24}", *(f"{score:8.1f}" for score in (*scores, np.mean(scores))), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
