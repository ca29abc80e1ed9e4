"""From a dataset's files, in any format, to the dataset that a run uses."""

import logging
from collections.abc import Collection, Sequence
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.tables import read_cells
from mentionvec.io.word_lists import read_word_list
from mentionvec.pipeline.datasets import members, pairs, ratings
from mentionvec.pipeline.datasets.classes import PARTS, Dataset
from mentionvec.pipeline.datasets.pairs import Pairs
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.datasets.reading import AS_IS, Reading
from mentionvec.pipeline.datasets.split_files import read_split_files
from mentionvec.pipeline.datasets.splitting import make_splits, split_stated
from mentionvec.pipeline.datasets.xmcrae import read_xmcrae

log = logging.getLogger(__name__)
AnyDataset = Dataset | Ratings | Pairs
_BY_KIND: dict[str, type[AnyDataset]] = {"dataset": Dataset, "ratings": Ratings, "pairs": Pairs}


def read_source(
    format: str,
    files: Sequence[Path],
    seed: int,
    nouns: Collection[str] | None = None,
    max_positives: int | None = None,
    reading: Reading = AS_IS,
) -> AnyDataset:
    """Read a dataset. `nouns` are the training negatives of splits made here, or the only words whose ratings count."""
    if format == "splits":
        return read_split_files(files)
    if format == "xmcrae":
        return read_xmcrae(files[0], files[1], seed)
    if format == "classes":
        listed, stated_negatives = members.memberships(read_cells(files[0]), reading)
        if stated_negatives:
            return split_stated(listed, stated_negatives, seed)
        return _split(listed, files[0], seed, nouns or (), max_positives)
    if format == "ratings":
        return Ratings.split(ratings.read_rating_table(files[0], reading), seed, nouns)
    if format == "pairs":
        return pairs.read_pair_table(files[0], reading)
    if format in members.READERS:
        return _split(members.READERS[format](files[0]), files[0], seed, nouns or (), max_positives)
    if format in ratings.READERS:
        return Ratings.split(ratings.READERS[format](files[0]), seed, nouns)
    return pairs.READERS[format](*files)


def read_members(format: str, files: Sequence[Path]) -> members.Members:
    data = members.READERS[format](files[0]) if format in members.READERS else read_source(format, files, seed=0)
    if isinstance(data, Ratings | Pairs):
        raise InputError(f"{files[0]}: the format {format} has no classes")
    return data.members() if isinstance(data, Dataset) else data


def read_nouns(path: Path) -> set[str]:
    """The nouns in WordNet's `data.noun`, or in a word list."""
    if path.name.startswith("data.noun"):
        return set().union(*members.read_wordnet(path).values())
    return set(read_word_list(path))


def subsample(
    data: AnyDataset, seed: int, words: int | None = None, classes: int | None = None, keep: Collection[str] = ()
) -> AnyDataset:
    if classes and isinstance(data, Dataset):
        data = data.some_classes(classes, seed, keep)
    return data.subsample(words, seed, keep) if words else data


def load(path: Path) -> AnyDataset:
    return _BY_KIND[store.kind_of(path)].load(path)


def _split(
    listed: members.Members, path: Path, seed: int, outside: Collection[str], max_positives: int | None = None
) -> Dataset:
    if len(listed) < 2:
        raise InputError(f"{path}: need two or more classes, since a class is tested against the others' words")
    small = [name for name, words in listed.items() if len(words) < len(PARTS)]
    if small:
        log.warning("%s: these classes have too few words to split, and are skipped: %s", path, ", ".join(small))
    return make_splits(listed, seed, outside, max_positives)
