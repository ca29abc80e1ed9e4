"""The logistic regression at the size of wang2022's BD, on generated vectors and with no early stop."""

from collections.abc import Callable

import numpy as np

from benchmarks.harness import print_table, race, use_one_core
from benchmarks.inputs import Inputs
from mentionvec.pipeline.datasets.classes import Examples
from mentionvec.pipeline.evaluation.learners import Task
from mentionvec.pipeline.evaluation.logistic import LogisticRegression

_WORDS = 43_319
_CLASSES = 34
_EXAMPLES = 15_500
_DIMENSION = 768
_EPOCHS = LogisticRegression().max_epochs


def _generate() -> tuple[np.ndarray, dict[str, Task]]:
    generator = np.random.default_rng(0)
    vectors = generator.standard_normal((_WORDS, _DIMENSION), np.float32)
    tasks = {}
    for feature in range(_CLASSES):
        parts = np.split(generator.permutation(_WORDS)[: 2 * _EXAMPLES].astype(np.int32), 2)
        tasks[str(feature)] = Task(*(Examples(words, vectors[words, feature] > 1.5) for words in parts))
    return vectors, tasks


def ours() -> Callable[[], None]:
    use_one_core()
    vectors, tasks = _generate()

    def work() -> None:
        LogisticRegression(patience=_EPOCHS)(vectors, tasks)

    return work


def one_epoch_in_torch() -> Callable[[], None]:
    use_one_core()
    import torch

    vectors, tasks = _generate()
    inputs = torch.from_numpy(vectors)
    loss = torch.nn.BCEWithLogitsLoss()
    layers = [torch.nn.Linear(_DIMENSION, 1) for _ in tasks]
    optimisers = [torch.optim.AdamW(layer.parameters(), lr=0.001, weight_decay=0.02) for layer in layers]

    def work() -> None:
        for task, layer, optimiser in zip(tasks.values(), layers, optimisers, strict=True):
            words = torch.from_numpy(task.train.words)
            labels = torch.from_numpy(task.train.labels).float()
            for batch in torch.randperm(len(words)).split(16):
                optimiser.zero_grad()
                loss(layer(inputs[words[batch]])[:, 0], labels[batch]).backward()
                optimiser.step()

    return work


def run(inputs: Inputs) -> None:
    peer, own = race({"torch, one epoch": one_epoch_in_torch, "mentionvec": ours}, 1).values()
    rows = [
        (f"torch, class by class: one epoch x {_EPOCHS}", f"{_EPOCHS * peer.seconds:.0f}", f"{peer.peak_mb:,.0f}"),
        ("mentionvec, with validation", f"{own.seconds:.0f}", f"{own.peak_mb:,.0f}"),
    ]
    title = f"{_CLASSES} classes of {_EXAMPLES:,} training words, {_EPOCHS} epochs, on one core"
    print_table(title, ("Contestant", "Seconds", "Peak MB"), rows)
