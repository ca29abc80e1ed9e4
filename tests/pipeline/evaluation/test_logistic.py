import numpy as np
import pytest
import torch
from sklearn.metrics import precision_recall_curve

from mentionvec.pipeline.datasets.classes import Examples
from mentionvec.pipeline.evaluation.learners import Task
from mentionvec.pipeline.evaluation.logistic import LogisticRegression

VECTORS = np.random.default_rng(0).normal(size=(200, 12)).astype("f4")


def task(feature, size):
    words = np.random.default_rng(feature).permutation(200).astype("i4")
    labels = VECTORS[words, feature] + np.random.default_rng(1).normal(size=200) > 0.5
    return Task(Examples(words[:size], labels[:size]), Examples(words[120:], labels[120:]))


# Less than a batch, whole batches, and a short last batch.
TASKS = {"few": task(0, 9), "many": task(1, 107), "some": task(2, 48)}


def alone_in_torch(learner, name):
    """The protocol for one class: its best epoch, and that epoch's scores for all words."""
    generator, (train, valid), inputs = learner.generator(name), vars(TASKS[name]).values(), torch.tensor(VECTORS)
    layer = torch.nn.Linear(12, 1)
    first = torch.tensor(generator.uniform(-(12**-0.5), 12**-0.5, 13), dtype=torch.float32)
    layer.load_state_dict({"weight": first[None, :12], "bias": first[12:]})
    optimiser = torch.optim.AdamW(layer.parameters(), lr=learner.learning_rate, weight_decay=learner.weight_decay)
    best = -1, 0, None
    for epoch in range(1, learner.max_epochs + 1):
        order = generator.permutation(len(train.words))
        for batch in np.split(order, range(16, len(order), 16)):
            optimiser.zero_grad()
            labels = torch.tensor(train.labels[batch], dtype=torch.float32)
            torch.nn.BCEWithLogitsLoss()(layer(inputs[train.words[batch]])[:, 0], labels).backward()
            optimiser.step()
        scores = layer(inputs)[:, 0].detach().numpy()
        precision, recall, _ = precision_recall_curve(valid.labels, scores[valid.words])
        balance = (2 * precision * recall / (precision + recall).clip(1e-12)).max().round(9)
        if balance > best[0]:
            best = balance, epoch, scores
        if epoch - best[1] >= learner.patience:
            break
    return best[1:]


@pytest.mark.parametrize(
    "learner", [LogisticRegression(), LogisticRegression(seed=1, learning_rate=0.02, weight_decay=0.5, patience=4)]
)
def test_classes_trained_together_equal_each_trained_alone_in_torch(learner):
    for name, classifier in learner(VECTORS, TASKS).items():
        epoch, scores = alone_in_torch(learner, name)
        assert classifier.chosen == {"epoch": epoch}
        np.testing.assert_allclose(classifier.decide(np.arange(200)), scores, atol=1e-4)
