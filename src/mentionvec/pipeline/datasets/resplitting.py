"""Cross-validation on a dataset that comes with one split. Each fold is tested in turn, while the next validates."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mentionvec.pipeline.datasets.classes import PARTS, Dataset, Examples
from mentionvec.pipeline.datasets.ratings import Ratings

Words = NDArray[np.int32]


def resplit_ratings(data: Ratings, folds: int, seed: int) -> list[Ratings]:
    order = np.argsort(_lots(data.words, seed)).astype(np.int32)
    splits = []
    for fold in range(folds):
        parts = np.zeros_like(data.parts)
        for part, words in enumerate(_rotated(order, fold, folds)):
            parts[words] = part
        splits.append(replace(data, parts=parts))
    return splits


def resplit_classes(data: Dataset, folds: int, seed: int) -> list[Dataset]:
    """Every class keeps its own listed words and labels, and its number of tested negatives for each positive."""
    listed = {name: _joined(parts) for name, parts in data.classes.items()}
    lots = _lots(data.words, seed)
    first = next(iter(listed.values()))
    if all(np.array_equal(examples.words, first.words) for examples in listed.values()):
        by_class = {name: _by_word(examples, folds, lots) for name, examples in listed.items()}
    else:
        own = set(data.own_nouns())
        is_own = np.array([word in own for word in data.words])
        by_class = {name: _by_class(parts, is_own, folds, lots) for name, parts in data.classes.items()}
    return [Dataset(data.words, {name: splits[fold] for name, splits in by_class.items()}) for fold in range(folds)]


def _lots(words: list[str], seed: int) -> Words:
    """The order in which words go to folds. With one for all classes, a poor vector shows as a poor fold."""
    return np.random.default_rng(seed).permutation(len(words)).astype(np.int32)


def _joined(parts: dict[str, Examples]) -> Examples:
    """Each word once, so that one which a publisher listed in two parts is never both trained on and tested."""
    words, first = np.unique(np.concatenate([part.words for part in parts.values()]), return_index=True)
    return Examples(words, np.concatenate([part.labels for part in parts.values()])[first])


def _by_word(examples: Examples, folds: int, lots: Words) -> list[dict[str, Examples]]:
    """Where all classes have the same words, they share their folds, as they shared their split."""
    order = np.argsort(lots[examples.words]).astype(np.int32)
    splits = (map(np.sort, _rotated(order, fold, folds)) for fold in range(folds))
    return [
        {part: Examples(examples.words[rows], examples.labels[rows]) for part, rows in zip(PARTS, split, strict=True)}
        for split in splits
    ]


def _by_class(
    parts: dict[str, Examples], is_own: NDArray[np.bool_], folds: int, lots: Words
) -> list[dict[str, Examples]]:
    """Training negatives from outside the dataset stay in training, as in the papers' protocol."""
    listed = _joined(parts)
    order = np.argsort(lots[listed.words])
    listed = Examples(listed.words[order], listed.labels[order])
    positives = listed.words[listed.labels]
    negatives = listed.words[~listed.labels & is_own[listed.words]]
    outside = listed.words[~is_own[listed.words]]
    tested = np.concatenate([parts["valid"].labels, parts["test"].labels])
    wanted = (~tested).sum() / max(tested.sum(), 1) * len(positives) / folds
    size = min(round(wanted), len(negatives) // (2 if len(outside) else 3))
    splits = []
    for fold in range(folds):
        train, valid, test = _rotated(negatives, fold, folds, size)
        sides = zip(_rotated(positives, fold, folds), (np.concatenate([outside, train]), valid, test), strict=True)
        splits.append({part: _examples(*words) for part, words in zip(PARTS, sides, strict=True)})
    return splits


def _rotated(words: Words, fold: int, folds: int, least: int = 0) -> tuple[Words, Words, Words]:
    """The training, validation and test words. The last two have a fold's share each, or `least` if that is more."""
    start, middle, stop = (number * len(words) // folds for number in range(fold, fold + 3))
    tested = max(middle - start, least)
    test, valid, train = np.split(np.roll(words, -start), [tested, tested + max(stop - middle, least)])
    return train, valid, test


def _examples(positives: Words, negatives: Words) -> Examples:
    words = np.concatenate([positives, negatives])
    return Examples(words, np.arange(len(words)) < len(positives))
