"""Seeded splits into training, validation and test words, in the published datasets' proportions."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from mentionvec.core.records import word_key
from mentionvec.pipeline.datasets.classes import PARTS, Dataset, Examples
from mentionvec.pipeline.datasets.members import Members

_NEGATIVES_PER_POSITIVE = (2, 5, 5)  # by part


def shuffled(words: Collection[str], seed: int, purpose: str, name: str = "") -> list[str]:
    """The words in a seeded order, which depends neither on their own order nor on any other draw."""
    ordered = sorted(words, key=lambda word: (word_key(word), word))
    generator = np.random.default_rng([seed, *(zlib.crc32(word_key(text).encode()) for text in (purpose, name))])
    return [ordered[place] for place in generator.permutation(len(ordered))]


def cut(words: Sequence[str], shares: Sequence[int] = (60, 20, 20), whole: int = 100) -> list[list[str]]:
    bounds = (len(words) * total // whole for total in accumulate(shares, initial=0))
    return [list(words[start:stop]) for start, stop in pairwise(bounds)]


def make_splits(
    members: Members, seed: int, outside: Collection[str] = (), max_positives: int | None = None
) -> Dataset:
    """Split each class. Training negatives come from `outside`, or else from the dataset's other words."""
    positives = {name: shuffled(words, seed, "positives", name)[:max_positives] for name, words in members.items()}
    nouns = {word for words in positives.values() for word in words}
    keys = set(map(word_key, nouns))
    outside_nouns = [word for word in outside if word_key(word) not in keys]
    classes = {}
    for name in sorted(members, key=word_key):
        parts = cut(positives[name])
        wanted = [ratio * len(part) for ratio, part in zip(_NEGATIVES_PER_POSITIVE, parts, strict=True)]
        others = shuffled(nouns - members[name], seed, "negatives", name)
        if outside_nouns:
            # Beyond the cap, a class's own members may be among the outside nouns.
            drawn = shuffled(set(outside_nouns) - members[name], seed, "outside", name)[: wanted[0]]
            negatives = [drawn, *_deal(others, wanted[1:])]
        else:
            negatives = _deal(others, wanted)
        classes[name] = list(zip(parts, negatives, strict=True))
    return Dataset.of(classes)


def split_stated(members: Members, negatives: Members, seed: int) -> Dataset:
    """Split each class whose negatives are stated. One that states none is tested against the other classes' words."""
    nouns = {word for table in (members, negatives) for words in table.values() for word in words}
    classes = {}
    for name in sorted(members, key=word_key):
        sides = {"positives": members[name], "negatives": negatives.get(name, nouns) - members[name]}
        by_side = [cut(shuffled(words, seed, side, name)) for side, words in sides.items()]
        classes[name] = list(zip(*by_side, strict=True))
    return Dataset.of(classes)


def _deal(words: Sequence[str], wanted: Sequence[int]) -> list[list[str]]:
    """Disjoint shares of the wanted sizes, which shrink in proportion if the words run short."""
    return cut(words, wanted, max(sum(wanted), len(words), 1))


def in_domain(dataset: Dataset, seed: int, more_members: Mapping[str, set[str]] = {}) -> Dataset:
    """The dataset's own nouns are split once, and within a part every noun outside a class is a negative."""
    nouns = dataset.own_nouns()
    index = {word: place for place, word in enumerate(nouns)}
    parts = [np.array(sorted(index[word] for word in part), np.int32) for part in cut(shuffled(nouns, seed, "parts"))]
    classes = {}
    for name, words in dataset.members().items():
        keys = set(map(word_key, words | more_members.get(name, set())))
        labels = np.array([word_key(noun) in keys for noun in nouns])
        classes[name] = {part: Examples(rows, labels[rows]) for part, rows in zip(PARTS, parts, strict=True)}
    return Dataset(nouns, classes)
