"""Subtitles: SubRip, WebVTT, SubStation and the others that pysubs2 reads."""

import html
import re
from itertools import groupby
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.text import read_lines

_NOT_SPEECH = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|♪|^\s*- ")
_FRAMES_A_SECOND = 25  # some formats need one, but the times are not used


def subtitle_paragraphs(path: Path) -> list[str]:
    """One paragraph, since a sentence runs over several cues. Automatic captions show each line twice."""
    import pysubs2

    source = "\n".join(line for _, line in read_lines(path))
    try:
        cues = pysubs2.SSAFile.from_string(source, fps=_FRAMES_A_SECOND).get_text_events()
    except (pysubs2.exceptions.Pysubs2Error, ValueError) as error:
        raise InputError(f"{path}: these subtitles can't be read ({error}); save them as .srt") from error
    lines = (_NOT_SPEECH.sub("", line).strip() for cue in cues for line in cue.plaintext.splitlines())
    return [html.unescape(" ".join(line for line, _ in groupby(filter(None, lines))))]
