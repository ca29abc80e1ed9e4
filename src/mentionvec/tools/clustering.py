"""`cluster`: groups of words, with their most typical members first."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from mentionvec.core.errors import InputError, require_count
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import Matrix
from mentionvec.tools.group_names import Namer
from mentionvec.tools.grouping import Groups, find_groups, merged, typicality_in
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.skos import write_skos
from mentionvec.tools.smoothing import Smoother

log = logging.getLogger(__name__)
_NAMING_MEMBERS = 40


def cluster(
    words: GivenWords = None,
    *,
    vectors: GivenVectors = None,
    k: int | Sequence[int] | None = None,
    names: bool = True,
    skos: str | Path | None = None,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Sort words into groups of one kind.

    Args:
        words: a list, a path or a DataFrame.
        vectors: ready `Vectors` or their file, in place of `words`.
        k: the number of groups, or several numbers for nested groups. By default one is chosen.
        names: whether language models name the groups. Otherwise their most typical members do.
        skos: a Turtle file to which the groups and their words are written as a SKOS concept scheme.
        **options: as for `embed`.

    Returns:
        The columns `word`, `cluster`, `name` and `typicality`, and any of the word list's own. The largest group is
        number 1, and each starts with its most typical members. Nested groups are those of the largest k; a smaller
        one, such as 6, adds `cluster_6` and `name_6`.

    Raises:
        InputError: if there are no words, or fewer than `k`.

    Example:
        >>> vectors = Vectors(["fig", "saw", "plum"], [[1, 0], [0, 1], [0.9, 0.2]])
        >>> sorted(cluster(vectors=vectors, k=2, names=False).query("cluster == 1")["word"])
        ['fig', 'plum']
    """
    ks = levels_of(k)
    path = None if skos is None else Path(skos).expanduser()
    lexicon = Lexicon.of(words, vectors, options)
    smooth = Smoother(lexicon.vectors.matrix)
    table = clusters_of(lexicon, smooth(lexicon.vectors.matrix), ks, options if names else None)
    if path:
        paths = table[[*(f"name_{wider}" for wider in ks[:-1]), "name"]].to_numpy().tolist()
        own = lexicon.own_definitions
        definitions = [own.get(lexicon.vectors.words[row], "") for row in table.index]
        write_skos(path, [lexicon.words[row] for row in table.index], definitions, paths)
    return lexicon.table({name: table[name] for name in table.columns}, ranked=table.index)


def levels_of(k: int | Sequence[int] | None) -> list[int]:
    """The numbers of groups, from the widest level on. Empty if one is to be chosen."""
    ks = [] if k is None else list(k) if isinstance(k, Iterable) else [k]
    for count in ks:
        require_count("k", count)
    return sorted(set(ks))


def clusters_of(lexicon: Lexicon, unit: Matrix, ks: Sequence[int], options: EmbedOptions | None) -> pd.DataFrame:
    """`cluster`'s own columns, indexed by the words' rows. Without `options`, no model is asked for names."""
    finest = ks[-1] if ks else None
    if finest and finest > len(unit):
        raise InputError(f"{len(unit)} words can't make {finest} groups")
    levels = [find_groups(unit, finest)]
    if levels[0].max() + 1 < (finest or 0):
        log.warning("there are only %d different vectors, and so as many groups", levels[0].max() + 1)
    for wider in reversed(ks[:-1]):
        levels.insert(0, merged(unit, levels[0], wider))
    names = _names_by_level(lexicon, unit, levels, Namer(lexicon.vectors.origin, options))
    typicality = typicality_in(unit, levels[-1])
    order = np.lexsort(np.vstack([-typicality, *reversed(levels)]))
    columns = {"cluster": levels[-1] + 1, "name": names[-1], "typicality": typicality.astype(float)}
    for wider, groups, of_level in zip(ks[:-1], levels, names, strict=False):
        columns |= {f"cluster_{wider}": groups + 1, f"name_{wider}": of_level}
    return pd.DataFrame(columns).iloc[order]


def _names_by_level(lexicon: Lexicon, unit: Matrix, levels: Sequence[Groups], namer: Namer) -> list[Any]:
    """Each word's group's name. No two groups have one name, unless they have the same members."""
    by_members: dict[frozenset[int], str] = {}
    names = []
    for groups in levels:
        order = np.lexsort((-typicality_in(unit, groups), groups))
        rows_by_group = np.split(order, np.cumsum(np.bincount(groups))[:-1])
        keys = [frozenset(rows.tolist()) for rows in rows_by_group]
        new = {
            key: rows[:_NAMING_MEMBERS] for key, rows in zip(keys, rows_by_group, strict=True) if key not in by_members
        }
        members = [[lexicon.words[row] for row in rows] for rows in new.values()]
        glosses = [[lexicon.definitions.get(lexicon.vectors.words[row], "") for row in rows] for rows in new.values()]
        if new:
            by_members |= zip(new, namer(members, glosses, taken=by_members.values()), strict=True)
        names.append(np.array([by_members[key] for key in keys], object)[groups])
    return names
