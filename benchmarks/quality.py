"""What int8 does to the scores."""

from itertools import groupby

import numpy as np

from benchmarks.contestants import cosine_summary
from benchmarks.harness import print_table
from benchmarks.inputs import Inputs
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.evaluation.protocol import evaluate
from mentionvec.pipeline.evaluation.repeats import Repeats
from mentionvec.pipeline.evaluation.svm import Svm


def run(inputs: Inputs) -> None:
    mentions = inputs.mentions()
    dataset = Dataset.load(inputs.dataset)
    counts = {word: len(list(group)) for word, group in groupby(mention.word for mention in mentions)}
    encoded = {precision: inputs.encode(mentions, "MASK", precision) for precision in ("fp32", "int8")}
    rows = []
    for precision, vectors in encoded.items():
        means = np.array([part.mean(0) for part in np.split(vectors, np.cumsum(list(counts.values()))[:-1])])
        (scores,) = evaluate(dataset, WordVectors.plain(list(counts), means), Svm(), scored_words=counts)
        figures = (row["value"] for row in Repeats([scores]).summary(seed=0))
        rows.append((precision, *figures, cosine_summary(vectors, encoded["fp32"])))
    title = f"AVG_all on {inputs.dataset.parent.name}, from {len(mentions):,} mentions"
    print_table(title, ("Precision", "MAP", "F1", "Mean (least) cosine to fp32"), rows)
