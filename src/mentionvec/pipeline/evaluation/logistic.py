"""Logistic regression by AdamW. The classes take their steps together, but each learns as if it were alone."""

import math
import zlib
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from threadpoolctl import threadpool_limits

from mentionvec.pipeline.evaluation.learners import Task, Tuned, Words, first_equals
from mentionvec.pipeline.evaluation.metrics import Scores, average_precision, best_threshold, f1
from mentionvec.pipeline.evaluation.settings import LogisticSettings

Matrix = NDArray[np.float32]
# torch's defaults.
_BETAS = (0.9, 0.999)
_EPSILON = 1e-8


class LogisticRegression(LogisticSettings):
    def generator(self, name: str) -> np.random.Generator:
        """Draws a class's first weights and then each epoch's order, which are thus alike for all vectors."""
        return np.random.default_rng([self.seed, zlib.crc32(name.encode())])

    def __call__(self, vectors: Matrix, tasks: Mapping[str, Task]) -> dict[str, Tuned]:
        inputs = np.hstack([vectors, np.ones((len(vectors), 1), np.float32)])  # the last weight is the bias
        equals = first_equals(vectors)
        # With the largest first, the classes that have a batch left in an epoch are always the first few.
        names = sorted(tasks, key=lambda name: -len(tasks[name].train.words))
        generators = {name: self.generator(name) for name in names}
        bound = vectors.shape[1] ** -0.5
        first_weights = [generators[name].uniform(-bound, bound, inputs.shape[1]) for name in names]
        optimiser = _AdamW(np.array(first_weights, np.float32), self.learning_rate, self.weight_decay)
        best: dict[str, tuple[float, int, Matrix]] = {}  # validation F1, epoch, weights
        with threadpool_limits(1):  # the products are too small to share
            for epoch in range(1, self.max_epochs + 1):
                self._run_epoch(inputs, [tasks[n] for n in names], [generators[n] for n in names], optimiser)
                for name, weights, scores in zip(names, optimiser.weights, optimiser.weights @ inputs.T, strict=True):
                    labels = tasks[name].valid.labels
                    scores = scores[equals[tasks[name].valid.words]]
                    validation_f1 = f1(labels, scores >= best_threshold(labels, scores))
                    if name not in best or validation_f1 > best[name][0]:
                        best[name] = validation_f1, epoch, weights.copy()
                patient = [place for place, name in enumerate(names) if epoch - best[name][1] < self.patience]
                names = [names[place] for place in patient]
                if not names:
                    break
                optimiser.keep(patient)
        return {name: _tuned(inputs, task, *best[name][1:]) for name, task in tasks.items()}

    def _run_epoch(
        self, inputs: Matrix, tasks: Sequence[Task], generators: Sequence[np.random.Generator], optimiser: "_AdamW"
    ) -> None:
        steps = np.array([math.ceil(len(task.train.words) / self.batch_size) for task in tasks])
        words = np.zeros((len(tasks), steps[0] * self.batch_size), np.intp)
        labels, shares = np.zeros((2, *words.shape), np.float32)
        for row, (task, generator) in enumerate(zip(tasks, generators, strict=True)):
            count = len(task.train.words)
            order = generator.permutation(count)
            words[row, :count] = task.train.words[order]
            labels[row, :count] = task.train.labels[order]
            shares[row, :count] = 1
        # An example's share in its batch's mean loss; a short last batch is padded with shares of 0.
        words = words.reshape(len(tasks), -1, self.batch_size)
        labels = labels.reshape(len(tasks), -1, self.batch_size)
        shares = shares.reshape(len(tasks), -1, self.batch_size)
        shares /= np.maximum(shares.sum(2, keepdims=True), 1)
        for step in range(steps[0]):
            active = int((steps > step).sum())
            batches = inputs[words[:active, step]]
            logits = (batches @ optimiser.weights[:active, :, None])[..., 0]
            errors = (expit(logits) - labels[:active, step]) * shares[:active, step]
            optimiser.step((errors[:, None] @ batches)[:, 0])


class _AdamW:
    """One row of weights a class, each with its own count of steps."""

    def __init__(self, weights: Matrix, learning_rate: float, weight_decay: float) -> None:
        self.weights = weights
        self._means = np.zeros_like(weights)
        self._squares = np.zeros_like(weights)
        self._steps = np.zeros((len(weights), 1))
        self._rate = learning_rate
        self._decay = weight_decay

    def keep(self, rows: list[int]) -> None:
        self.weights = self.weights[rows]
        self._steps = self._steps[rows]
        self._means = self._means[rows]
        self._squares = self._squares[rows]

    def step(self, gradients: Matrix) -> None:
        """Update the first rows, one for each gradient."""
        state = (self.weights, self._means, self._squares, self._steps)
        weights, means, squares, steps = (array[: len(gradients)] for array in state)
        steps += 1
        means += (1 - _BETAS[0]) * (gradients - means)
        squares += (1 - _BETAS[1]) * (gradients * gradients - squares)
        mean_bias, square_bias = ((1 - beta**steps).astype(np.float32) for beta in _BETAS)
        weights *= 1 - self._rate * self._decay
        weights -= self._rate / mean_bias * means / (np.sqrt(squares / square_bias) + _EPSILON)


def _decide(inputs: Matrix, weights: Matrix, words: Words) -> Scores:
    # Unlike a BLAS product, this sums every row in the same order, so that words with equal vectors tie.
    return np.asarray((inputs[words] * weights).sum(1), np.float64)


def _tuned(inputs: Matrix, task: Task, epoch: int, weights: Matrix) -> Tuned:
    decide = partial(_decide, inputs, weights)
    labels = task.valid.labels
    scores = decide(task.valid.words)
    return Tuned(decide, average_precision(labels, scores), best_threshold(labels, scores), {"epoch": epoch})
