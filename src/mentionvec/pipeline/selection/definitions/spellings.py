"""The headwords under which a dictionary may have a term that it lacks as written."""

import re

# An ending of a plural, and that of its singular. The dictionary decides which of them is a word.
_ENDINGS = (
    ("ies", "y"),
    ("s", ""),
    ("es", ""),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ses", "sis"),
    ("ae", "a"),
    ("children", "child"),
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("mice", "mouse"),
)
_SHORTEST = 3  # letters of a singular, so that "aws" is not read as "aw"


def singulars_of(word: str) -> list[str]:
    """Each that the word's ending allows."""
    singulars = [word.removesuffix(plural) + singular for plural, singular in _ENDINGS if word.endswith(plural)]
    return [singular for singular in singulars if len(singular) >= _SHORTEST and not word.endswith("ss")]


def other_spellings(key: str) -> list[str]:
    """With hyphens, spaces or neither between its words; and then the same in the singular."""
    parts = re.split(r"[ \-‐–]+", key)
    last = parts[-1]
    endings = [last, *singulars_of(last)]
    start = key.removesuffix(last)
    spellings = []
    for ending in endings:
        spellings += [start + ending, *(joint.join([*parts[:-1], ending]) for joint in (" ", "-", ""))]
    return [spelling for spelling in dict.fromkeys(spellings) if spelling != key]
