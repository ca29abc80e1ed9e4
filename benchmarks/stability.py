"""How far noise of the size of int8's rounding moves a small dataset's score: `python -m benchmarks.stability DATA`."""

import sys
from pathlib import Path

import numpy as np

from benchmarks.harness import print_table
from mentionvec import Vectors, evaluate
from mentionvec.io.files import find_variant
from mentionvec.pipeline.evaluation.settings import CHOICES

_DRAWS = 12
_NOISE = 0.02  # of a vector's length


def noisy_scores(data_dir: Path, choose: str) -> list[float]:
    """Morrow's MAP for each draw of noise in GloVe, on the words that it has, as a table would score it."""
    glove = Vectors.load(find_variant(data_dir / "vectors/glove.6B.50d.slice.txt"))
    scale = _NOISE * np.linalg.norm(glove.matrix, axis=1, keepdims=True) / glove.matrix.shape[1] ** 0.5
    scores = []
    for draw in range(_DRAWS):
        noise = scale * np.random.default_rng(draw).standard_normal(glove.matrix.shape)
        noisy = Vectors(glove.words, glove.matrix + noise)
        table = evaluate(noisy, "Morrow", data_dir=data_dir, choose=choose, missing="drop")
        scores.append(table.set_index("metric")["value"]["MAP"])
    return scores


def main() -> None:
    by_choice = {choose: noisy_scores(Path(sys.argv[1]), choose) for choose in CHOICES}
    rows = ((choose, f"{np.mean(scores):.1f}", f"{np.ptp(scores):.2f}") for choose, scores in by_choice.items())
    print_table(f"GloVe on Morrow, with {_NOISE:.0%} noise, in {_DRAWS} draws", ("One C a", "MAP", "Span"), rows)


if __name__ == "__main__":
    main()
