"""What a user would write instead of `mentionvec embed`: each line of a file through mpnet.

python benchmarks/plain_script.py WORDS OUTPUT
"""

import sys
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/all-mpnet-base-v2"
BATCH = 64


@torch.inference_mode()
def main(words: Path, output: Path) -> None:
    terms = sorted(words.read_text("utf-8").splitlines(), key=len)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModel.from_pretrained(MODEL)
    vectors = []
    for start in range(0, len(terms), BATCH):
        batch = tokenizer(terms[start : start + BATCH], padding=True, return_tensors="pt")
        real = batch["attention_mask"][..., None]
        vectors.append((model(**batch).last_hidden_state * real).sum(1) / real.sum(1))
    np.savez(output, words=terms, vectors=torch.cat(vectors))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
