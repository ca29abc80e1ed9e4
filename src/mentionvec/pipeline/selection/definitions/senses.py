"""All of a word's noun senses, from several dictionaries."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mentionvec.pipeline.selection.definitions.glosses import clean_gloss, split_labels
from mentionvec.pipeline.selection.definitions.index import count_senses, key_of, look_up
from mentionvec.pipeline.selection.definitions.spellings import other_spellings

OWN = -1  # in the place of a dictionary's number, for a definition in the word list
_GENERAL_SIZE = 20_000  # senses; a smaller dictionary is taken for a glossary of the user's own field
_MARGINAL = re.compile(
    r"\b(obsolete|archaic|dated|rare|uncommon|slang|vulgar|derogatory|pejorative|offensive|slur|dialect)"
)
_FORM_OF = re.compile(r"(?:plural|alternative [\w -]{0,25}?(?:form|spelling)|synonym|clipping) of ([^.,;:(]+)", re.I)


class Sense(NamedTuple):
    gloss: str
    weight: float = 1.0  # against the word's other senses
    dictionary: int = OWN
    is_general: bool = False  # from a dictionary of the whole language, which may not have the sense that a list means

    @property
    def is_own(self) -> bool:
        return self.dictionary == OWN


def senses_of(words: Sequence[str], dictionaries: Sequence[Path], limit: int, cache: Path) -> list[list[Sense]]:
    """Each word's first `limit` senses, from the dictionaries by turns. A dictionary's nth sense weighs 1/n."""
    keys = list(map(key_of, words))
    found: dict[str, list[Sense]] = {key: [] for key in keys}
    for number, dictionary in enumerate(dictionaries):
        is_general = count_senses(dictionary, cache) >= _GENERAL_SIZE
        entries = look_up(dictionary, found, cache)
        others = set(filter(None, (_form_of(gloss) for listed in entries.values() for _, gloss in listed)))
        entries |= look_up(dictionary, others - entries.keys(), cache)
        for key in found.keys() & entries.keys():
            glosses = list(dict.fromkeys(_glosses(key, entries)))[:limit]
            found[key] += [Sense(gloss, 1 / place, number, is_general) for place, gloss in enumerate(glosses, 1)]
    return [sorted(found[key], key=lambda sense: -sense.weight)[:limit] for key in keys]


def loose_senses_of(words: Sequence[str], dictionaries: Sequence[Path], limit: int, cache: Path) -> list[list[Sense]]:
    """The same, but a word that has none gets those of its singular, or of a spelling with other hyphens."""
    senses = senses_of(words, dictionaries, limit, cache)
    spellings = {row: other_spellings(key_of(words[row])) for row, known in enumerate(senses) if not known}
    tried = sorted({spelling for listed in spellings.values() for spelling in listed})
    found = dict(zip(tried, senses_of(tried, dictionaries, limit, cache), strict=True))
    for row, listed in spellings.items():
        senses[row] = next(filter(None, map(found.get, listed)), [])
    return senses


def _glosses(key: str, entries: Mapping[str, list[tuple[str, str]]], follow: bool = True) -> list[str]:
    """A word's glosses, without slang or the like unless there are no others. "Plural of fig" leads to fig's."""
    usual: list[str] = []
    marginal: list[str] = []
    for _, gloss in entries.get(key, ()):
        other = _form_of(gloss) if follow else None
        if other and not clean_gloss(gloss):
            found = _glosses(other, entries, follow=False)
        else:
            found = list(filter(None, [clean_gloss(gloss)]))
        (marginal if _MARGINAL.search(split_labels(gloss)[0]) else usual).extend(found)
    return usual or marginal


def _form_of(gloss: str) -> str | None:
    pointer = _FORM_OF.match(split_labels(gloss)[1])
    return key_of(pointer[1]) if pointer else None
