"""A few fixed sentences, which stand for mentions in general."""

from importlib.resources import files

from mentionvec.core.records import Mention


def calibration_mentions() -> list[Mention]:
    """Model-written sentences, with the target between asterisks."""
    lines = files(__package__).joinpath("calibration.txt").read_text(encoding="utf-8").splitlines()
    parts = (line.split("*") for line in lines)
    return [Mention(word, left + word + right, len(left), len(left + word)) for left, word, right in parts]
